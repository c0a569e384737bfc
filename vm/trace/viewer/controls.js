// Moves through the steps, by keys, buttons, the slider and the address's #step=N.
/* global readRecording, stackAt, framesOf, byId, fill */
/* global drawNarration, drawStacks, drawMemory, drawFrame, drawListings */
"use strict";

const STEPS_IN_A_PAGE = 100;

class Viewer {
    /** @param {Recording} recording */
    constructor(recording) {
        this.recording = recording;
        this.slider = /** @type {HTMLInputElement} */ (byId("slider"));
        this.lastIndex = recording.steps.length - 1;
        this.index = 0;
        this.thread = recording.steps[0].thread;
        this.depth = 0;
    }

    /** @param {number} index */
    goTo(index) {
        this.index = Math.max(0, Math.min(index, this.lastIndex));
        const step = this.recording.steps[this.index];
        const total = (this.lastIndex + 1).toLocaleString("en");
        const number = (this.index + 1).toLocaleString("en").padStart(total.length);
        fill("position", `step ${number} of ${total}`);
        this.slider.value = `${this.index + 1}`;
        for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", this.index === 0);
        for (const id of ["forward", "last"]) {
            byId(id).toggleAttribute("disabled", this.index === this.lastIndex);
        }
        drawNarration(step);
        this.choose(step.thread, step.top.depth);
    }

    /**
     * Does nothing if the thread has no frame at that depth.
     * @param {JavaThread} thread
     * @param {number} depth
     */
    choose(thread, depth) {
        const {recording, index} = this;
        const frame = framesOf(stackAt(thread, index)).find(each => each.depth === depth);
        if (!frame) return;
        this.thread = thread;
        this.depth = depth;
        const step = recording.steps[index];
        const view = {recording, index, step, thread, frame, choose: this.choose.bind(this)};
        drawMemory(view);
        drawStacks(view);
        drawListings(view, drawFrame(view));
    }

    /**
     * Goes to the nearest step of the chosen frame, or of one under it.
     * @param {number} direction 1 or -1
     */
    stepOver(direction) {
        const {steps} = this.recording;
        let index = this.index + direction;
        while (steps[index] &&
            (steps[index].thread !== this.thread || steps[index].top.depth > this.depth)) {
            index += direction;
        }
        this.goTo(steps[index] ? index : this.index + direction);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        /** @param {number} direction */
        const step = direction =>
            event.shiftKey ? this.stepOver(direction) : this.goTo(this.index + direction);
        /** @type {Record<string, () => void>} */
        const actions = {
            ArrowRight: () => step(1),
            ArrowLeft: () => step(-1),
            ArrowUp: () => this.choose(this.thread, this.depth + 1),
            ArrowDown: () => this.choose(this.thread, this.depth - 1),
            PageDown: () => this.goTo(this.index + STEPS_IN_A_PAGE),
            PageUp: () => this.goTo(this.index - STEPS_IN_A_PAGE),
            Home: () => this.goTo(0),
            End: () => this.goTo(this.lastIndex),
        };
        if (!actions[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        actions[event.key]();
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
