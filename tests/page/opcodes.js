// Carries out the page's sentence for each opcode on the operand stack, and compares the result
// with the stack that the VM really had at the next step.
/* global readRecording, meaningOf, instructionAt */
"use strict";

const assert = require("node:assert/strict");

/** 201 opcodes, and twelve that may follow `wide`. */
const MNEMONIC_COUNT = 213;
/** Stands for a pushed value, whichever it is. */
const PUSHED = "?";

/**
 * Runs in the page. Gives each distinct case of an instruction: its sentence, and the operands
 * before and after it. There are none after an instruction that ends its frame or throws.
 */
function collectCases() {
    const recording = readRecording(document.getElementById("records").textContent);
    const valuesOf = frame => frame.operands.filter(Boolean).map(slot => recording.values[slot]);
    const cases = new Map();
    recording.steps.forEach(({top, thread, isBytecode}, index) => {
        if (!isBytecode) return;
        const [mnemonic] = instructionAt(top).text.split(" ");
        const sentence = meaningOf(recording, top);
        const before = valuesOf(top);
        let later = index + 1;
        const isInside = step => step.thread !== thread || (step.top && step.top.depth > top.depth);
        while (isInside(recording.steps[later])) later++;
        const next = recording.steps[later];
        const goesOn = next.isBytecode && !/return$/.test(mnemonic) &&
            !next.notes.some(note => note.kind === "catch");
        const after = goesOn ? valuesOf(next.top) : null;
        const key = `${mnemonic} ${sentence} ${before.map(value => value[0])} ${goesOn}`;
        cases.set(key, {mnemonic, sentence, before, after});
    });
    return [...cases.values()];
}

/**
 * "an array and 2 lengths" is 3.
 * @param {string} phrase
 */
function countOf(phrase) {
    const numbers = phrase.match(/\b(an?|two|\d+)\b/g) || [];
    return numbers.reduce((sum, word) => sum + ({a: 1, an: 1, two: 2}[word] || Number(word)), 0);
}

/**
 * The operands as the sentence says that they will be.
 * @param {string} sentence
 * @param {string[]} before
 */
function predict(sentence, before) {
    if (sentence.startsWith("swaps")) {
        return [...before.slice(0, -2), ...before.slice(-2).reverse()];
    }
    if (sentence.startsWith("copies")) {
        const copies = before.slice(sentence.includes("top two values") ? -2 : -1);
        const [, depth] = /under the top (\d)/.exec(sentence) || [];
        const place = before.length - Number(depth || 0);
        return [...before.slice(0, place), ...copies, ...before.slice(place)];
    }
    const [, popped] = /^pops (.*?)(, and | that )/.exec(sentence) || [];
    const kept = before.length - countOf(popped || "");
    assert.ok(kept >= 0, `"${sentence}" pops more than there is`);
    return [...before.slice(0, kept), ...(/\bpushes\b/.test(sentence) ? [PUSHED] : [])];
}

/**
 * A reference's text changes with its object, so only its kind is compared.
 * @param {string} value
 */
function comparable(value) {
    return /^[LESO]/.test(value) ? "reference" : value;
}

module.exports = {
    async "each opcode's sentence says what it does to the operand stack"(reader) {
        await reader.open("opcodes");
        const cases = await reader.page.evaluate(collectCases);
        for (const {mnemonic, sentence, before, after} of cases) {
            assert.doesNotMatch(sentence, /not a known|undefined/, mnemonic);
            const predicted = predict(sentence, before);
            if (!after) continue;
            const actual = after.map((value, at) => predicted[at] === PUSHED ? PUSHED : value);
            assert.deepEqual(predicted.map(comparable), actual.map(comparable),
                `${mnemonic} ${sentence}: [${before}] became [${after}]`);
        }
        assert.equal(new Set(cases.map(each => each.mnemonic)).size, MNEMONIC_COUNT);
    },

    async "dup2 and multianewarray count their values"(reader) {
        await reader.open("student");
        await reader.runTo("wide", "dup2");
        await reader.sees("#next", "dup2 copies the top two values, and pushes the copies.");
        await reader.press("ArrowRight");
        await reader.sees("#operands .changed", "long[1]{1} Eden | 0");
        await reader.runTo("wide", "multianewarray");
        await reader.sees("#next", /pops 2 lengths, and pushes a reference/);
    },
};
