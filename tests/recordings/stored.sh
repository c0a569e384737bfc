#!/bin/sh
# Each stored recording replays if this is the build of the JDK that it was made on. On any other it
# is refused for that cause, which shows that all its blocks were read and found whole.
. "$TESTS/recordings/support/common"

version=$(sed -n 's/^JAVA_RUNTIME_VERSION="\(.*\)"/\1/p' "$JAVA_HOME/release")
this_jdk="JDK $version (image of $(wc -c <"$JAVA_HOME/lib/modules") bytes"

is_rightly_refused() {
    grep -qF "and this is $this_jdk" replayed && ! grep -qF "recorded on $this_jdk" replayed
}

for stored in "$TESTS"/recordings/stored/*.vitro; do
    verdict=$(replay "$stored")
    if [ "$verdict" = "the same" ] || is_rightly_refused; then
        echo "$(basename "$stored") is as it should be"
    else
        echo "$verdict"
        echo "This release no longer runs as $(basename "$stored") did: see docs/recordings.md."
    fi
done
