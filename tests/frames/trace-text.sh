#!/bin/sh
# -XX:Trace as text: its lines, its limit, its warnings and its file.
. "$TESTS/frames/support/common"
tool javac -g -encoding UTF-8 -d . "$EXAMPLES"/*.java "$SUPPORT/Traced.java"
tool javac -g:none -d bare "$EXAMPLES/SlotReuse.java"

# Line numbers move when an example's comment grows, or with the JDK.
# One test below checks them, and the alignment.
trace() {
    echo "== $*"
    "$JAVA" "$@" 2>&1 | without_hashes |
        sed -E 's/ +\|/ |/g; s/line [0-9]+ +/line N /; s/, line [0-9]+$//; s/\.java:[0-9]+/.java/
            s/(leave java\..*) at pc.*/\1/; s/Lambda\$[0-9]+/Lambda/; s/leave java.*forEach/leave forEach/'
}

trace -XX:Trace=Arithmetic.calculate,Arithmetic.sum Arithmetic
trace -XX:Trace='TryFinally.*d*' TryFinally
trace -XX:Trace=SlotReuse.blocks -cp bare SlotReuse
trace -XX:Trace=Escape.append,Escape.show Escape
trace -XX:Trace=CallChain.c CallChain
trace -XX:Trace=Traced.values Traced values
trace -XX:Trace=Traced.throughLibrary,Traced.parse Traced library
trace -XX:Trace=java.lang.Shutdown.halt0 Traced halt
trace -XX:Trace=Traced.loop -XX:TraceLimit=3 Traced loop 100000
trace -XX:Trace='com.acme.*' Traced loop 3
trace -XX:Trace=Traced -XX:TraceFile=missing/trace.txt Traced loop 3
trace -XX:Trace=Traced -XX:TraceFile=/dev/full Traced loop 3

echo "== A file, with the source's line numbers, and its columns in line"
LC_ALL=C "$JAVA" -XX:Trace=Traced.loop -XX:TraceFile="trace d'été.txt" Traced loop 300
sed -n 3,7p "trace d'été.txt"
awk -F '|' 'NF == 3 { print length($1), length($2) }' "trace d'été.txt" | sort -u | wc -l

echo "== Deep recursion is not indented without end"
"$JAVA" -XX:Trace=Traced.descend,Traced.overflow -XX:TraceFile=deep.txt Traced overflow
echo "$(grep -c 'call Traced.descend' deep.txt) $(grep -c 'leave Traced.descend' deep.txt)" |
    awk '{ print ($1 > 10000 && $1 == $2) ? "each frame is called and left" : $0 }'
awk 'length > 250' deep.txt | wc -l

echo "== A replay has the same trace"
"$JAVA" -XX:Record=run -XX:Trace=TryFinally -XX:TraceFile=recorded.txt TryFinally
"$JAVA" -XX:Replay=run -XX:Trace=TryFinally -XX:TraceFile=replayed.txt
grep -c caught replayed.txt
cmp recorded.txt replayed.txt
