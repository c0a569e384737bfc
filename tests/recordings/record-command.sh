#!/bin/sh
# `vitro --record=DIR -- COMMAND` stands in for the command, and records the JVMs under it.
# timeout: 300
# shellcheck disable=SC2016 # The inner shells expand their own variables.
. "$TESTS/recordings/support/common"

export launcher="$JAVA_HOME/bin/java" CLASSPATH=classes

# Process ids vary, and so do the lines that say how to open a file, but for its name.
tidy() {
    sed -E 's/(process |Troubles-)[0-9]+/\1N/; /^    vitro /d'
}

# Takes the options, and last a script for sh. Shows what it printed, and which files remain.
record_script() {
    rm -rf kept
    for script; do :; done
    "$JAVA" --record=kept ${2:+"$1"} -- sh -c "$script" >printed 2>&1
    echo "status $?"
    tidy <printed
    find kept -type f | tidy | sort
}

has_hung() {
    "$JAVA" --ask kept/*.rec summary | grep Deadlock &&
        "$JAVA" "-XX:Replay=$(echo kept/*.rec)" | grep "in hang"
}

compile_programs Troubles

echo "== Input, output and status are the command's"
echo typed | try --record=kept -- sh -c 'cat; echo complaint >&2; exit 7'
try --record=kept -- no-such-command
try --record=kept
try --record=kept --keep=some -- true
try --record=classes/Troubles.class -- true

echo "== Every run is kept, also one from java.home, and one of vitro itself"
record_script '"$launcher" Troubles child; "$JAVA" Troubles none; "$JAVA_HOME/bin/jar" -h >/dev/null'

echo "== Only failures are kept"
record_script --keep=failed 'for trouble in none uncaught status status; do
    "$launcher" Troubles $trouble 2>/dev/null; done; true'
echo "== The last lines open the file"
grep -F -- ' --ask ' printed | tail -n 1 | sed "s|vitro|'$JAVA'|" | sh | grep Outcome
without_jdk try_replay kept/Troubles-status-3.rec

echo "== A JVM that cannot be recorded is named"
record_script '"$launcher" -agentlib:missing Troubles >/dev/null 2>&1
    "$launcher" -XX:Record=own Troubles none'
# The command looks for such JVMs once more as it ends, so these are sure to be running then.
for start in '"$launcher" -server' 'env -i "$launcher" -cp classes'; do
    record_script "$start Troubles hang >stray & echo \$! >pid
        until grep -qs hang stray; do sleep 0.1; done"
    kill "$(cat pid)"
    rm stray
done

echo "== A time-out's SIGTERM reaches the command"
rm -r kept
"$JAVA" --record=kept --keep=failed -- "$launcher" Troubles hang >printed 2>&1 &
await grep "in hang" printed
kill $!
wait $!
echo "status $?"
tidy <printed

echo "== A JVM that is killed leaves a file that replays"
rm -r kept
"$JAVA" --record=kept --keep=failed -- sh -c 'echo $$ >pid; exec "$launcher" Troubles deadlock hang' \
    >printed 2>&1 &
await has_hung
kill -9 "$(cat pid)"
wait $! 2>/dev/null
echo "status $?"
tidy <printed
without_jdk try_replay kept/*.rec

echo "== So does killing the whole job"
rm -r kept
TMPDIR=$PWD setsid "$JAVA" --record=kept --keep=failed -- "$launcher" Troubles deadlock hang >printed &
await has_hung
kill -9 -$!
wait $! 2>/dev/null
summarize kept/*.rec
