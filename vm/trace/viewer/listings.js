// Draws the source and the bytecode of the chosen frame, each with the place where it stands.
/* global element, fill, byId, faint, instructionAt, reveal */
/* exported drawListings, drawEmptyListings */
"use strict";

/** A long listing is drawn three blocks at a time, so that a step costs the same in any method. */
const ROWS_IN_A_BLOCK = 150;

/** @type {Map<string, {owner: object, first: number, rows: HTMLElement[]}>} */
const drawnListings = new Map();
/** @type {Map<Source, string[]>} */
const sourceLines = new Map();

/**
 * Draws the rows around `current` unless they are there already, and marks it and `previous`.
 * @template T
 * @param {string} id
 * @param {T[]} items
 * @param {(item: T, position: number) => HTMLElement} rowOf
 * @param {number} current
 * @param {number} previous
 */
function drawListing(id, items, rowOf, current, previous) {
    const first = Math.max(Math.floor(current / ROWS_IN_A_BLOCK) - 1, 0) * ROWS_IN_A_BLOCK;
    let drawn = drawnListings.get(id);
    if (!drawn || drawn.owner !== items || drawn.first !== first) {
        const rows = items.slice(first, first + 3 * ROWS_IN_A_BLOCK)
            .map((item, offset) => rowOf(item, first + offset));
        drawn = {owner: items, first, rows};
        drawnListings.set(id, drawn);
        fill(id, ...rows);
    }
    drawn.rows.forEach((row, offset) => {
        row.classList.toggle("current", first + offset === current);
        row.classList.toggle("just-ran", first + offset === previous);
    });
    if (drawn.rows[current - first]) reveal(byId(id), drawn.rows[current - first]);
}

/**
 * @param {string} id
 * @param {string} reason
 */
function drawAbsence(id, reason) {
    drawnListings.delete(id);
    fill(id, element("p", "faint", reason));
}

/**
 * @param {string} text
 * @param {number} position
 */
function sourceRow(text, position) {
    return element("div", "row",
        element("span", "number", `${position + 1}`), element("span", "", text));
}

/**
 * @param {Source | undefined} source
 * @param {number} line
 */
function drawSource(source, line) {
    fill("source-name", source && source.name, line >= 0 && `${source ? ", " : ""}line ${line}`);
    if (!source) {
        drawAbsence("source", "The source file was not found.");
        return;
    }
    const lines = sourceLines.get(source) || source.text.trimEnd().split(/\r\n|\r|\n/);
    sourceLines.set(source, lines);
    drawListing("source", lines, sourceRow, line - 1, -1);
}

/**
 * @param {Instruction} instruction
 * @param {Instruction | undefined} above
 */
function bytecodeRow({pc, line, text}, above) {
    const comment = text.includes(" //") ? text.indexOf(" //") : text.length;
    return element("div", {"row": true, "starts-line": above && above.line !== line},
        element("span", "number", `${pc}`),
        element("span", "", text.slice(0, comment), faint(text.slice(comment))));
}

/**
 * @param {View} view
 * @param {Instruction | undefined} ran the instruction that the frame has just finished
 */
function drawListings({recording, frame}, ran) {
    const {method} = frame;
    const instruction = instructionAt(frame);
    fill("counter", instruction && `pc = ${frame.pc}`);
    drawSource(recording.sources[method.source], instruction ? instruction.line : -1);
    if (!instruction) {
        drawAbsence("bytecode", "A native method has no bytecodes, and no program counter.");
        return;
    }
    drawListing("bytecode", method.code, (each, at) => bytecodeRow(each, method.code[at - 1]),
        method.code.indexOf(instruction), ran ? method.code.indexOf(ran) : -1);
}

function drawEmptyListings() {
    for (const id of ["source-name", "counter"]) fill(id);
    for (const id of ["source", "bytecode"]) drawAbsence(id, "No method is running.");
}
