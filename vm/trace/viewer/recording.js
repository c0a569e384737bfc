// Reads the tracer's records into a list of steps. A frame never changes once it is read, and
// points to its caller, so every step has its whole stack at hand, and steps share their frames.
/* global followSlots */
/* exported readRecording, stackAt, framesOf, instructionAt, variableAt, isWide, hasNote */
"use strict";

/**
 * @typedef {{index: number, tag: string, text: string}} Constant
 * @typedef {{pc: number, line: number, text: string, pushes: boolean, stores?: number,
 *            argumentCount?: number, constants?: Constant[]}} Instruction
 * @typedef {{from: number, to: number, slot: number, name: string, type: string}} Variable
 * @typedef {{from: number, to: number, target: number, type: string}} Handler
 * @typedef {{name: string, text: string}} Source
 * @typedef {{owner: string, name: string, isStatic: boolean, isNative: boolean, isTraced: boolean,
 *            source: number, maxStack: number, code: Instruction[], variables: Variable[],
 *            handlers: Handler[]}} Method
 *
 * A slot is the number of a value, or 0 if it is empty. A value's first letter is its kind: I, F, J
 * or D as in descriptors, R for a return address, L for null, and E, S or O for a reference to an
 * object in Eden, a survivor space or the old space. A frame far under the traced ones has no
 * slots.
 * @typedef {{method: Method, pc: number, isCalledByVm: boolean, locals?: number[],
 *            operands?: number[], uses?: SlotUse[], depth: number, caller?: StackFrame}} StackFrame
 *
 * `running` has, by depth, each traced frame that has not returned, as it was at its latest step.
 * @typedef {{name: string, firstStep: number, changes: {step: number, top?: StackFrame}[],
 *            running: StackFrame[], notes: Note[], latest?: Step}} JavaThread
 * @typedef {{used: number[], capacity: number[], classes: number, young: number,
 *            full: number}} Memory
 *
 * A note is a TraceEvent of tracer.h.
 * @typedef {{kind: "call" | "return" | "throw" | "leave" | "catch" | "skip" | "end" | "halt",
 *            text: string, method?: Method, row: number, count: number}} Note
 *
 * A step is the moment before a bytecode runs, one in a native call or a throw, or a thread's end,
 * which has no top frame. Its notes say what has happened since `before`, the same thread's
 * previous step.
 * @typedef {{thread: JavaThread, top?: StackFrame, memory: Memory, notes: Note[], before?: Step,
 *            isBytecode: boolean, isResolved: boolean, nativeCallee?: Method}} Step
 */

class Recording {
    constructor() {
        this.pattern = "";
        this.remark = "The trace ends early: the VM is still running, or it was killed.";
        /** @type {Step[]} */
        this.steps = [];
        /** @type {Map<number, JavaThread>} */
        this.threads = new Map();
        /** @type {Memory} */
        this.memory = {used: [], capacity: [], classes: 0, young: 0, full: 0};
        // These three count from 1.
        this.values = [""];
        /** @type {Source[]} */
        this.sources = new Array(1);
        /** @type {Method[]} */
        this.methods = new Array(1);
    }

    /** @param {number} number */
    thread(number) {
        const thread = this.threads.get(number) ||
            {name: "", firstStep: Infinity, changes: [], running: [], notes: []};
        this.threads.set(number, thread);
        return thread;
    }

    /**
     * @param {JavaThread} thread
     * @param {number} kept how many frames stay
     * @param {[number, number, number, number[]?, number[]?][]} pushed
     */
    changeStack(thread, kept, pushed) {
        let top = stackAt(thread, this.steps.length);
        while (top && top.depth > kept) top = top.caller;
        for (const [number, pc, fromVm, locals, operands] of pushed) {
            const method = this.methods[number];
            const depth = top ? top.depth + 1 : 1;
            const known = thread.running[depth];
            const uses = known && known.method === method ? known.uses : undefined;
            const isCalledByVm = fromVm === 1;
            top = {method, pc, isCalledByVm, locals, operands, uses, depth, caller: top};
        }
        thread.changes.push({step: this.steps.length, top});
    }

    /**
     * @param {JavaThread} thread
     * @param {number | undefined} isResolved undefined if no bytecode is about to run
     * @param {number} nativeCallee
     */
    addStep(thread, isResolved, nativeCallee) {
        thread.firstStep = Math.min(thread.firstStep, this.steps.length);
        thread.latest = {
            thread,
            top: stackAt(thread, this.steps.length),
            memory: this.memory,
            notes: thread.notes,
            before: thread.latest,
            isBytecode: isResolved !== undefined,
            isResolved: isResolved === 1,
            nativeCallee: this.methods[nativeCallee],
        };
        thread.notes = [];
        followSlots(thread.latest);
        this.steps.push(thread.latest);
    }

    /** @param {any[]} record */
    add([kind, first, ...rest]) {
        switch (kind) {
        case "value": this.values.push(first); break;
        case "source": this.sources.push({name: first, text: rest[0]}); break;
        case "method": this.methods.push(first); break;
        case "pattern": this.pattern = this.values[first]; break;
        case "thread": this.thread(first).name = this.values[rest[0]]; break;
        case "stack": this.changeStack(this.thread(first), rest[0], rest.slice(1)); break;
        case "step": this.addStep(this.thread(first), rest[0], rest[1]); break;
        case "end": this.remark = this.values[first]; break;
        case "memory": {
            const [capacity, classes, [young, full]] = rest;
            this.memory = {used: first, capacity, classes, young, full};
            break;
        }
        case "note": {
            const [noteKind, text, method, row, count] = rest;
            this.thread(first).notes.push({
                kind: noteKind, text: this.values[text], method: this.methods[method], row, count,
            });
            break;
        }
        }
    }
}

/** @param {string} text */
function readRecording(text) {
    const recording = new Recording();
    // What follows the last line end is nothing, or a record that was cut short.
    for (const line of text.split("\n").slice(0, -1)) {
        if (line) recording.add(JSON.parse(line));
    }
    return recording;
}

/**
 * The last item whose key is no greater than `limit`, among items in ascending order.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} keyOf
 * @param {number} limit
 * @returns {T | undefined}
 */
function lastUpTo(items, keyOf, limit) {
    let low = 0;
    let high = items.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        if (keyOf(items[middle]) <= limit) low = middle + 1;
        else high = middle;
    }
    return items[low - 1];
}

/**
 * The thread's top frame at that step.
 * @param {JavaThread} thread
 * @param {number} step
 */
function stackAt(thread, step) {
    const latest = lastUpTo(thread.changes, change => change.step, step);
    return latest && latest.top;
}

/**
 * A frame and its callers, from the top.
 * @param {StackFrame | undefined} top
 */
function framesOf(top) {
    const frames = [];
    for (let frame = top; frame; frame = frame.caller) frames.push(frame);
    return frames;
}

/**
 * Undefined in a native method.
 * @param {StackFrame} frame
 */
function instructionAt(frame) {
    return lastUpTo(frame.method.code, instruction => instruction.pc, frame.pc);
}

/**
 * @param {{method: Method, pc: number}} frame
 * @param {number} slot
 */
function variableAt({method, pc}, slot) {
    return method.variables.find(row => row.slot === slot && row.from <= pc && pc < row.to);
}

/**
 * Whether it is a long or a double.
 * @param {string} value
 */
function isWide(value) {
    return value[0] === "J" || value[0] === "D";
}

/**
 * @param {Step} step
 * @param {Note["kind"]} kind
 */
function hasNote(step, kind) {
    return step.notes.some(note => note.kind === kind);
}
