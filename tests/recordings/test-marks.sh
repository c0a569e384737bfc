#!/bin/sh
# The summary names each failed test of JUnit 4, the JUnit Platform and TestNG, though the program
# has no listener for it. Watching for them changes nothing in the run, so each still replays.
# timeout: 300
. "$TESTS/recordings/support/common"

libraries=classes
for jar in junit4 hamcrest junit-jupiter-api junit-jupiter-engine junit-vintage-engine \
    junit-platform-commons junit-platform-console junit-platform-engine junit-platform-launcher \
    junit-platform-reporting apiguardian-api opentest4j picocli testng jcommander; do
    [ -e "/usr/share/java/$jar.jar" ] || skip "there is no /usr/share/java/$jar.jar"
    libraries=$libraries:/usr/share/java/$jar.jar
done
tool javac -g -encoding UTF-8 -proc:none -cp "$libraries" -d classes \
    "$TESTS"/recordings/support/frameworks/*.java

# Takes a name for the recording, and then the runner and its arguments.
run_tests() {
    name=$1
    shift
    echo "== $name"
    record_program "$name" -cp "$libraries" "$@"
    summarize "$name"
    without_jdk replay "$name"
}

platform=org.junit.platform.console.ConsoleLauncher
run_tests junit-4 org.junit.runner.JUnitCore FourTest
run_tests jupiter $platform -e junit-jupiter -c FiveTest -c "FiveTest\$Unprepared"
run_tests vintage $platform -e junit-vintage -c FourTest
run_tests testng org.testng.TestNG -usedefaultlisteners false -testclass NextTest

echo "== A test that hangs until a time-out ends it"
has_started() {
    summarize kept/*.rec | grep HungTest
}
"$JAVA" --record=kept --keep=failed -- "$JAVA_HOME/bin/java" -cp "$libraries" \
    org.junit.runner.JUnitCore HungTest >/dev/null 2>&1 &
await has_started
kill $!
wait $!
ls kept
summarize kept/*.rec

echo "== As JSON"
summarize jupiter --json | grep -v '"kind":"run"'
