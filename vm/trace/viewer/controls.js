// Moves through the steps, by keys, buttons, the slider and the address's #step=N.
/* global readRecording, stackAt, framesOf, byId, fill */
/* global Marks, drawNarration, drawStacks, drawMemory, drawFrame, drawEmptyFrame */
/* global drawListings, drawEmptyListings */
"use strict";

const STEPS_IN_A_PAGE = 100;
/** Browsers limit how often the address may change, so a held key changes it only after a pause. */
const ADDRESS_DELAY_MILLISECONDS = 200;

/** @param {Step} step */
function depthOf({top}) {
    return top ? top.depth : 0;
}

/**
 * Whether the vertical keys are needed for scrolling: the page is taller than the window, or a
 * panel has the focus.
 * @param {KeyboardEvent} event
 */
function isScrolling({target}) {
    const page = document.documentElement;
    return page.scrollHeight > page.clientHeight ||
        (target instanceof Element && target.matches(".scrolls"));
}

class Viewer {
    /** @param {Recording} recording */
    constructor(recording) {
        this.recording = recording;
        this.slider = /** @type {HTMLInputElement} */ (byId("slider"));
        this.lastIndex = recording.steps.length - 1;
        this.index = 0;
        this.thread = recording.steps[0].thread;
        this.depth = 0;
        this.marks = Marks.findAll(recording.steps);
        this.addressTimer = 0;
    }

    /** @param {number} index */
    goTo(index) {
        this.index = Math.max(0, Math.min(index, this.lastIndex));
        const step = this.recording.steps[this.index];
        this.drawControls();
        drawNarration(this.recording, this.index);
        this.show(step.thread, step.top);
        clearTimeout(this.addressTimer);
        this.addressTimer = setTimeout(() => this.updateAddress(), ADDRESS_DELAY_MILLISECONDS);
    }

    drawControls() {
        const {index, lastIndex} = this;
        const total = (lastIndex + 1).toLocaleString("en");
        const number = (index + 1).toLocaleString("en").padStart(total.length);
        fill("position", `step ${number} of ${total}`);
        this.slider.value = `${index + 1}`;
        // A button that was really disabled would lose the focus.
        for (const id of ["first", "back"]) {
            byId(id).setAttribute("aria-disabled", `${index === 0}`);
        }
        for (const id of ["forward", "last"]) {
            byId(id).setAttribute("aria-disabled", `${index === lastIndex}`);
        }
        for (const marks of this.marks) marks.draw(index);
        byId("remark").hidden = !this.recording.remark || index < lastIndex;
    }

    /**
     * @param {JavaThread} thread
     * @param {StackFrame | undefined} frame undefined if the thread has ended
     */
    show(thread, frame) {
        const {recording, index} = this;
        this.thread = thread;
        this.depth = frame ? frame.depth : 0;
        const step = recording.steps[index];
        const scene = {recording, index, step, thread, frame, choose: this.choose.bind(this)};
        drawMemory(scene);
        drawStacks(scene);
        if (frame) {
            drawListings({...scene, frame}, drawFrame({...scene, frame}));
        } else {
            drawEmptyFrame();
            drawEmptyListings();
        }
    }

    /**
     * Does nothing if the thread has no frame at that depth.
     * @param {JavaThread} thread
     * @param {number} depth
     */
    choose(thread, depth) {
        const frame = framesOf(stackAt(thread, this.index)).find(each => each.depth === depth);
        if (frame) this.show(thread, frame);
    }

    /**
     * @param {Marks} marks
     * @param {number} direction 1 or -1
     */
    jump(marks, direction) {
        const index = marks.nearest(this.index, direction);
        if (index !== undefined) this.goTo(index);
    }

    /**
     * Goes to the nearest step of the chosen frame, or of one under it.
     * @param {number} direction 1 or -1
     */
    stepOver(direction) {
        const {steps} = this.recording;
        let index = this.index + direction;
        while (steps[index] &&
            (steps[index].thread !== this.thread || depthOf(steps[index]) > this.depth)) {
            index += direction;
        }
        this.goTo(steps[index] ? index : this.index + direction);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        /** @param {number} direction */
        const step = direction =>
            event.shiftKey ? this.stepOver(direction) : this.goTo(this.index + direction);
        const [calls, throws, collections] = this.marks;
        const jumpDirection = event.shiftKey ? -1 : 1;
        /** @type {Record<string, () => void>} */
        const actions = {
            arrowright: () => step(1),
            arrowleft: () => step(-1),
            c: () => this.jump(calls, jumpDirection),
            t: () => this.jump(throws, jumpDirection),
            g: () => this.jump(collections, jumpDirection),
            ...(isScrolling(event) ? {} : {
                arrowup: () => this.choose(this.thread, this.depth + 1),
                arrowdown: () => this.choose(this.thread, this.depth - 1),
                pagedown: () => this.goTo(this.index + STEPS_IN_A_PAGE),
                pageup: () => this.goTo(this.index - STEPS_IN_A_PAGE),
                home: () => this.goTo(0),
                end: () => this.goTo(this.lastIndex),
            }),
        };
        const action = actions[event.key.toLowerCase()];
        if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        action();
    }

    updateAddress() {
        const hash = `#step=${this.index + 1}`;
        if (location.hash !== hash) history.replaceState(null, "", hash);
    }

    followAddress() {
        const match = /^#step=(\d+)$/.exec(location.hash);
        this.goTo(match ? Number(match[1]) - 1 : 0);
    }

    start() {
        this.slider.max = `${this.lastIndex + 1}`;
        this.slider.addEventListener("input", () => this.goTo(Number(this.slider.value) - 1));
        byId("first").addEventListener("click", () => this.goTo(0));
        byId("back").addEventListener("click", () => this.goTo(this.index - 1));
        byId("forward").addEventListener("click", () => this.goTo(this.index + 1));
        byId("last").addEventListener("click", () => this.goTo(this.lastIndex));
        for (const marks of this.marks) {
            const [back, forward] = marks.group.querySelectorAll("button");
            back.addEventListener("click", () => this.jump(marks, -1));
            forward.addEventListener("click", () => this.jump(marks, 1));
        }
        for (const type of ["keyup", "click", "change"]) {
            document.addEventListener(type, () => this.updateAddress());
        }
        document.addEventListener("keydown", event => this.press(event));
        window.addEventListener("hashchange", () => this.followAddress());
        this.followAddress();
    }
}

document.addEventListener("DOMContentLoaded", () => {
    const recording = readRecording(byId("records").textContent || "");
    const isEmpty = recording.steps.length === 0;
    document.title = `Trace of ${recording.pattern}`;
    fill("pattern", recording.pattern);
    fill("remark", recording.remark);
    byId("remark").hidden = !recording.remark;
    for (const id of ["controls", "narration", "picture", "legend"]) byId(id).hidden = isEmpty;
    if (!isEmpty) new Viewer(recording).start();
});
