#!/bin/sh
# Replays the stored recordings. One of format 1 needs the build of the JDK that made it, and every
# other build must refuse it. Those of later formats replay with any JDK, and with none.
. "$TESTS/recordings/support/common"

# Whether the last replay, on the JDK in $JAVA_HOME, was refused as being made on another build.
is_rightly_refused() {
    version=$(sed -n 's/^JAVA_RUNTIME_VERSION="\(.*\)"/\1/p' "$JAVA_HOME/release" 2>/dev/null)
    this_jdk="JDK $version (image of $(wc -c <"$JAVA_HOME/lib/modules") bytes"
    grep -qF "and this is $this_jdk" replayed && ! grep -qF "recorded on $this_jdk" replayed
}

complain() {
    echo "$verdict"
    echo "With $JAVA_HOME, this release no longer runs as $(basename "$stored") did."
    echo "See docs/recording-format.md. If its format is not released: make stored-recording"
}

set -- "$JAVA_HOME"
for home in "$VITRO_TOOLS"/openjdk-*/lib/jvm; do
    [ -e "$home/lib/modules" ] && set -- "$@" "$home"
done

for stored in "$TESTS"/recordings/stored/version-[2-9]-*.vitro; do
    for JAVA_HOME in /nonexistent "$@"; do
        verdict=$(replay "$stored") || complain
    done
done
echo "version 2 replays"

count=0
for stored in "$TESTS"/recordings/stored/version-1-*.vitro; do
    for JAVA_HOME; do
        if verdict=$(replay "$stored"); then
            count=$((count + 1))
        elif ! is_rightly_refused; then
            complain
            count=$((count + 1))
        fi
    done
done
[ "$count" -gt 0 ] || skip "no installed JDK is the build of a stored recording of version 1"
echo "version 1 replays"
without_jdk try_replay "$stored" | sed -n 's/.*, and //p'
