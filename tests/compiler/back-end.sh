#!/bin/sh
# When code is compiled and when it is not, and what the program's process sees of that.
. "$TESTS/recordings/support/common"

tool javac -d . "$TESTS/compiler/support/Busy.java"

# Shows what the program prints, and whether its loop was compiled.
busy() {
    echo "== $*"
    "$JAVA" -XX:+PrintCompilation "$@" Busy >printed 2>&1
    grep -v '^compiled ' printed
    echo "compiled: $(grep -c -m 1 '^compiled Busy::work' printed)"
}

"$JAVA" --version | sed -n 's/ with libLLVM.*//p'
echo "== By itself, in the background"
: >printed
# shellcheck disable=SC2094 # The program goes on until its own output says that it may stop.
{ await grep '^compiled Busy::work' printed && echo; } | "$JAVA" -XX:+PrintCompilation Busy wait >>printed
grep -v '^compiled ' printed

busy -XX:CompileAfter=1000
busy -XX:CompileAfter=1000 -Xint

echo "== Without the library"
export VITRO_LLVM=/nonexistent
"$JAVA" --version | tail -n 1
busy -XX:CompileAfter=1000
busy
