// Says in words what has just happened, and what happens next.
/* global element, fill, instructionAt, shortName, counted, meaningOf */
/* exported drawNarration */
"use strict";

/** @param {string} text */
function code(text) {
    return element("code", "", text);
}

/**
 * @param {Recording} recording
 * @param {Step} step one that is a bytecode's
 * @returns {Content[]}
 */
function describeInstruction(recording, step) {
    const frame = /** @type {StackFrame} */ (step.top);
    const text = /** @type {Instruction} */ (instructionAt(frame)).text.split(" //")[0];
    return [code(text), ` ${meaningOf(recording, frame)}. `];
}

/**
 * @param {Method} method
 * @returns {Content[]}
 */
function describeCall(method) {
    const name = code(shortName(method));
    if (!method.name.startsWith("<clinit>")) return ["A frame was pushed for ", name, ". "];
    return ["The VM pushed a frame for ", name, ", to initialise the class before its first use. "];
}

/**
 * @param {Note} note
 * @returns {Content[]}
 */
function describeLeaving({method, text, count}) {
    if (method) return [code(text), " has no handler for the exception. "];
    if (count === 0) return [];
    const more = count > 1 && `, nor in ${counted(count - 1, "more frame")}`;
    return ["The exception found no handler in ", code(text), more, ". "];
}

/**
 * @param {Method} method
 * @param {number} row
 * @returns {Content[]}
 */
function describeCatch(method, row) {
    const {target} = method.handlers[row];
    return [`Row ${row} of the exception table of `, code(shortName(method)),
        ` caught it, so that frame goes on at pc ${target}, with the exception as its only `,
        "operand. "];
}

/**
 * @param {Note} note
 * @param {Step} step
 * @returns {Content[]}
 */
function describeNote(note, {thread}) {
    const {kind, text, row, count} = note;
    const method = /** @type {Method} */ (note.method);
    switch (kind) {
    case "call": return describeCall(method);
    case "return":
        return [code(shortName(method)), " returned", text && " ", text && code(text), ". "];
    case "throw": return [code(text), " was thrown. "];
    case "leave": return describeLeaving(note);
    case "catch": return describeCatch(method, row);
    case "skip": return [`The page leaves out ${counted(count, "step")} of deeper calls. `];
    case "halt": return [`Thread “${thread.name}” halted the VM, as System.exit does. `];
    default: return [`Thread “${thread.name}” has ended, because `,
        ...(text ? ["no frame caught ", code(text)] : ["its first method returned"]), ". "];
    }
}

/**
 * @param {Memory} now
 * @param {Memory} before
 */
function describeCollections(now, before) {
    /** @param {"young" | "full"} kind */
    const subject = kind => {
        const count = now[kind] - before[kind];
        return count > 1 ? `${count} ${kind} collections` : `A ${kind} collection`;
    };
    return [
        now.young > before.young && `${subject("young")} moved the live objects out of Eden. `,
        now.full > before.full && `${subject("full")} moved all live objects to the old space. `,
    ];
}

/**
 * @param {Recording} recording
 * @param {Step} step
 * @returns {Content[]}
 */
function describePast(recording, step) {
    const {before, notes} = step;
    if (notes.length > 0) return notes.flatMap(note => describeNote(note, step));
    return before && before.isBytecode ? describeInstruction(recording, before) : [];
}

/** @param {StackFrame} frame */
function describeDropping({caller, isCalledByVm}) {
    if (!caller) return "It is the thread's first, so no frame is left to catch the exception.";
    if (caller.method.isNative) return "The exception goes to the native method that called it.";
    if (isCalledByVm) return "The exception goes to the VM, which called this method.";
    return "The search for a handler goes on in its caller.";
}

/**
 * @param {Recording} recording
 * @param {Step} step
 * @returns {Content[]}
 */
function describeNext(recording, step) {
    const {top, notes} = step;
    if (!top) return ["Nothing more runs in this thread. Its stack is empty."];
    if (step.isBytecode) return describeInstruction(recording, step);
    switch (notes[notes.length - 1].kind) {
    case "call": return ["The native method runs. It has no bytecodes."];
    case "return":
        return [`The native frame is dropped${top.caller ? ", and the caller goes on" : ""}.`];
    case "leave": return [`This frame is dropped. ${describeDropping(top)}`];
    case "halt": return ["Nothing more runs. The frames that are left never return."];
    default: return ["The handler runs, in a frame whose steps are not shown."];
    }
}

/**
 * @param {Recording} recording
 * @param {number} index
 */
function drawNarration(recording, index) {
    const step = recording.steps[index];
    const {memory} = recording.steps[Math.max(index - 1, 0)];
    fill("past", ...describePast(recording, step), ...describeCollections(step.memory, memory));
    fill("next", ...describeNext(recording, step));
}
