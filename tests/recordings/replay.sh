#!/bin/sh
# A recording is all that a replay needs, however the VM that made it was tuned.
. "$TESTS/recordings/support/common"

compile_programs Sample
name="run d'été"
umask 0
echo "was here" >"$name"
LC_ALL=C record "$name"
stat -c 'mode %a' "$name"
grep -v '^[a-z ]*: [-0-9ab]*$' "$name.out"

record short-slices -XX:SliceTicks=777
record small-eden -Xmn1m
record small-stack -Xss200k
record unreplaced -XX:-ReplaceMethods
record logged -Xlog:gc
for difference in short-slices:turns small-eden:cleared small-stack:depth unreplaced:turns; do
    line=$(grep "^${difference#*:}" "${difference%:*}.out")
    grep -qx "$line" "$name.out" || echo "${difference%:*} differs in ${difference#*:}"
done

rm -r classes
for file in "$name" short-slices small-eden small-stack unreplaced logged; do
    echo "$file: $(replay "$file")"
done
echo "by a VM that replaces nothing: $(replay "$name" -XX:-ReplaceMethods)"
echo "by one with other sizes: $(replay "$name" -XX:SliceTicks=5 -Xmn2m -Xmx9m -Xss300k)"
copy_jdk jdk
cp -r "$BUILD/bin" "$BUILD/lib" .
echo "as on another machine: $(
    export LD_PRELOAD="$BUILD/tests/native/libothersine.so"
    JAVA=bin/vitro JAVA_HOME=$PWD/jdk TZ=Asia/Tokyo LC_ALL=C LD_LIBRARY_PATH=/none replay "$name"
)"
