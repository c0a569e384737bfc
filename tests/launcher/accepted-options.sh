#!/bin/sh
# The options that builds and IDEs pass.
. "$TESTS/launcher/support/common"
compile_report

try -Da=1 -Da="two words" -Dempty -Daccent=déjà Report a empty accent missing
try -ea Report assertions
try -ea -da:Report Report assertions
try -ea:... Report assertions
try --add-opens java.base/java.lang=ALL-UNNAMED Report opens
try --limit-modules java.management --add-modules java.logging Report modules opens
try -Xbootclasspath/a:nowhere:. Report boot
try -server -Xss2m -Xms16m -Xmx64m -Xmn8m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xshare:auto \
    -XX:MaxMetaspaceSize=256m -XX:-OmitStackTraceInFastThrow -Xdebug -Xnoagent Report options
try -XX:AutoBoxCacheMax=1000 -XX:InitialRAMPercentage=1.5 -XX:ActiveProcessorCount=-1 Report boxes
try -XX:+NoSuchThing -Xfoo -XX:+IgnoreUnrecognizedVMOptions Report options
"$JAVA" -verbose:class Report | grep -cE '\] (Report|java.lang.Object) source: '

printf '# A comment\r\n"-Da=from a file"\r\nReport\r\n' >arguments
try @arguments a
printf -- '-Da="from a file"\r\n-Db=too\r\n' >"vm options"
try "-XX:VMOptionsFile=vm options" -Db=given -Djava.compiler=NONE Report a b java.compiler options
export JAVA_TOOL_OPTIONS="-Da=tool '-Db=tool too'" _JAVA_OPTIONS=-Dc=last
try -Da=given -Dc=given Report a b c options
