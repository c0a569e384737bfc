#!/bin/sh
# What `vitro --ask FILE summary` says of each way in which a run can end, and of a wrong question.
. "$TESTS/recordings/support/common"

# shellcheck disable=SC3045 # Every sh on Linux has this.
ulimit -c 0

compile_programs Troubles Crash
for trouble in none uncaught deadlock status; do
    echo "== $trouble"
    record_program $trouble Troubles $trouble
    summarize $trouble
done
[ "$(wc -c <none)" -lt 1500000 ] && echo "the smallest program's file is under 1.5 MB"

echo "== A crash"
record_program crashed "-Djava.library.path=$BUILD/tests/native" Crash surrender 2>/dev/null
summarize crashed

echo "== The run itself"
before=$(date +%s)
record_program odd "-Dwords=it's \"été\" $(printf '\033')" Troubles status
"$JAVA" --ask odd summary >said
sed -n "s|^\(Command *\)[^ ]*/bin/java|\1java|p; s|^\(Directory *\)$(pwd -P)\$|\1here|p" said
"$JAVA_HOME/bin/java" -version 2>&1 | grep -qF "$(sed -n 's/^JDK *\(.*\), on .*/\1/p' said)" &&
    grep -q "^JDK *$JDK.*, on $(uname -m)\$" said && echo "the JDK and the processor are right"
date=$(date -d "$(sed -n 's/^Date *//p' said)" +%s)
[ "$before" -le "$date" ] && [ "$date" -le "$(date +%s)" ] && echo "the date is right"
sed -n 's/^\(Duration *\)[0-9]*\.[0-9]*/\1N/p' said
summarize odd --json |
    sed 's/"[^"]*bin.java"/"java"/; s/"\(directory\|jdk\|release\|processor\|date\)":[^,]*/\1/g'

echo "== Format 1"
"$JAVA" --ask "$TESTS/recordings/stored/version-1-jdk-17.0.18.vitro" summary

try --ask none
try --ask none summary more
try --ask none summary --yaml
try --ask missing summary
try --ask none.out summary
