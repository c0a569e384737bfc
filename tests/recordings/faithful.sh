#!/bin/sh
# Whatever the VM tells a program, its replay tells it too, with no JDK and with another tuning.
. "$TESTS/recordings/support/common"

compile_programs Inquisitive OffHeap NanBits
record_program inquisitive -Xmx64m Inquisitive
grep -o '^collection for [^[]*\|^copied.*\|^status.*' inquisitive.out | sed 's/ $//' | sort -u
echo "the beans' attributes: $([ "$(grep -c '^java.lang:' inquisitive.out)" -gt 100 ] && echo many)"
TZ=Asia/Tokyo without_jdk replay inquisitive -XX:+ExactForm -Xmx32m -Xss300k

echo "== The bits of NaNs"
record_program interpreted -Xint NanBits
replay interpreted -XX:CompileAfter=1000
record_program compiled -XX:CompileAfter=1000 NanBits
replay compiled -Xint -XX:+ExactForm
tail -1 compiled.out

echo "== Memory that only Java has written"
record_program unread OffHeap 0
record_program scanned OffHeap 20
without_jdk replay scanned
[ "$(($(wc -c <scanned) - $(wc -c <unread)))" -lt 200000 ] && echo "20 scans of 1 MB add little"
