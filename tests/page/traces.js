// Has Vitro write the pages that the tests read, each once.
"use strict";

const {execFile} = require("node:child_process");
const path = require("node:path");

const FOLDER = path.resolve(process.env.PAGE_BUILD || "");

/**
 * The pattern to trace, and then the rest of the command line.
 * @type {Record<string, string[]>}
 */
const RUNS = {
    arithmetic: ["Arithmetic.*", "Arithmetic"],
    slots: ["SlotReuse.blocks", "SlotReuse"],
    finally: ["TryFinally", "TryFinally"],
    generations: ["Generations.main", "-Xmn4m", "Generations"],
    recursion: ["Recursion", "Recursion"],
    recursionMain: ["Recursion.main", "Recursion"],
    student: ["Student*", "Student"],
    uncaught: ["Student*", "Student", "uncaught"],
    exit: ["Student*", "Student", "exit"],
    broken: ["Student*", "Student", "broken"],
    thread: ["Student.work", "Student", "thread"],
    aging: ["Student.age", "Student", "aging"],
    markup: ["Traced.markup", "Traced", "markup"],
    loop: ["Traced.loop", "Traced", "loop", "1000000"],
    unmatched: ["com.acme.*", "Arithmetic"],
    opcodes: [
        "Arithmetic,Branches,Moves,Objects,Subroutines,FarReaching,Dynamic", "RunOpcodes", ".",
    ],
};

/** @type {Map<string, Promise<{file: string, output: string}>>} */
const traces = new Map();

/**
 * Some programs fail on purpose, so only a VM that cannot start or is killed is an error.
 * @param {string} name
 * @returns {Promise<{file: string, output: string}>}
 */
function record(name) {
    const [pattern, ...rest] = RUNS[name];
    const file = path.join(FOLDER, `${name}.html`);
    const words = ["-cp", "classes:/usr/share/java/asm.jar", `-XX:Trace=${pattern}`,
        `-XX:TraceFile=${file}`, ...rest];
    return new Promise((resolve, reject) => {
        execFile(path.resolve(process.env.VITRO || ""), words, {cwd: FOLDER}, (error, output) =>
            error && error.code !== 1 ? reject(error) : resolve({file, output}));
    });
}

/** @param {string} name one of RUNS */
function traceOf(name) {
    if (!traces.has(name)) traces.set(name, record(name));
    return traces.get(name);
}

module.exports = {FOLDER, traceOf};
