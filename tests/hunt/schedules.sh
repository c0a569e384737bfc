#!/bin/sh
# A seed decides the whole run, and different seeds give different runs.
. "$TESTS/hunt/support/common"

tool javac -g -d classes "$TESTS/hunt/support/Letters.java"

for seed in $(seq 1 12); do
    "$JAVA" -XX:Schedule="$seed" -XX:+PrintTicks Letters >first 2>&1
    "$JAVA" -XX:Schedule="$seed" -XX:+PrintTicks Letters 2>&1 | diff first -
    head -n 1 first >>orders
done
[ "$(sort -u orders | wc -l)" -ge 4 ] && echo "the seeds give several orders"

echo "== With a recording, and with history"
record_program seeded.rec -XX:Schedule=7 Letters
without_jdk replay seeded.rec
"$JAVA" -XX:Schedule=7 -XX:+Rewind Letters >rewindable
sed -n 7p orders | diff - rewindable && head -n 1 seeded.rec.out | diff - rewindable &&
    echo "the order is the seed's"

try -XX:Schedule=soon Letters
