#!/bin/sh
# A trace words every opcode as javap does, but for spacing and a switch's line ends.
# JDK 25's javap leaves out the operands of jsr and ret.
# jdk: 17 21
. "$TESTS/frames/support/common"
export LC_ALL=C
classes=.:/usr/share/java/asm.jar
tool javac -cp $classes -sourcepath "$TESTS/programs/support" -d . "$SUPPORT/RunOpcodes.java"
mkdir made
"$JAVA" -cp $classes -XX:TraceFile=trace.txt \
    -XX:Trace=Arithmetic,Branches,Moves,Objects,Subroutines,FarReaching,Dynamic RunOpcodes made

sed -nE 's/^ *([0-9]+)  line \? +([^|]*[^ |]) +\|.*/\1: \2/p' trace.txt | sort -u >traced
tool javap -c -p made/*.class | grep -v ': nop' | sed -E 's/ +/ /g; s/^ //' | awk '
    /switch \{/ { sub(/ \/\/.*/, ""); cases = $0; next }
    cases && /^default/ { print cases " " $0 " }"; cases = ""; next }
    cases { cases = cases " " $0 ","; next }
    { print }' | sort -u >listed

echo "Traced, and not in javap's listing:"
grep -v ': nop' traced | comm -23 - listed
# 201 opcodes, and twelve that may follow `wide`.
echo "Mnemonics traced: $(cut -d ' ' -f 2 traced | sort -u | wc -l)"
