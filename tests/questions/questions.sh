#!/bin/sh
# Each question, and each way to narrow one or to get one wrong.
. "$TESTS/questions/support/common"

tool javac -g -encoding UTF-8 -d classes "$TESTS/questions/support/Till.java"
record_program run.rec -Dfile.encoding=UTF-8 -Dstderr.encoding=UTF-8 Till
rm -r classes till.log

ask output 'total|vu|closed'
total=$(moment_of total)
ask exceptions 'NumberFormat*'
ask calls Till.parse
second=$(moment_of '"x"')
ask calls Till.parse --from "$second"
ask calls Till.parse --to "$second" --limit 1 --json
ask writes Line.quantity
ask writes Till.carried --thread courier
ask writes Till.carried --thread main
ask log Till.java:44 line.quantity 'line.price.add(line.price)' 'lines.size()' \
    '100 / (line.quantity - 6)' --when 'line.quantity > 0'
ask log Till.java:53 lines boxes 'lines.get(0).forever()' 'lines.get(0).label' copy
ask stack "$total" --thread main
ask why "$total" total
ask why failure

ask calls Till.prase
ask writes Line.quantiy
ask log Till.java:53 'total +'
ask log Till.java:53 totl
ask log Till.java:1 total
ask stack 5
ask stack soon
ask what

echo "== A reader that has had enough ends the work"
"$JAVA" --ask run.rec calls '*' | head -n 3 | wc -l
