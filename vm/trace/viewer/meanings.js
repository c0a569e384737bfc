// Says in words what an instruction does, above all to the operand stack.
/* global instructionAt, isWide, counted */
/* exported meaningOf */
"use strict";

/**
 * An instruction, in the frame that is about to run it. `operands` has a value for each long or
 * double, and not two.
 * @typedef {{instruction: Instruction, frame: StackFrame, operands: string[]}} Situation
 * @typedef {(situation: Situation, match: string[]) => string} Explainer
 */

/** @type {Record<string, string>} */
const TYPE_NAMES = {
    i: "an int", l: "a long", f: "a float", d: "a double", b: "a byte", c: "a char", s: "a short",
};

/**
 * How many values fill that many slots at the top of the operand stack.
 * @param {string[]} operands
 * @param {number} slots
 */
function valuesIn(operands, slots) {
    let count = 0;
    for (let left = slots; left > 0; count++) {
        left -= isWide(operands[operands.length - 1 - count]) ? 2 : 1;
    }
    return count;
}

/** @type {Explainer} */
function explainPop({operands}, [, two]) {
    if (!two) return "pops a value, and discards it";
    if (valuesIn(operands, 2) === 2) return "pops two values, and discards them";
    return "pops a value that fills two slots, and discards it";
}

/** @type {Explainer} */
function explainDup({operands}, [, two, skippedSlots]) {
    const slots = two ? 2 : 1;
    const copied = valuesIn(operands, slots);
    const skipped = valuesIn(operands, slots + Number(skippedSlots || 0)) - copied;
    const what = copied === 2 ? "the top two values" :
        `the top value${two ? ", which fills two slots" : ""}`;
    const copies = copied === 2 ? "the copies" : "the copy";
    if (skipped === 0) return `copies ${what}, and pushes ${copies}`;
    const depth = counted(copied + skipped, "value");
    return `copies ${what}, and inserts ${copies} under the top ${depth}`;
}

/** @type {Explainer} */
function explainCall({instruction: {argumentCount, pushes, text}}, [, kind]) {
    /** @type {Record<string, string>} */
    const callees = {
        static: "the static method",
        dynamic: "the code that a bootstrap method links to this place at its first use",
        special: text.includes('"<init>"') ? "a constructor on the object" :
            "the private or inherited method, whatever the object's class",
    };
    const popped = [
        kind !== "static" && kind !== "dynamic" && "an object",
        argumentCount && counted(argumentCount, "argument"),
    ].filter(Boolean).join(" and ");
    const call = `calls ${callees[kind] || "the method that the object's class has"}`;
    return (popped ? `pops ${popped}, and ${call}` : call) +
        (pushes ? ". Its return pushes the result" : "");
}

/** @type {Explainer} */
function explainReturn({frame: {caller, isCalledByVm}}, [, type]) {
    const drops = `${type ? "pops a result, and " : ""}drops this frame`;
    if (!caller) return `${drops}. It is the thread's first, so the stack is then empty`;
    if (caller.method.isNative) return `${drops}. The native method that called it goes on`;
    if (isCalledByVm) return `${drops}. The VM, which called this method, goes on`;
    return `${drops}. The caller goes on${type ? ", with the result on its operand stack" : ""}`;
}

/**
 * The first pattern that fits an instruction gives its meaning. $1 stands for the first group.
 * @type {[RegExp, string | Explainer][]}
 */
