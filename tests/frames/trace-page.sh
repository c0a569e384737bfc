#!/bin/sh
# The page of -XX:TraceFile, used in headless Chromium.
. "$TESTS/frames/support/common"
cp "$EXAMPLES"/*.java "$SUPPORT/Traced.java" .
tool javac -g -encoding UTF-8 -d classes ./*.java

record() {
    pattern=$1
    shift
    echo "== $*"
    "$JAVA" -cp classes -XX:Trace="$pattern" -XX:TraceFile=run.html "$@" 2>&1
}

# Takes the driver's actions. The sandbox does not work for root, and no name is ever looked up.
use_page() {
    { cat run.html && echo "</script><script>" && cat "$SUPPORT/drive-page.js" &&
        echo "</script>"; } >driven.html
    query=$(printf '%s&' "$@" | sed 's/#/%23/g; s/+/%2B/g')
    HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --window-size=1360,860 \
        --dump-dom "file://$PWD/driven.html?$query$fragment" 2>browser.log |
        sed '/^<!DOCTYPE/d; /<html/d; /<\/html>/d; s/&lt;/</g; s/&gt;/>/g; s/line [0-9]*/line N/g' |
        without_hashes
}

operands='show=#operands .cell:not(:empty)'
changed='show=#frame .changed'
next=key=ArrowRight
fragment='#step=12'

record 'Arithmetic.*' Arithmetic
use_page 'show=#position' 'show=.slot' 'show=#return-address' 'show=.thread:has(.chosen)' \
    'show=#bytecode .current' 'count=#source .current' 'show=.area b' "$operands" \
    $next "$operands" $next "$operands" "$changed" $next "$operands" "$changed" \
    $next "$operands" "$changed" 'show=#narration dd' $next "$operands" \
    key=ArrowDown "$operands" 'show=#frame-name' $next "$changed" \
    key=Shift+ArrowLeft 'show=#position' 'show=#linking' key=End 'show=#position' \
    key=ArrowLeft 'show=#linking .resolved' \
    slide=3 'count=.amount.changed' 'click=#back' 'show=#position'
fragment=

record SlotReuse.blocks SlotReuse
use_page slide=9 'show=.slot' slide=20 'show=.slot' key=End 'show=.slot' 'show=.slot.wide .name'

record TryFinally TryFinally
use_page slide=9 'show=#narration dd' $next 'show=#frame-name' "$changed" \
    'show=#handlers tr' 'show=#past'

record Escape.append Escape
use_page 'show=#stacks > .thread h4' 'show=#stacks > .thread .native' \
    'click=#stacks .native' 'show=#bytecode' 'show=#slots .name'

record Traced.markup Traced markup
use_page 'show=#slots .cell' 'count=img, #slots b' 'show=#stacks > .thread .native' \
    slide=8 'show=#slots .cell' 'show=.pending'

record Traced.loop Traced loop 1000000
use_page 'show=#remark' key=End 'show=#position' 'show=#slots .cell' key=PageUp 'show=#position'

record Traced.descend -XX:TraceLimit=5000 Traced overflow
# As if the VM had been killed in the middle of a record.
head -c -200 run.html >cut.html && mv cut.html run.html
use_page 'show=#remark' slide=4000 'show=.gap' 'count=#stacks > .thread .stack-frame'

record 'com.acme.*' Arithmetic
use_page 'show=#remark' 'count=[hidden]'
