// Marks the steps that call, throw or collect: under the slider, and for jumping between them.
/* global element, fill, byId, hasNote */
/* exported Marks */
"use strict";

/** The marks under the slider have so many places, however many steps there are. */
const MARK_PLACES = 300;

/**
 * Each kind has a group of buttons in viewer.html, whose id is "jump-" and the kind.
 * @type {Record<string, (step: Step, previous: Step) => boolean>}
 */
const MARK_KINDS = {
    call: step => hasNote(step, "call"),
    throw: step => hasNote(step, "throw") || hasNote(step, "catch"),
    collection: ({memory}, previous) =>
        memory.young + memory.full > previous.memory.young + previous.memory.full,
};

class Marks {
    /**
     * @param {string} kind
     * @param {Step[]} steps
     */
    constructor(kind, steps) {
        this.kind = kind;
        this.group = byId(`jump-${kind}`);
        this.indexes = [...steps.keys()]
            .filter(index => MARK_KINDS[kind](steps[index], steps[Math.max(index - 1, 0)]));
    }

    /** @param {Step[]} steps */
    static findAll(steps) {
        const all = Object.keys(MARK_KINDS).map(kind => new Marks(kind, steps));
        fill("marks", ...all.map(marks => marks.lane(Math.max(steps.length - 1, 1))));
        return all;
    }

    /** @param {number} lastIndex */
    lane(lastIndex) {
        const places = new Set(this.indexes.map(at => Math.round(MARK_PLACES * at / lastIndex)));
        return element("div", "", ...[...places].map(place => {
            const mark = element("i", this.kind);
            mark.style.left = `${100 * place / MARK_PLACES}%`;
            return mark;
        }));
    }

    /**
     * The nearest marked step in that direction, if there is one.
     * @param {number} index
     * @param {number} direction 1 or -1
     */
    nearest(index, direction) {
        return direction > 0 ? this.indexes.find(each => each > index) :
            this.indexes.filter(each => each < index).pop();
    }

    /** @param {number} index the step that is shown */
    draw(index) {
        const [back, forward] = this.group.querySelectorAll("button");
        this.group.classList.toggle("changed", this.indexes.includes(index));
        back.setAttribute("aria-disabled", `${this.nearest(index, -1) === undefined}`);
        forward.setAttribute("aria-disabled", `${this.nearest(index, 1) === undefined}`);
    }
}
