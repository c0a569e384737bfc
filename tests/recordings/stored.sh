#!/bin/sh
# Replays each stored recording on the build of the JDK that made it, if that is installed. Every
# other build must refuse it. The test is skipped unless each format's version had a replay.
. "$TESTS/recordings/support/common"

# Whether the last replay, on the JDK in $JAVA_HOME, was refused as being made on another build.
is_rightly_refused() {
    version=$(sed -n 's/^JAVA_RUNTIME_VERSION="\(.*\)"/\1/p' "$JAVA_HOME/release")
    this_jdk="JDK $version (image of $(wc -c <"$JAVA_HOME/lib/modules") bytes"
    grep -qF "and this is $this_jdk" replayed && ! grep -qF "recorded on $this_jdk" replayed
}

# Succeeds if the given recording replays, on the JDK in $JAVA_HOME, as it ran.
replays() {
    verdict=$(replay "$1") && return
    if ! is_rightly_refused; then
        echo "$verdict"
        echo "This release no longer runs as $(basename "$1") did: see docs/recording-format.md."
        touch has-failed
    fi
    return 1
}

usual_jdk=$JAVA_HOME
unreplayed=
for format in $(basename -a "$TESTS"/recordings/stored/*.vitro | cut -d- -f2 | sort -nu); do
    count=0
    for stored in "$TESTS/recordings/stored/version-$format"-*.vitro; do
        for JAVA_HOME in "$usual_jdk" "$VITRO_TOOLS"/openjdk-17*/lib/jvm; do
            [ -e "$JAVA_HOME/release" ] && replays "$stored" && count=$((count + 1))
        done
    done
    [ "$count" -gt 0 ] && echo "version $format replays" || unreplayed="$unreplayed $format"
done
[ -z "$unreplayed" ] || [ -e has-failed ] ||
    skip "no installed JDK is the build of a stored recording of version$unreplayed"
