#!/bin/sh
# Vitro runs within limits on address space, data and open files, and with the oldest libuv.
. "$TESTS/launcher/support/common"

old_libuv=$VITRO_TOOLS/libuv-1.40.0/lib
[ -d "$old_libuv" ] || skip "libuv 1.40 is not installed"
tool javac -d . "$TESTS/launcher/support/Frugal.java"

# limited RESOURCE SIZE ARGUMENT...
limited() {
    echo "== $*"
    limit=--$1=$2
    shift 2
    prlimit "$limit" "$JAVA" "$@" 2>&1
    echo "status $?"
}

megabyte=1048576
for megabytes in 1024 4096 12000 32768; do
    limited as $((megabytes * megabyte)) Frugal fill 40
done
limited data $((4096 * megabyte)) Frugal fill 40
limited as $((2048 * megabyte)) -Xmx400m -Xmn300m Frugal fill 130
limited as $((2048 * megabyte)) -Xmx2g Frugal fill 1 | sed 's/leave [0-9]*KB/leave less/; s/ KB/KB/'
limited nofile 128 Frugal files
try Frugal threads 40000
LD_LIBRARY_PATH=$old_libuv LD_BIND_NOW=1 try Frugal fill 1
