// Says in words what has just happened, and what the next instruction will do.
/* global element, fill, byId, instructionAt, shortName, counted */
/* exported drawNarration */
"use strict";

/**
 * The first pattern that fits an instruction gives its meaning.
 * @type {[RegExp, string][]}
 */
const MEANINGS = [
    [/^nop/, "does nothing"],
    [/^(.const|.ipush)/, "pushes a constant"],
    [/^ldc/, "pushes a constant from the constant pool"],
    [/^.aload/, "pops an array and an index, and pushes that element"],
    [/^.astore/, "pops an array, an index and a value, and stores the value in that element"],
    [/^.load\D+(\d+)/, "copies slot $1 onto the operand stack"],
    [/^.store\D+(\d+)/, "pops a value into slot $1"],
    [/^iinc\D+(\d+), (.*)/, "adds $2 to slot $1, without the operand stack"],
    [/^pop/, "drops the top of the operand stack"],
    [/^dup/, "copies the top of the operand stack"],
    [/^swap/, "swaps the top two operands"],
    [/^.add/, "pops two numbers and pushes their sum"],
    [/^.sub/, "pops two numbers and pushes their difference"],
    [/^.mul/, "pops two numbers and pushes their product"],
    [/^.div/, "pops two numbers and pushes their quotient"],
    [/^.rem/, "pops two numbers and pushes the remainder of their division"],
    [/^.neg/, "negates the top operand"],
    [/^.u?sh[lr]/, "pops a number and a distance, and pushes the number with its bits shifted"],
    [/^.(and|or|xor)/, "pops two numbers and pushes their bitwise $1"],
    [/^.2./, "converts the top operand to another type"],
    [/^.cmp/, "pops two numbers and pushes -1, 0 or 1, as the first is less, equal or greater"],
    [/^if_\w+ (\d+)/, "pops and compares two values, and jumps to $1 if the condition holds"],
    [/^if\w+ (\d+)/, "pops and tests a value, and jumps to $1 if the condition holds"],
    [/^goto\D+(\d+)/, "jumps to $1"],
    [/^jsr\D+(\d+)/, "pushes the next instruction's address, and jumps to $1"],
    [/^return/, "drops this frame, and the caller goes on"],
    [/^.return/, "drops this frame, and pushes the result onto the caller's operand stack"],
    [/^ret\D+(\d+)/, "jumps to the address in slot $1"],
    [/^\w+switch/, "pops a number and jumps to its case"],
    [/^getstatic/, "pushes the value of a static field"],
    [/^putstatic/, "pops a value into a static field"],
    [/^getfield/, "pops an object and pushes the value of its field"],
    [/^putfield/, "pops an object and a value, and stores the value in the object's field"],
    [/^invokedynamic/, "calls the code that a bootstrap method links to this place, once"],
    [/^invokestatic/, "calls a method; the arguments become the first slots of its new frame"],
    [/^invokespecial/, "calls a constructor, or a private or a superclass's method, on an object"],
    [/^invoke/, "pops an object and the arguments, and calls the method of that object's class"],
    [/^\w*newarray/, "pops the length, makes an array on the heap, and pushes a reference to it"],
    [/^new/, "makes an object on the heap, not yet constructed, and pushes a reference to it"],
    [/^arraylength/, "pops an array and pushes its length"],
    [/^athrow/, "pops an exception and throws it"],
    [/^checkcast/, "throws unless the top operand is null or of that class"],
    [/^instanceof/, "pops a reference, and pushes 1 if it is of that class, or else 0"],
    [/^monitorenter/, "pops an object and locks it"],
    [/^monitorexit/, "pops an object and unlocks it"],
];

/** @param {string} text */
function code(text) {
    return element("code", "", text);
}

/**
 * @param {Step} step
 * @returns {Content[]}
 */
function describeInstruction(step) {
    const text = /** @type {Instruction} */ (instructionAt(step.top)).text.split(" //")[0];
    for (const [pattern, meaning] of MEANINGS) {
        const match = pattern.exec(text);
        if (match) return [code(text), ` ${match[0].replace(pattern, meaning)}.`];
    }
    return [code(text)];
}

/**
 * @param {Note} note
 * @param {Step} step
 * @returns {Content[]}
 */
function describeNote({kind, text}, step) {
    switch (kind) {
    case "call": return ["A frame was pushed for ", code(shortName(step.top.method)), ". "];
    case "return": return text ? ["A frame returned ", code(text), ". "] : ["A frame returned. "];
    case "throw": return [code(text), " was thrown. "];
    case "leave": return ["No handler in ", code(text), ". "];
    default: return [`It was caught in ${text}. `];
    }
}

/**
 * @param {Step} step
 * @returns {Content[]}
 */
function describePast(step) {
    const {before, notes} = step;
    const left = notes.filter(note => note.kind === "leave");
    const told = notes.filter(note => note.kind !== "leave" || note === left[left.length - 1]);
    const words = told.flatMap(note => describeNote(note, step));
    if (left.length > 1) words.push(`Nor in ${counted(left.length - 1, "frame")} above it.`);
    return words.length > 0 || !before || !before.isBytecode ? words : describeInstruction(before);
}

/**
 * @param {Step} step
 * @returns {Content[]}
 */
function describeNext(step) {
    if (step.isBytecode) return describeInstruction(step);
    switch (step.notes[step.notes.length - 1].kind) {
    case "call": return ["The native method runs. It has no bytecodes."];
    case "return": return ["The native frame is dropped, and the caller goes on."];
    case "leave": return ["This frame is dropped, and the search for a handler goes on under it."];
    default: return ["The handler runs, in a method that is not traced."];
    }
}

/** @param {Step} step */
function drawNarration(step) {
    fill("past", ...describePast(step));
    fill("next", ...describeNext(step));
    // A long sentence is cut at the window's edge.
    byId("past").title = byId("past").textContent || "";
}
