// Draws the runtime data areas: each thread's JVM stack, the heap's spaces and the class metadata.
/* global element, fill, byId, faint, shortName, counted, reveal */
/* global stackAt, framesOf, instructionAt */
/* exported drawStacks, drawMemory */
"use strict";

/**
 * What the page shows: a step, and a frame of one of its threads.
 * @typedef {{recording: Recording, index: number, step: Step, thread: JavaThread,
 *            frame: StackFrame, choose: (thread: JavaThread, depth: number) => void}} View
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
 * @param {View} view
 * @param {JavaThread} thread
 * @param {StackFrame[]} frames
 */
function frameBoxes(view, thread, frames) {
    const isCalled = view.step.notes.some(note => note.kind === "call");
    const chosenDepth = thread === view.thread ? view.frame.depth : 0;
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
 * @param {View} view
 * @param {JavaThread} thread
 */
function threadPicture(view, thread) {
    const frames = framesOf(stackAt(thread, view.index));
    const isRunning = thread === view.step.thread;
    const callee = isRunning && view.step.nativeCallee;
    const summary = `${isRunning ? "running, " : ""}${counted(frames.length, "frame")}`;
    return element("div", "thread",
        element("h4", "", `Thread “${thread.name}” `, element("small", "", summary)),
        element("div", "stack",
            callee && frameBox(callee, "native method, about to be called", {pending: true}),
            ...frameBoxes(view, thread, frames)));
}

/**
 * The threads that run no traced code, such as the class library's own, are folded away.
 * @param {View} view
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

/** @param {View} view */
function drawStacks(view) {
    const running = view.step.thread;
    const live = [...view.recording.threads.values()].filter(each => stackAt(each, view.index));
    const shown = live.filter(thread => thread.firstStep < Infinity || thread.name === "main")
        .filter((thread, position) => position < MOST_THREADS || thread === running);
    const shownSet = new Set(shown);
    const others = live.filter(thread => !shownSet.has(thread));
    fill("stacks", ...shown.map(thread => threadPicture(view, thread)),
        others.length > 0 && foldedThreads(view, others));
    const chosen = /** @type {HTMLElement | null} */ (byId("stacks").querySelector(".chosen"));
    if (chosen) reveal(byId("stacks"), chosen);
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
    const change = growth ? `${growth > 0 ? "+" : "−"}${sizeText(Math.abs(growth))} → ` : "";
    const whole = area < now.capacity.length ? ` of ${sizeText(capacity)}` : "";
    const level = element("div", "");
    level.style.width = `${capacity ? 100 * used / capacity : 0}%`;
    return element("div", "area",
        element("div", "", element("b", "", name),
            element("span", {amount: true, changed: growth}, change + sizeText(used) + whole)),
        whole ? element("div", "bar", level) : faint(counted(now.classes, "class file")));
}

/** @param {View} view */
function drawMemory({recording, index, step}) {
    const before = recording.steps[Math.max(index - 1, 0)].memory;
    const {collections} = step.memory;
    fill("memory",
        ...["Eden", "Survivors", "Old space", "Class metadata"].map(
            (name, area) => areaPicture(name, area, step.memory, before)),
        element("div", {area: true, changed: collections !== before.collections},
            faint(`${counted(collections, "collection")} so far`)));
}
