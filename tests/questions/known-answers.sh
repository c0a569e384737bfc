#!/bin/sh
# A property test: calls, writes and why, on generated programs whose answers are known.
# timeout: 400
. "$TESTS/questions/support/common"

tool javac -d generator "$TESTS/questions/support/Routes.java"

# The lines of main's steps that a value came through, the latest first.
route_of() {
    "$JAVA" --ask run.rec why "$end" "$1" >answer
    tail -n 1 answer | grep -q 'computed as base=1 \* 7' || echo "no origin:"
    sed -n '2,$ s/^[^:]* Made.java:\([0-9]*\) .*/\1/p' answer | awk '$1 > 13' | uniq | xargs
}

for seed in ${SEEDS:-1 2 3 4 5 6}; do
    "$JAVA" -cp generator Routes "$seed"
    tool javac -g -d classes Made.java
    record_program run.rec Made
    "$JAVA" --ask run.rec calls Made.pass |
        sed 's/.*value=\([0-9]*\)) from Made.java:\([0-9]*\) returned \1$/\2 \1/' | diff calls -
    "$JAVA" --ask run.rec writes Made.own |
        sed 's/.* Made.java:\([0-9]*\) .*: \([0-9]*\) -> \([0-9]*\)$/\1 \2 \3/' | diff writes -
    "$JAVA" --ask run.rec output "the end" >answer
    end=$(moment_of .)
    cut -d ' ' -f 1 routes | while read -r name; do echo "$name $(route_of "$name")"; done |
        diff routes - && echo "seed $seed: $(cat calls writes routes | wc -l) answers"
done
