// Follows which variables have used each slot in this run. The class file's table cannot say that:
// it also lists the variables of branches that were never taken.
/* global instructionAt, variableAt, isWide, hasNote */
/* exported followSlots, slotCaption, kindName */
"use strict";

/**
 * `latest` is the last variable that had the slot, and `earlier` is the one before that.
 * `isOverwritten` says that the slot has since been given a value of no variable.
 * @typedef {{latest?: string, earlier?: string, isOverwritten?: boolean}} SlotUse
 */

/**
 * @param {SlotUse} use
 * @param {Variable | undefined} variable the one whose value is now in the slot
 * @returns {SlotUse}
 */
function usedBy(use, variable) {
    if (!variable) return {...use, isOverwritten: true};
    if (variable.name === use.latest) return {...use, isOverwritten: false};
    return {latest: variable.name, earlier: use.latest};
}

/**
 * @param {StackFrame} frame at its first step
 * @returns {SlotUse[]}
 */
function usesAtEntry(frame) {
    /** @type {SlotUse[]} */
    const uses = [];
    for (const {slot, name, from, to} of frame.method.variables) {
        if (from <= frame.pc && frame.pc < to) uses[slot] = {latest: name};
    }
    return uses;
}

/**
 * @param {StackFrame} previous the same frame, one step earlier
 * @param {StackFrame} frame
 */
function usesAfter(previous, frame) {
    const {stores: slot, text} = /** @type {Instruction} */ (instructionAt(previous));
    if (slot === undefined) return previous.uses;
    const uses = (previous.uses || []).slice();
    // A scope begins after the variable's first store, and may end straight after its last.
    const variable = variableAt(frame, slot) || variableAt(previous, slot);
    uses[slot] = usedBy(uses[slot] || {}, variable);
    if (/^[ld]store/.test(text)) uses[slot + 1] = usedBy(uses[slot + 1] || {}, undefined);
    return uses;
}

/**
 * Gives the step's top frame its `uses`. Call it for each step, in order.
 * @param {Step} step
 */
function followSlots(step) {
    const {top, thread: {running}} = step;
    if (!top || !step.isBytecode) return;
    const previous = hasNote(step, "call") ? undefined : running[top.depth];
    top.uses = previous ? usesAfter(previous, top) : usesAtEntry(top);
    running[top.depth] = top;
    const isReturning = /^.?return/.test(/** @type {Instruction} */ (instructionAt(top)).text);
    running.length = isReturning ? top.depth : top.depth + 1;
}

/** @param {string} value */
function kindName(value) {
    if (isWide(value)) return value[0] === "J" ? "long" : "double";
    return {I: "int", F: "float", R: "address"}[value[0]] || "reference";
}

/**
 * The words under a slot. A value may stay in its slot after its variable's scope has ended.
 * @param {StackFrame} frame
 * @param {number} slot
 * @param {string} value
 * @returns {{name?: string, type: string, remark?: string, isStale?: boolean}}
 */
function slotCaption(frame, slot, value) {
    const {method, uses} = frame;
    const {latest, earlier, isOverwritten} = (uses && uses[slot]) || {};
    const variable = variableAt(frame, slot);
    if (!value) return {type: "unused", remark: latest && `was ${latest}`};
    if (variable) {
        return {name: variable.name, type: variable.type, remark: earlier && `was ${earlier}`};
    }
    if (latest && !isOverwritten) {
        return {type: "out of scope", remark: `was ${latest}`, isStale: true};
    }
    if (method.isNative && !method.isStatic && slot === 0) return {name: "this", type: "reference"};
    return {type: kindName(value), remark: isOverwritten ? "unnamed" : ""};
}
