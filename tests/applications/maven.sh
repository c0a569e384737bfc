#!/bin/sh
# Maven validates a project of two modules, and then finds the fault in a broken one.
set -e

if [ "$JAVA" != "$JAVA_HOME/bin/java" ]; then
    "$JAVA" --make-jdk jdk >/dev/null
    JAVA_HOME=$PWD/jdk
fi

# Takes a folder and what its POM says besides its name.
project() {
    mkdir -p "$1"
    echo "<project><modelVersion>4.0.0</modelVersion><artifactId>${1##*/}</artifactId>
        <groupId>demo</groupId><version>1.0</version>$2</project>" >"$1/pom.xml"
}

validate() {
    { mvn --offline --batch-mode -Dmaven.repo.local="$PWD/repository" -f shop validate ||
        echo "status $?"; } | sed '/Total time\|Finished at/d; s/\[ *[0-9.:]* \(s\|min\)\]//'
}

project shop '<packaging>pom</packaging>
    <modules><module>web</module><module>core</module></modules>'
project shop/core ''
# shellcheck disable=SC2016 # The variable is Maven's.
project shop/web '<dependencies><dependency><groupId>demo</groupId><artifactId>core</artifactId>
    <version>${project.version}</version></dependency></dependencies>'
validate
project shop/core '<dependencies><dependency/></dependencies>'
validate
