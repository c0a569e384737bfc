#!/bin/sh
# -Xlog:gc and -verbose:gc, on the example that the tour shows them with.
. "$TESTS/frames/support/common"
tool javac -d . "$EXAMPLES/Generations.java"

for option in -Xlog:gc -verbose:gc; do
    "$JAVA" -Xmn4m $option Generations >log
    sed -E 's/[0-9][0-9.]*/N/g' log | uniq
    echo "Collections that left something in Eden: $(grep Pause log | grep -vc 'Eden: [0-9]*K->0K')"
done
