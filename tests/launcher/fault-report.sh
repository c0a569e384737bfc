#!/bin/sh
# A fault is reported with the Java frames of the thread that had it, and with what to do next.
. "$TESTS/launcher/support/common"
tool javac -XDignore.symbol.file -d . "$TESTS/launcher/support/Crash.java"
echo 'void Java_Crash_faultInLibrary(void) { *(volatile int *)16 = 0; }' |
    cc -w -shared -x c -o libcrash.so -

# Leaves out the C frames and the class library's, which differ between builds.
crash() {
    echo "== $1"
    { prlimit --core=0 "$JAVA" Crash "$@" 2>report; } 2>/dev/null
    echo "status $?"
    grep -vE '\[0x[0-9a-f]+\]$|at (java|jdk|sun)\.|Lambda|^Aborted|^WARNING|^$' report |
        uniq -c | sed 's/^ *//'
}

crash 2
crash 1000
crash native "$PWD/libcrash.so"