const MEANINGS = [
    [/^nop/, "does nothing"],
    [/^aconst_null/, "pushes null"],
    [/^(.const|.ipush)/, "pushes a constant"],
    [/^ldc/, "pushes a constant from the constant pool"],
    [/^.aload/, "pops an array and an index, and pushes that element"],
    [/^.astore/, "pops an array, an index and a value, and stores the value in that element"],
    [/^[ld]load\D+(\d+)/, "pushes a copy of the value in slot $1 and the next"],
    [/^.load\D+(\d+)/, "pushes a copy of the value in slot $1"],
    [/^[ld]store\D+(\d+)/, "pops a value, and stores it in slot $1 and the next"],
    [/^.store\D+(\d+)/, "pops a value, and stores it in slot $1"],
    [/^iinc\D+(\d+), (.*)/, "adds $2 to slot $1, without the operand stack"],
    [/^pop(2)?/, explainPop],
    [/^dup(2)?(?:_x(\d))?/, explainDup],
    [/^swap/, "swaps the top two values"],
    [/^.add/, "pops two numbers, and pushes their sum"],
    [/^.sub/, "pops two numbers, and pushes the lower minus the upper"],
    [/^.mul/, "pops two numbers, and pushes their product"],
    [/^.div/, "pops two numbers, and pushes the lower divided by the upper"],
    [/^.rem/, "pops two numbers, and pushes the remainder of the lower divided by the upper"],
    [/^.neg/, "pops a number, and pushes its negation"],
    [/^.shl/, "pops a number and a distance, and pushes the number shifted left"],
    [/^.shr/, "pops a number and a distance, and pushes the number shifted right, sign kept"],
    [/^.ushr/, "pops a number and a distance, and pushes the number shifted right, zeros first"],
    [/^.(and|or|xor)/, "pops two numbers, and pushes their bitwise $1"],
    [/^i2([bcs])/, (_, [, to]) => `pops an int, and pushes it cut to ${TYPE_NAMES[to]}'s range`],
    [/^(.)2(.)/, (_, [, from, to]) =>
        `pops ${TYPE_NAMES[from]}, and pushes it converted to ${TYPE_NAMES[to]}`],
    [/^.cmp([lg])?/, (_, [, ofNan]) =>
        "pops two numbers, and pushes -1, 0 or 1 as the lower is less, equal or greater" +
        (ofNan ? `. NaN gives ${ofNan === "l" ? -1 : 1}` : "")],
    [/^if_acmpeq (\d+)/, "pops two references, and jumps to $1 if they are the same"],
    [/^if_acmpne (\d+)/, "pops two references, and jumps to $1 if they differ"],
    [/^ifnull (\d+)/, "pops a reference, and jumps to $1 if it is null"],
    [/^ifnonnull (\d+)/, "pops a reference, and jumps to $1 unless it is null"],
    [/^if(_icmp)?(\w+) (\d+)/, (_, [, isOfTwo, test, target]) => {
        const sign = {eq: "=", ne: "≠", lt: "<", ge: "≥", gt: ">", le: "≤"}[test];
        return isOfTwo ? `pops two ints, and jumps to ${target} if the lower ${sign} the upper` :
            `pops an int, and jumps to ${target} if it ${sign} 0`;
    }],
    [/^goto\D+(\d+)/, "jumps to $1"],
    [/^jsr\D+(\d+)/, "pushes the next instruction's address, and jumps to $1"],
    [/^(.)?return/, explainReturn],
    [/^ret\D+(\d+)/, "jumps to the address in slot $1"],
    [/^\w+switch/, "pops an int, and jumps to its case, or else to the default"],
    [/^getstatic/, "pushes the value of a static field"],
    [/^putstatic/, "pops a value, and stores it in a static field"],
    [/^getfield/, "pops an object, and pushes the value of its field"],
    [/^putfield/, "pops an object and a value, and stores the value in the object's field"],
    [/^invoke(\w+)/, explainCall],
    [/^multianewarray #\d+, (\d+)/, (_, [, count]) =>
        `pops ${counted(Number(count), "length")}, and pushes a reference to a new array of ` +
        "arrays on the heap"],
    [/^a?newarray/, "pops a length, and pushes a reference to a new array on the heap"],
    [/^new/, "pushes a reference to a new object on the heap, which is not yet constructed"],
    [/^arraylength/, "pops an array, and pushes its length"],
    [/^athrow/, "pops an exception, and throws it"],
    [/^checkcast/, "keeps the top reference, but throws unless it is null or of that type"],
    [/^instanceof/, "pops a reference, and pushes 1 if its object is of that type, or else 0"],
    [/^monitorenter/, "pops an object, and locks it"],
    [/^monitorexit/, "pops an object, and unlocks it"],
];

/**
 * What the instruction at the frame's pc does, as the rest of a sentence that begins with it.
 * @param {Recording} recording
 * @param {StackFrame} frame
 */
function meaningOf(recording, frame) {
    const instruction = /** @type {Instruction} */ (instructionAt(frame));
    const operands = (frame.operands || []).filter(Boolean).map(slot => recording.values[slot]);
    for (const [pattern, meaning] of MEANINGS) {
        const match = pattern.exec(instruction.text);
        if (!match) continue;
        return typeof meaning === "string" ? match[0].replace(pattern, meaning) :
            meaning({instruction, frame, operands}, match);
    }
    return "is not a known instruction";
}
