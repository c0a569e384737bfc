// At each size, nothing that a step shows is cut off or out of reach. Pictures are saved too.
"use strict";

const assert = require("node:assert/strict");
const {PHONE, LAPTOP, DESKTOP} = require("./reader.js");

/**
 * Runs in the page. Presses the button until it has no more effect, and lists each fault of layout
 * that a step has.
 * @param {string} buttonSelector
 */
function findFaults(buttonSelector) {
    const all = selector => [...document.querySelectorAll(selector)];
    // An item counts as seen if nothing hides its top or its bottom edge.
    const isSeen = item => {
        const {left, width, top, bottom} = item.getBoundingClientRect();
        return [top + 2, bottom - 2].every(
            y => item.contains(document.elementFromPoint(left + width / 2, y)));
    };
    const isOneLine = item => {
        const range = document.createRange();
        range.selectNodeContents(item);
        return range.getClientRects().length === 1;
    };
    const isInPanel = item => {
        const outer = item.closest(".scrolls, .panel").getBoundingClientRect();
        const inner = item.getBoundingClientRect();
        return inner.left >= outer.left && inner.right <= outer.right &&
            inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    };
    const rules = [
        ["#forward, #past, #next, #frame:not(.empty) #operands .cell:not(:empty)",
            isSeen, "is out of sight"],
        // On a phone the slots come after the operands, and may need scrolling.
        ["#frame:not(.empty) .slot .cell",
            item => innerWidth < innerHeight || isSeen(item), "is out of sight"],
        ["html, #narration dd, .scrolls, .row.current, .area, .box, .cell",
            item => item.scrollWidth <= item.clientWidth, "is too wide"],
        ["#narration dd", item => item.scrollHeight <= item.clientHeight, "is cut off"],
        ["#handlers .figure, .amount.changed", isOneLine, "is split"],
        [".amount, .row.current", isInPanel, "spills"],
    ];
    const button = document.querySelector(buttonSelector);
    const faults = [];
    for (let isLast = false; !isLast; button.dispatchEvent(new Event("click"))) {
        const position = document.getElementById("position").textContent;
        for (const [selector, holds, fault] of rules) {
            faults.push(...all(selector).filter(item => !holds(item))
                .map(item => `${position}: "${item.textContent.slice(0, 40)}" ${fault}`));
        }
        isLast = button.ariaDisabled === "true";
    }
    return faults.slice(0, 10);
}

for (const size of [PHONE, LAPTOP, DESKTOP]) {
    module.exports[`every step fits ${size.width} by ${size.height}`] = async reader => {
        await reader.open("student", size);
        assert.deepEqual(await reader.page.evaluate(findFaults, "#forward"), []);
        await reader.takePicture("end");
        await reader.press("Shift+C");
        await reader.runTo("crowded", "iadd");
        await reader.takePicture("crowded");
        await reader.press("Shift+T");
        await reader.takePicture("catch");

        await reader.open("generations", size);
        const nextCollection = "#jump-collection button:last-child";
        assert.deepEqual(await reader.page.evaluate(findFaults, nextCollection), []);
        await reader.press("Shift+G");
        await reader.takePicture("collection");
    };
}
