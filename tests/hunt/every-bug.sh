#!/bin/sh
# A hunt finds each bug, and its recording fails again. No correct twin fails, or has a data race.
# timeout: 900
. "$TESTS/hunt/support/common"

compile_bugs
count=0
for bug in $("$JAVA" bugs.Bugs); do
    count=$((count + 1))
    [ "$(hunt --hunt=200 bugs.Bugs "$bug")" = "status 1" ] || echo "$bug was not found"
    grep -q "fails:" report || { echo "$bug has no report" && cat report; }
    "$JAVA" --ask hunt.rec summary --json | grep -q '"outcome":"failed"' ||
        echo "the recording of $bug does not fail"
    rm -f hunt.rec
    [ "$(hunt --hunt=0.3 -XX:+DetectRaces bugs.Bugs "$bug" fixed)" = "status 0" ] ||
        { echo "the twin of $bug fails" && cat report; }
done
[ $count -ge 30 ] && echo "at least 30 bugs were tried"
