#!/bin/sh
# What the vitro command itself does.
. "$TESTS/launcher/support/common"
compile_report

# Hides what differs between machines.
show() {
    "$@" 2>&1 | sed "s|$PWD|.|g; s|$JAVA_HOME|JDK|g; s|$JDK\.[0-9.]*|17|; s|^vitro [0-9.]*$|vitro N|"
}

show "$JAVA" --version | head -n 2
show "$JAVA" -cp . -server Report vitro -server
printf -- '-Da="b c" -server\r\nReport vitro\r\n' >"my options"
show "$JAVA" "@my options" a "@my options"
printf -- '-Da=piped Report' | show "$JAVA" @/dev/stdin a
show "$JAVA_HOME/bin/java" -XXaltjvm="$BUILD/lib/vitro" Report vitro
show env JAVA_HOME= PATH="/nowhere:$JAVA_HOME/bin" "$JAVA" Report vitro

echo "== A VM's name after a module"
"$JAVA" -XX:+PrintTicks -m jdk.jartool/sun.tools.jar.Main -server --version 2>&1 |
    grep -c Unrecognized

echo "== Without a JDK 17"
mkdir -p newer/bin
echo 'JAVA_VERSION="22.0.2"' >newer/release
cp /bin/true newer/bin/java
show env JAVA_HOME="$PWD/newer" "$JAVA" Report
show env JAVA_HOME=/nowhere "$JAVA" Report
show env JAVA_HOME= PATH="$PWD/newer/bin" "$JAVA" Report
show env JAVA_HOME= PATH=/nowhere "$JAVA" Report

echo "== Moved, under the C locale"
moved="$PWD/dossier d'été"
mkdir -p "$moved/bin" "$moved/lib/vitro"
cp "$JAVA" "$moved/bin"
show "$moved/bin/vitro" Report vitro
cp "$BUILD/lib/vitro/libjvm.so" "$moved/lib/vitro"
ln -s "$moved/bin/vitro" link
show env LC_ALL=C ./link Report vitro
cp Report.class "$moved"
show env LC_ALL=C ./link -cp "$moved" Report java.class.path
(cd "$moved" && show env LC_ALL= LC_CTYPE= LANG= bin/vitro Report vitro)

echo "== A JDK for IDEs"
show "$JAVA" --make-jdk "new jdks/vitro"
show "new jdks/vitro/bin/java" -server Report vitro java.home
ls -L "new jdks/vitro/bin/javac" "new jdks/vitro/lib/jrt-fs.jar" "new jdks/vitro/release"
show "$JAVA" --make-jdk "new jdks/vitro"

echo "== Options in the help that a manual lacks"
"$JAVA" --help | sed -n 's/^  -XX:+\{0,1\}\([A-Za-z]*\).*/\1/p' >names
grep -x Rewind names
while read -r name; do
    grep -Lw "$name" "$TESTS/../docs/options.md" "$TESTS/../docs/vitro.1" | sed "s/$/: $name/"
done <names
