// The page draws the values that the frames have.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const {LAPTOP} = require("./reader.js");
const {traceOf} = require("./traces.js");

const OPERANDS = "#operands .cell:not(:empty)";
const CHANGED = "#frame .changed";

module.exports = {
    async "the operands follow an expression"(reader) {
        await reader.open("arithmetic", LAPTOP, "#step=12");
        await reader.sees(".slot",
            "0 Arithmetic @ Eden this Arithmetic | 1 100 a int | 2 200 b int | 3 300 c int");
        await reader.sees("#return-address", "pc 21 of Arithmetic.main(String[])");
        await reader.sees("#bytecode .current", "0 iload_1");
        await reader.sees("#source .current", /return \(a \+ b\) \* c;/);
        const stacks = ["100", "100 | 200", "300", "300 | 300", "90000"];
        for (const operands of stacks) {
            await reader.press("ArrowRight");
            await reader.sees(OPERANDS, operands);
            await reader.sees(CHANGED, operands.split(" | ").pop());
        }
        await reader.press("ArrowDown");
        await reader.sees("#frame-name", "Arithmetic.main(String[])");
        await reader.sees(OPERANDS, /^PrintStream @ \w+$/);
        await reader.press("ArrowRight");
        await reader.sees(CHANGED, "90000");
        await reader.press("Shift+ArrowLeft");
        await reader.sees("#position", "step 11 of 31");
        await reader.sees("#linking", /Methodref Arithmetic.calculate:\(III\)I .* Still symbolic/);
        await reader.press("End", "ArrowLeft", "ArrowLeft");
        await reader.sees("#linking .resolved", /^Resolved/);
        await reader.slideTo(3);
        await reader.sees(".area:first-child .amount.changed", /^\+\d+ B$/);
    },

    async "slots are reused, and a long takes two"(reader) {
        await reader.open("slots");
        await reader.press("End", "ArrowLeft");
        await reader.sees(".slot:nth-child(n + 4)",
            "3 7 small int was difference | 4 5 1099511627776 large long was product");
    },

    async "a finally block's row catches"(reader) {
        await reader.open("finally");
        await reader.press("t", "t");
        await reader.sees("#handlers tr", "row from to target type | 0 0 7 17 any caught it");
        await reader.sees(OPERANDS, "ArithmeticException @ Eden");
    },

    async "another thread's native frame can be chosen"(reader) {
        await reader.open("thread");
        await reader.page.click("#stacks > .thread .native");
        await reader.sees("#bytecode", /^A native method has no bytecodes/);
        await reader.sees("#slots .name", "this");
    },

    async "a program's text stays text"(reader) {
        await reader.open("markup");
        await reader.sees("#slots .cell", /^"<\/script><!--<img src=x onerror=/);
        assert.equal(await reader.page.$("img, #slots b"), null);
        assert.equal(await reader.page.title(), "Trace of Traced.markup");
        await reader.runTo("markup", "invokestatic");
        await reader.sees(".pending", "System.nanoTime() native method, about to be called");
    },

    async "an object shows its generation, as collections move it"(reader) {
        await reader.open("generations");
        await reader.runTo("main", "newarray");
        const kept = ".slot:nth-child(2) .space";
        await reader.sees(kept, "Eden");
        await reader.press("g");
        await reader.sees(kept, "survivor");
        await reader.sees("#past", /A young collection moved the live objects out of Eden\.$/);
        await reader.press("End", "Shift+G");
        await reader.sees(kept, "old");
        await reader.sees("#past", /A full collection/);
    },

    async "a frame far under the top shows that its object has moved"(reader) {
        await reader.open("aging");
        await reader.press("g", ...Array(12).fill("ArrowDown"));
        await reader.sees(".slot", "0 int[1]{1} old kept int[] | 1 12 depth int");
    },

    async "the page of a VM that was killed is read up to the cut"(reader) {
        const {file} = await traceOf("arithmetic");
        const cut = file.replace(".html", "-cut.html");
        fs.writeFileSync(cut, fs.readFileSync(file).slice(0, -300));
        await reader.openFile(cut);
        await reader.press("End");
        await reader.sees("#remark", /^The trace ends early/);
    },

    async "an empty trace says why"(reader) {
        await reader.open("unmatched");
        await reader.sees("#remark", /com.acme.\* matched no method that ran/);
        await reader.sees("#controls, #picture", "");
    },
};
