#!/bin/sh
# Options whose effects scripts rely on. Each line shows only what both VMs must have in common.
. "$TESTS/launcher/support/common"
compile_report
tool javac -d . "$TESTS/launcher/support/Flags.java"

flags() {
    "$JAVA" "$@" -XX:+PrintFlagsFinal -version 2>/dev/null
}
flags -Xmx100m -Xss2m -XX:MaxDirectMemorySize=3m |
    awk '$2 ~ /^(MaxHeapSize|ThreadStackSize|MaxDirectMemorySize)$/ { print $2, $3, $4, $NF }'
flags -XX:MaxRAM=1g -XX:MaxRAMPercentage=50 | awk '$2 == "MaxHeapSize" { print $2, $4 }'
"$JAVA" -Xmx100m -XX:+PrintCommandLineFlags Report | grep -o -- '-XX:MaxHeapSize=[0-9]*'
try -XX:+PrintVMOptions -XX:NewRatio=3 Report
try -Xmx100m -Xms32m -XX:+DisableExplicitGC Flags

echo "== logs"
"$JAVA" '-Xlog:gc:file=gc é.log' -Xlog:class+load:classes-%p.log:none Flags collect
grep -c '^\[[0-9.]*s\]\[info\]\[gc\] GC(0) Pause Full (System.gc())' 'gc é.log'
grep -c '^Flags source: ' classes-[0-9]*.log
"$JAVA" '-Xlog:gc:file=gc é.log:time,pid:filecount=2,filesize=1m' Flags collect
grep -cE '^\[[-0-9]{10}T[:.0-9]{12}[-+][0-9]{4}\]\[[0-9]+\] GC\(0\) Pause Full' 'gc é.log'
ls gc*
"$JAVA" -Xloggc:old.log Flags collect >/dev/null
grep -c 'Pause Full' old.log
"$JAVA" -Xlog:gc:stderr:level Flags collect 2>&1 >/dev/null | grep -c '^\[info\] GC(0)'
"$JAVA" -Xlog:gc:nowhere/gc.log Flags collect >/dev/null 2>&1
echo "status $?"

echo "== out of memory"
"$JAVA" -Xmx16m '-XX:OnOutOfMemoryError=echo one >first; echo %p >second' Flags exhaust |
    sed 's/echo [0-9][0-9]*/echo PID/'
cat first
grep -c '^[0-9][0-9]*$' second
"$JAVA" -Xmx16m '-XX:OnOutOfMemoryError=kill -9 %p' Flags exhaust >/dev/null 2>&1 &
wait $! 2>/dev/null
echo "status $?"

echo "== protected properties"
for name in java.vm.name java.vm.vendor java.vm.version java.vm.info java.vm.specification.name \
    java.vm.specification.version jdk.debug sun.boot.library.path os.name; do
    "$JAVA" "-D$name=replaced" Report "$name" | grep -c ': replaced$'
done
