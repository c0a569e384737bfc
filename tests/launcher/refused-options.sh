#!/bin/sh
# Options that HotSpot refuses are refused with its words, on its streams, with its status.
. "$TESTS/launcher/support/common"

for option in -Xss1k -Xss1025m -Xssabc -Xss -Xss1mb -Xss-1 \
    -XX:ThreadStackSize=1 -XX:ThreadStackSize=2m -XX:ThreadStackSize=-1 -XX:ThreadStackSize=abc \
    -XX:+ThreadStackSize -XX:UseG1GC -XX:+NoSuchThing -XX:NoSuchThing=1 -XX:MaxPermSize=64m \
    -XX:MaxMetaspaceSize=abc -XX:NewRatio= -XX:+ErrorFile -XX:ActiveProcessorCount=x -Xshare:no \
    -Xmx0 -Xmx1k -Xmxlots -Xmx1000t -Xms1k -Xmsa -Xmn0 -Xfoo -foo --foo -eax \
    -Xbootclasspath:/x -Xbootclasspath/p:/x -Djava.ext.dirs=/x --patch-module=a \
    -XX:VMOptionsFile=missing; do
    try "$option" Main
done
try -Xms64m -Xmx32m Main
export JAVA_TOOL_OPTIONS="-Da='b"
try Main
