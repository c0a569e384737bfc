#!/bin/sh
# What is said of a recording that cannot be written, was cut short, is damaged, or does not fit.
. "$TESTS/recordings/support/common"

# shellcheck disable=SC3045 # Every sh on Linux has this.
ulimit -c 0

# Replays a file that ends early. What it prints must be how the recorded run began.
replay_part() {
    "$JAVA" "-XX:Replay=$1" >part 2>errors
    status=$?
    cmp -n "$(wc -c <part)" part "$1.out" && test -s part && echo "it prints a true beginning"
    echo "status $status: $(sed 's/tick [0-9]*/tick N/' errors)"
}

# Copies the good recording, with one byte changed.
damage() {
    cp good "$1"
    dd if=good bs=1 skip="$2" count=1 status=none | tr '\0-\377' '\1-\377\0' |
        dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

compile_programs Sample Endless Crash
for file in no/folder classes /dev/full; do
    try "-XX:Record=$file" -cp classes Endless 0
done

echo "== A disk that fills up"
(ulimit -f 4000 && exec "$JAVA" -XX:Record=filled -cp classes Endless 1000000) 2>&1 | cat >all
grep -v '^vitro' all >filled.out
grep '^vitro\|done' all
replay_part filled

echo "== kill -9"
"$JAVA" -XX:Record=killed -cp classes Endless 10 wait >killed.out &
until "$JAVA" -XX:Replay=killed 2>&1 | grep -q '^done'; do sleep 0.1; done
try -XX:Record=killed -cp classes Endless 0
kill -9 $!
wait $! 2>/dev/null
replay_part killed

echo "== A file for each process"
"$JAVA" -XX:Record=run-%p.rec -cp classes Endless 0 &
wait $!
"$JAVA" "-XX:Replay=run-$!.rec"

echo "== A crash in native code"
for way in fault abort misuse surrender read write; do
    "$JAVA" -XX:Record=crashed "-Djava.library.path=$BUILD/tests/native" --enable-native-access=ALL-UNNAMED -cp classes Crash $way \
        >/dev/null 2>&1 &
    wait $! 2>/dev/null
    echo "recorded status $?"
    try_replay crashed 2>/dev/null | grep -vE '^err: (Aborted|WARNING|.at (java|jdk|sun)\.)' |
        sed 's/at address 0x.\{3,\}/at address A/; s/), bytecode .*/)/'
done

record good
journal=$(block_end good 12)
: >empty
head -c "$((journal + 30))" good >unbegun
damage version 11
damage header "$((journal + 9))"
damage contents "$(($(wc -c <good) - 1))"
for file in missing classes empty good.out unbegun version header contents; do
    try_replay "$file"
done

echo "== Another run's journal"
record other -XX:-ReplaceMethods
{
    head -c "$journal" good
    tail -c "+$(($(block_end other 12) + 1))" other
} >spliced
try_replay spliced | sed 's/tick N: .*/tick N/'
