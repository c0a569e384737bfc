#!/bin/sh
# Three questions lead from a line in a service's log to the cause of the wrong price in it.
# timeout: 400
. "$TESTS/questions/support/common"

libraries=classes
for jar in tomcat10-embed-core jakarta-annotation-api h2 jackson-core jackson-databind \
    jackson-annotations; do
    [ -e "/usr/share/java/$jar.jar" ] || skip "there is no /usr/share/java/$jar.jar"
    libraries=$libraries:/usr/share/java/$jar.jar
done
tool javac -g -proc:none -cp "$libraries" -d classes "$TESTS/questions/support/Prices.java"
record_program run.rec -cp "$libraries" Prices

# Which of Tomcat's threads serves a request varies, and so do the insides of H2.
own_rows() {
    grep '^==\| Prices.java' | sed 's/^http-[^ ]* *//'
}

ask output 'order 31 ' | own_rows
logged=$(moment_of order)
ask why "$logged" each | own_rows
ask log Prices.java:46 order --to "$(moment_of 'Prices.java:46')" | own_rows
