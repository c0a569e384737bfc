// Draws the chosen frame: its slots, its operand stack, and the frame data.
/* global element, fill, byId, faint, shortName, counted, revealIn, framesOf, instructionAt */
/* global isWide, hasNote, slotCaption, kindName */
/* exported drawFrame, drawEmptyFrame */
"use strict";

const MOST_SLOTS = 256;
const MOST_FREE_OPERANDS = 6;

/**
 * By the first letter of a reference.
 * @type {Record<string, string>}
 */
const SPACE_NAMES = {E: "Eden", S: "survivor", O: "old"};

/**
 * How the chosen frame differs from what it was at its thread's previous step. A new frame has no
 * `earlier` one, and `ran` is the instruction that it has finished since.
 * @typedef {{earlier?: StackFrame, ran?: Instruction, caughtRow?: number}} Change
 */

/**
 * @param {View} view
 * @returns {Change}
 */
function changeOf({step, thread, frame}) {
    if (thread !== step.thread) return {earlier: frame};
    const earlier = framesOf(step.before && step.before.top).find(old => old.depth === frame.depth);
    const isKnown = earlier && earlier.method === frame.method && earlier.locals;
    if (frame !== step.top) return {earlier: isKnown ? earlier : frame};
    if (hasNote(step, "call")) return {};
    const caught = step.notes.find(note => note.kind === "catch");
    const ran = isKnown && step.isBytecode && !caught ? instructionAt(earlier) : undefined;
    return {earlier: isKnown ? earlier : frame, ran, caughtRow: caught && caught.row};
}

/**
 * Whether two slots hold the same value. An object stays the same when a collection moves it.
 * @param {Recording} recording
 * @param {number | undefined} one
 * @param {number} other
 */
function isSame({values}, one, other) {
    const [first, second] = [one || 0, other].map(slot => values[slot].replace(/^[ESO]/, "L"));
    return first === second;
}

/**
 * An object's identity hash and its space go under its class.
 * @param {string} value
 * @param {Record<string, unknown>} classes
 */
