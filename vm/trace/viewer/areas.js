// Draws the runtime data areas: each thread's JVM stack, the heap's spaces and the class metadata.
/* global element, fill, byId, faint, shortName, counted, revealIn */
/* global stackAt, framesOf, instructionAt, hasNote */
/* exported drawStacks, drawMemory */
"use strict";

/**
 * What the page shows: a step, and a frame of one of its threads, unless that thread has ended.
 * @typedef {{recording: Recording, index: number, step: Step, thread: JavaThread,
 *            frame?: StackFrame, choose: (thread: JavaThread, depth: number) => void}} Scene
 * @typedef {Scene & {frame: StackFrame}} View
 */

/** So many of a deep stack's frames are drawn at each end, and around the chosen one. */
const FRAMES_IN_A_GROUP = 6;
const MOST_THREADS = 40;

/**
 * @param {Method} method
 * @param {string} place
 * @param {Record<string, unknown>} classes
 */
function frameBox(method, place, classes) {
    const {isNative: native, isTraced: traced} = method;
    const box = element("button", {"stack-frame": true, native, traced, ...classes},
        element("span", "name", shortName(method)), element("small", "", place));
    if (classes.pending) box.tabIndex = -1;
    box.title = `${method.owner}.${method.name}`;
    return box;
}

/** @param {StackFrame} frame */
function placeOf(frame) {
    const instruction = instructionAt(frame);
    if (!instruction) return "native method";
    const line = instruction.line < 0 ? "" : `, line ${instruction.line}`;
    return `pc ${frame.pc}${line}${frame.method.isTraced ? "" : ", not traced"}`;
}

/**
 * @param {Scene} view
 * @param {JavaThread} thread
 * @param {StackFrame[]} frames
 */
function frameBoxes(view, thread, frames) {
    const isCalled = hasNote(view.step, "call");
    const chosenDepth = thread === view.thread && view.frame ? view.frame.depth : 0;
    const boxes = [];
    let skipped = 0;
    for (const frame of frames) {
        const distance = Math.min(frames.length - frame.depth, frame.depth - 1,
            2 * Math.abs(frame.depth - chosenDepth));
        if (distance >= FRAMES_IN_A_GROUP && frames.length > 3 * FRAMES_IN_A_GROUP) {
            skipped++;
            continue;
        }
        if (skipped > 0) boxes.push(element("div", "gap", `⋮ ${counted(skipped, "more frame")}`));
        skipped = 0;
        const box = frameBox(frame.method, placeOf(frame),
            {chosen: frame === view.frame, changed: isCalled && frame === view.step.top});
        box.addEventListener("click", () => view.choose(thread, frame.depth));
        boxes.push(box);
    }
    return boxes;
}

/**
 * @param {Scene} view
 * @param {JavaThread} thread
 */
function threadPicture(view, thread) {
    const frames = framesOf(stackAt(thread, view.index));
    const isRunning = thread === view.step.thread;
    const callee = isRunning && view.step.nativeCallee;
    const state = frames.length > 0 ? "running, " : "ended, ";
    const summary = `${isRunning ? state : ""}${counted(frames.length, "frame")}`;
    return element("div", "thread",
        element("h4", "", `Thread “${thread.name}” `, element("small", "", summary)),
        element("div", "stack",
            callee && frameBox(callee, "native method, about to be called", {pending: true}),
            frames.length === 0 && element("div", "gap", "empty"),
            ...frameBoxes(view, thread, frames)));
}

/**
 * The threads that run no traced code, such as the class library's own, are folded away.
 * @param {Scene} view
 * @param {JavaThread[]} threads
 */
function foldedThreads(view, threads) {
    const folder = document.createElement("details");
    const previous = byId("stacks").querySelector("details");
    folder.open = threads.includes(view.thread) || Boolean(previous && previous.open);
    folder.append(element("summary", "", counted(threads.length, "other thread")),
        ...threads.slice(0, MOST_THREADS).map(thread => threadPicture(view, thread)));
    return folder;
}

/** @param {Scene} view */
function drawStacks(view) {
    const running = view.step.thread;
    const live = [...view.recording.threads.values()]
        .filter(each => each === running || stackAt(each, view.index));
    const shown = live.filter(thread => thread.firstStep < Infinity || thread.name === "main")
        .filter((thread, position) => position < MOST_THREADS || thread === running);
    const shownSet = new Set(shown);
    const others = live.filter(thread => !shownSet.has(thread));
    const focused = byId("stacks").querySelector("button:focus, summary:focus");
    fill("stacks", ...shown.map(thread => threadPicture(view, thread)),
        others.length > 0 && foldedThreads(view, others));
    revealIn("stacks", ".chosen");
    // What had the focus has been replaced, so its successor takes it.
    const successor = focused &&
        byId("stacks").querySelector(focused.matches("summary") ? "summary" : ".chosen");
    if (successor instanceof HTMLElement) successor.focus({preventScroll: true});
}

/** @param {number} bytes */
function sizeText(bytes) {
    const units = ["B", "KB", "MB", "GB", "TB"];
    const power = bytes > 0 ? Math.floor(Math.log2(bytes) / 10) : 0;
    return `${Number((bytes / 1024 ** power).toPrecision(4))} ${units[power]}`;
}

/**
 * @param {string} name
 * @param {number} area its place among the memory's figures
 * @param {Memory} now
 * @param {Memory} before
 */
function areaPicture(name, area, now, before) {
    const used = now.used[area];
    const growth = used - before.used[area];
    const capacity = now.capacity[area];
    const change = growth && `${growth > 0 ? "+" : "−"}${sizeText(Math.abs(growth))}`;
    const isSpace = area < now.capacity.length;
    const level = element("div", ["eden", "survivor", "old"][area] || "");
    level.style.width = `${capacity ? Math.min(100 * used / capacity, 100) : 0}%`;
    return element("div", "area",
        element("div", "figures", element("b", "", name),
            change !== 0 && element("span", "amount changed", change),
            element("span", "amount", sizeText(used), isSpace && ` of ${sizeText(capacity)}`)),
        isSpace && element("div", "bar", level));
}

/** @param {Scene} view */
function drawMemory({recording, index, step: {memory}}) {
    const before = recording.steps[Math.max(index - 1, 0)].memory;
    const changed = memory.young !== before.young || memory.full !== before.full;
    fill("memory",
        ...["Eden", "Survivors", "Old space", "Class metadata"].map(
            (name, area) => areaPicture(name, area, memory, before)),
        faint(counted(memory.classes, "class file")),
        element("div", {area: true, faint: true, changed},
            `Collections: ${memory.young} young, ${memory.full} full`));
}
