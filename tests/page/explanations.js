// What the page says is what happened in this run.
"use strict";

const assert = require("node:assert/strict");
const {traceOf} = require("./traces.js");

/** @param {number} slot */
function slotAt(slot) {
    return `.slot:nth-child(${slot + 1})`;
}

/** @param {number | string} count */
function withCommas(count) {
    return Number(count).toLocaleString("en");
}

module.exports = {
    async "a slot's caption names only variables that used it"(reader) {
        await reader.open("student");
        await reader.runTo("forEach", "aload_0");
        await reader.sees(slotAt(1), "1 41 out of scope was age");
        await reader.runTo("forEach", "iaload");
        await reader.sees(".slot:nth-child(n + 2):nth-child(-n + 4)",
            "1 int[1]{7} Eden reference unnamed | 2 1 int unnamed | 3 0 int unnamed");
        await reader.runTo("branch", "aload_1");
        await reader.sees(slotAt(1), /^1 "n" \w+ no String$/);
        await reader.runTo("branch", "return");
        await reader.sees(slotAt(1), "1 9 after int was no");
        await reader.runTo("twoCatches", "bipush");
        await reader.sees(slotAt(1), "1 NumberFormatException @ Eden nfe NumberFormatException");
        await reader.runTo("lastStores", "getstatic");
        await reader.sees(slotAt(0), "0 2 out of scope was counter");
    },

    async "an exception from untraced code is told in order"(reader) {
        await reader.open("student");
        await reader.press("t");
        await reader.sees("#past", new RegExp(
            '^java.lang.NumberFormatException: For input string: "x" was thrown. ' +
            "The exception found no handler in java.lang.Integer.parseInt at pc \\d+, line N, " +
            "nor in 1 more frame. Row 1 of the exception table of Student.twoCatches\\(String\\) " +
            "caught it, so that frame goes on at pc 8, with the exception as its only operand.$"));
        await reader.sees("#handlers tr.changed",
            "1 0 4 8 java.lang.NumberFormatException caught it");
    },

    async "the untraced frames of a deep stack are counted"(reader) {
        const [depth] = /\d+/.exec((await traceOf("recursionMain")).output);
        await reader.open("recursionMain");
        await reader.press("t");
        await reader.sees("#past", new RegExp(`nor in ${withCommas(depth - 1)} more frames`));
    },

    async "a static initialiser returns to the instruction that needed it"(reader) {
        await reader.open("student");
        await reader.runTo("Student$Settings.<clinit>", "");
        await reader.sees("#past", /^The VM pushed a frame for .* to initialise the class/);
        const address = await reader.text("#return-address");
        await reader.press("ArrowDown");
        const [pc] = /^\d+(?= invokestatic)/.exec(await reader.text("#bytecode .current"));
        assert.equal(address, `Into the VM, which then runs again the instruction at pc ${pc} ` +
            "of Student.main(String[])");
        await reader.runTo("<clinit>", "return");
        await reader.sees("#next", "return drops this frame. The VM, which called this method, " +
            "goes on.");
    },

    async "an initialiser's exception goes to the VM"(reader) {
        await reader.open("broken");
        await reader.press("t");
        await reader.sees("#next", /The exception goes to the VM/);
        await reader.press("ArrowRight");
        await reader.sees("#past", /^java.lang.ExceptionInInitializerError was thrown/);
    },

    async "the last step shows that the thread returned"(reader) {
        await reader.open("student");
        await reader.press("End");
        await reader.sees("#past", /Thread “main” has ended, because its first method returned.$/);
        await reader.sees("#next", "Nothing more runs in this thread. Its stack is empty.");
        await reader.sees("#stacks > .thread", "Thread “main” ended, 0 frames empty");
        await reader.sees(".slot, #bytecode .row", "");
        await reader.press("ArrowLeft");
        await reader.sees("#next",
            "return drops this frame. It is the thread's first, so the stack is then empty.");
        await reader.open("thread");
        await reader.press("End");
        await reader.sees("#past", /Thread “worker” has ended, because its first method returned/);
    },

    async "the last step shows that an exception ended the thread"(reader) {
        await reader.open("uncaught");
        await reader.press("End");
        await reader.sees("#past", "Thread “main” has ended, because no frame caught " +
            'java.lang.NumberFormatException: For input string: "x".');
        await reader.press("ArrowLeft");
        await reader.sees("#next", /no frame is left to catch the exception/);
    },

    async "the last step shows that the program exited"(reader) {
        await reader.open("exit");
        await reader.press("End");
        await reader.sees("#past", "Thread “main” halted the VM, as System.exit does.");
        await reader.sees("#stacks > .thread", /Shutdown.halt0.* System.exit.* Student.main/);
    },

    async "the default trace of Recursion reaches both overflows"(reader) {
        const depths = (await traceOf("recursion")).output.match(/\d+/g);
        assert.equal(depths.length, 2);
        await reader.open("recursion");
        for (const depth of depths) {
            await reader.press("t");
            await reader.sees("#past", /leaves out [\d,]+ steps .*StackOverflowError was thrown/);
            await reader.sees("#stacks > .thread h4",
                `Thread “main” running, ${withCommas(Number(depth) + 1)} frames`);
            await reader.press("ArrowRight");
            // The top frame has gone, and 999 are still there above main's.
            await reader.sees("#past", new RegExp(`nor in ${withCommas(depth - 1001)} more`));
            await reader.press("t");
            await reader.sees("#past", /^Row \d of the exception table of Recursion.main/);
        }
        await reader.press("End");
        await reader.sees("#past", /has ended/);
        await reader.sees("#remark", "");
    },

    async "only the last step says that the trace stops"(reader) {
        await reader.open("loop");
        await reader.sees("#remark", "");
        await reader.press("End");
        await reader.sees("#remark", /^The trace stops here, after 100000 steps/);
        await reader.press("PageUp");
        await reader.sees("#position", "step 99,900 of 100,000");
        await reader.sees("#remark", "");
    },
};
