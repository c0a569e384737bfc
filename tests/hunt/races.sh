#!/bin/sh
# The detector finds races in runs that passed, live and in a replay.
. "$TESTS/hunt/support/common"

compile_bugs

races() {
    "$JAVA" -XX:+DetectRaces "$@" 2>&1 | grep -v '^	at java\.'
}

races bugs.Bugs Updates.increment | tee live
echo "== A replay of a run that was not watched"
record_program run.rec bugs.Bugs Updates.increment
without_jdk races -XX:Replay=run.rec | diff live - && echo "the same"
for bug in Updates.sharedArrayList Updates.sharedHashMap Updates.hundredThreads \
    Updates.volatileIncrement Ordering.sleepInPlaceOfJoin; do
    echo "== $bug"
    races bugs.Bugs $bug | grep 'data race' | sed 's|@[0-9a-f]*||'
done
echo "== A hunt counts a race as a failure"
hunt --hunt=200 -XX:+DetectRaces bugs.Bugs Updates.lazyInstance
grep -o 'data race on [A-Za-z.]*' report | uniq
