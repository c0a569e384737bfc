#!/bin/sh
# Questions work on a recording of format 1, with the build of the JDK that made it.
# jdk: 17
. "$TESTS/questions/support/common"

JAVA_HOME=$(echo "$VITRO_TOOLS"/openjdk-17.0.18*/lib/jvm)
export JAVA_HOME
[ -e "$JAVA_HOME/release" ] || skip "conda-forge's JDK 17.0.18 is not installed"
stored=$TESTS/recordings/stored/version-1-jdk-17.0.18.vitro

"$JAVA" --ask "$stored" output >answer
first_line=$(head -n 1 "$stored.out")
grep -cF -- "$first_line" answer
# A moment keeps its name in every release.
"$JAVA" --ask "$stored" calls Sample.main
"$JAVA" --ask "$stored" stack "$(moment_of .)" --thread main | grep -c Sample.main