function cell(value, classes) {
    const space = SPACE_NAMES[value[0]];
    if (!space) return element("div", {cell: true, ...classes}, value.slice(1));
    const [, name, hash, contents] = /^.([^"{@]+)(@[0-9a-f]+)(.*)$/.exec(value) || [];
    return element("div", {cell: true, ...classes},
        element("span", "", hash ? name + contents : value.slice(1)),
        element("small", "", hash && `${hash} `,
            element("span", `space ${space.toLowerCase()}`, space)));
}

/**
 * @param {View} view
 * @param {number[]} locals
 * @param {Change} change
 */
function slotPictures({recording, frame}, locals, {earlier, ran}) {
    const before = (earlier && earlier.locals) || [];
    const pictures = [];
    for (let slot = 0; slot < Math.min(locals.length, MOST_SLOTS); slot++) {
        const value = recording.values[locals[slot]];
        const {name, type, remark, isStale} = slotCaption(frame, slot, value);
        const isStored = ran && ran.stores === slot;
        const differs = !isSame(recording, before[slot], locals[slot]);
        const changed = value && (isStored || differs);
        const numbers = isWide(value) ? [slot, ++slot] : [slot];
        pictures.push(element("div", {slot: true, wide: isWide(value)},
            element("div", "numbers", ...numbers.map(number => element("span", "", `${number}`))),
            cell(value, {changed, stale: isStale && !changed}),
            name && element("span", "name", name),
            element("small", "", type),
            remark && element("small", "", remark)));
    }
    const hidden = locals.length - MOST_SLOTS;
    return hidden > 0 ? [...pictures, faint(counted(hidden, "more slot"))] : pictures;
}

/**
 * @param {View} view
 * @param {number[]} operands
 * @param {Change} change
 */
function operandPictures({recording, frame, step}, operands, {earlier, ran, caughtRow}) {
    const before = (earlier && earlier.operands) || [];
    const pictures = [];
    const isRunning = frame === step.top;
    let hasDiverged = caughtRow !== undefined;
    for (let position = 0; position < operands.length; position++) {
        const value = recording.values[operands[position]];
        if (isRunning && !isSame(recording, before[position], operands[position])) {
            hasDiverged = true;
        }
        if (isWide(value)) position++;
        const isTop = position === operands.length - 1;
        const changed = hasDiverged || (isTop && ran && ran.pushes);
        pictures.push(element("div", {operand: true, wide: isWide(value), top: isTop},
            cell(value, {changed}),
            element("small", "", isTop && element("b", "", "◂ top"), kindName(value))));
    }
    const free = Math.min(frame.method.maxStack - operands.length, MOST_FREE_OPERANDS);
    for (let i = 0; i < free; i++) pictures.push(element("div", "operand free", cell("", {})));
    return pictures.length > 0 ? pictures : [faint("This method needs none.")];
}

/**
 * @param {StackFrame} frame
 * @returns {Content[]}
 */
function returnAddress({method, caller, isCalledByVm}) {
    if (!caller) return [faint("None: this is the thread's first frame.")];
    const name = element("code", "", shortName(caller.method));
    const call = instructionAt(caller);
    if (!call) return ["Into the native method ", name];
    if (isCalledByVm) {
        const purpose = method.name.startsWith("<clinit>") ? "then runs again" : "called it for";
        return [`Into the VM, which ${purpose} the instruction at `,
            element("b", "", `pc ${call.pc}`), " of ", name];
    }
    const following = caller.method.code[caller.method.code.indexOf(call) + 1];
    return [element("b", "", `pc ${following.pc}`), " of ", name];
}

/**
 * @param {View} view
 * @returns {Content[]}
 */
function linking({step, frame}) {
    const instruction = instructionAt(frame);
    if (!instruction || !instruction.constants) return [faint("This instruction names no entry.")];
    const entries = instruction.constants.map(({index, tag, text}) =>
        element("div", "constant", element("b", "", `#${index} ${tag}`), text));
    const isNumber = /^(Integer|Float|Long|Double)$/.test(instruction.constants[0].tag);
    if (isNumber || frame !== step.top || !step.isBytecode) return entries;
    return [...entries, step.isResolved ?
        element("div", "resolved", "Resolved: an earlier use made it a direct reference.") :
        element("div", "", "Still symbolic: this first use resolves it.")];
}

/**
 * Lets a class's name wrap between its words.
 * @param {string} name
 */
function breakable(name) {
    const words = name.split(/(?=[A-Z])/);
    return element("span", "", ...words.flatMap(word => [word, element("wbr", "")]));
}

/**
 * @param {StackFrame} frame
 * @param {Change} change
 */
function exceptionTable({method, pc}, {caughtRow}) {
    if (method.handlers.length === 0) return faint("Empty: any exception leaves this frame.");
    const headings = ["row", "from", "to", "target", "type"].map(text => element("th", "", text));
    const rows = method.handlers.map(({from, to, target, type}, row) => {
        const current = from <= pc && pc < to;
        const changed = row === caughtRow;
        const remark = changed ? "caught it" : current && "covers the pc";
        return element("tr", {current, changed},
            ...[row, from, to, target].map(number => element("td", "figure", `${number}`)),
            element("td", "", breakable(type), remark && element("small", "", remark)));
    });
    return element("table", "", element("tr", "", ...headings), ...rows);
}

/**
 * Gives the instruction that the frame has just finished, if any.
 * @param {View} view
 */
function drawFrame(view) {
    const {frame} = view;
    const {locals, operands, method} = frame;
    const change = changeOf(view);
    const unknown = "Not recorded: this frame is far under the traced ones.";
    const none = locals && locals.length === 0 && faint("This method needs none.");
    byId("frame").classList.remove("empty");
    fill("frame-name", shortName(method));
    fill("slots-size", locals && counted(locals.length, "slot"));
    fill("slots", none, ...(locals ? slotPictures(view, locals, change) : [faint(unknown)]));
    fill("operands-size", !method.isNative && `at most ${counted(method.maxStack, "slot")}`);
    fill("operands", ...(operands ? operandPictures(view, operands, change) : [faint(unknown)]));
    fill("return-address", ...returnAddress(frame));
    fill("linking", ...linking(view));
    fill("handlers", exceptionTable(frame, change));
    revealIn("slots", ".changed");
    revealIn("operands", ".top");
    revealIn("frame-data", "tr.changed");
    return change.ran;
}

function drawEmptyFrame() {
    byId("frame").classList.add("empty");
}
