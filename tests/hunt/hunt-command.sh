#!/bin/sh
# What `vitro --hunt` prints, leaves behind and exits with.
# timeout: 400
. "$TESTS/hunt/support/common"

libraries=classes
for jar in junit-jupiter-api junit-jupiter-engine junit-platform-commons junit-platform-console \
    junit-platform-engine junit-platform-launcher junit-platform-reporting apiguardian-api \
    opentest4j picocli; do
    [ -e "/usr/share/java/$jar.jar" ] || skip "there is no /usr/share/java/$jar.jar"
    libraries=$libraries:/usr/share/java/$jar.jar
done
compile_bugs
tool javac -g -proc:none -cp "$libraries" -d classes "$TESTS"/hunt/support/*.java \
    "$TESTS/recordings/support/Troubles.java"

echo "== A lost update, told as a story"
hunt --hunt=200 "-XX:Record=lost é.rec" bugs.Bugs Updates.increment
grep -o 'Updates.java:[0-9]* *\(reads\|writes\) Updates.count = .' report | tr -s ' ' | sort
moment=$(awk '/writes Updates.count/ { last = $1 } END { print last }' report)
"$JAVA" --ask "lost é.rec" writes Updates.count | tail -n 1 | grep -c "^$moment .* 1 -> 1"

echo "== A deadlock, in the hunt and in its replay"
hunt --hunt=200 bugs.Bugs Locks.oppositeOrders
"$JAVA" -XX:Replay=hunt.rec >replayed 2>&1
for file in report replayed; do
    grep 'deadlock\|holds' $file | sed 's/@[0-9a-f]*//g' | sort
done

echo "== A passing hunt keeps the program's output to itself"
hunt --hunt=0.5 --shard=2/3 Letters
sed 's/[0-9][0-9,.]*/N/g' output report

echo "== A program that always fails"
hunt --hunt=200 Troubles status
head -n 1 report | sed 's/[0-9][0-9,.]*/N/g'

echo "== A JUnit 5 test"
hunt --hunt=200 -cp "$libraries" org.junit.platform.console.ConsoleLauncher -c FlakyTest
summarize hunt.rec | grep -A 2 Failed

echo "== Bad usage"
for arguments in "--hunt" "--hunt=soon Letters" "--hunt --shard=4/3 Letters" \
    "--hunt -XX:Schedule=1 Letters" "--hunt -XX:Record=classes Letters" "--hunt Missing"; do
    # shellcheck disable=SC2086 # They are several words.
    hunt $arguments
    grep '^vitro' report
done
