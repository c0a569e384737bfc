#!/bin/sh
# Every flag of the JDK's own VM is taken, with the value that it has there. One that asks for
# something that Vitro lacks is named.
. "$TESTS/launcher/support/common"
compile_report

"$JAVA_HOME/bin/java" -XX:+UnlockDiagnosticVMOptions -XX:+UnlockExperimentalVMOptions \
    -XX:+PrintFlagsFinal -version 2>/dev/null | awk '
    $3 != "=" || $2 ~ /^(PrintFlagsFinal|MaxRAM|MaxHeapSize)$/ { next }
    $1 == "bool" { print "-XX:" ($4 == "true" ? "+" : "-") $2; next }
    $4 !~ /^\{/ { print "-XX:" $2 "=" $4 }' >flags
[ "$(wc -l <flags)" -gt 500 ] && echo "HotSpot has listed its flags"
"$JAVA" @flags Report vitro 2>warnings
grep -v 'Ignoring option' warnings
try -XX:+PrintCodeCache -XX:-PrintInlining -XX:StartFlightRecording:filename=a.jfr Report
try -XX:+UseLoopCounter -XX:UseLoopCounter=1 Report

tool javac -XDignore.symbol.file -d . "$TESTS/launcher/support/Crash.java"
prlimit --core=0 "$JAVA" -XX:ErrorFile=crash-%p.log '-XX:OnError=echo ran >told' Crash 1 \
    >/dev/null 2>&1 &
wait $! 2>/dev/null
head -n 1 crash-[0-9]*.log
cat told
