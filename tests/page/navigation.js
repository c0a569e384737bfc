// Getting about: the address, the jumps, the focus and the keys.
"use strict";

const assert = require("node:assert/strict");
const {PHONE, LAPTOP, DESKTOP} = require("./reader.js");

/** @param {import("./reader.js").Reader} reader */
function hashOf({page}) {
    return page.evaluate(() => location.hash);
}

/** @param {import("./reader.js").Reader} reader */
function focusOf({page}) {
    return page.evaluate(() => document.activeElement.title);
}

module.exports = {
    async "the address follows the step, and a reload stays there"(reader) {
        await reader.open("student");
        const historyLength = () => reader.page.evaluate(() => history.length);
        const length = await historyLength();
        await reader.press(...Array(21).fill("ArrowRight"));
        assert.equal(await hashOf(reader), "#step=22");
        assert.equal(await historyLength(), length);
        await reader.page.reload();
        await reader.sees("#position", /^step 22 of/);
        await reader.page.click("#back");
        assert.equal(await hashOf(reader), "#step=21");
        await reader.slideTo(50);
        await reader.page.waitForFunction(() => location.hash === "#step=50");
    },

    async "buttons jump to the marked steps, at each size"(reader) {
        await reader.open("student");
        for (const size of [PHONE, LAPTOP, DESKTOP]) {
            await reader.page.setViewport(size);
            await reader.page.click("#first");
            await reader.page.click("#jump-call button:last-child");
            await reader.sees("#past", "A frame was pushed for Student.forEach(int[]).");
            await reader.sees(".jump.changed span", "call");
            await reader.page.click("#jump-throw button:last-child");
            await reader.sees(".jump.changed span", "throw");
            await reader.page.click("#jump-call button:first-child");
            await reader.sees("#past", "A frame was pushed for Student.twoCatches(String).");
            await reader.page.click("#jump-collection button:last-child");
            await reader.sees("#past", "A frame was pushed for Student.twoCatches(String).");
        }
        const marks = await reader.page.$$eval("#marks > div",
            lanes => lanes.map(lane => lane.childElementCount));
        assert.deepEqual(marks, [9, 1, 0]);
    },

    async "a frame that is chosen with Enter keeps the focus"(reader) {
        await reader.open("student");
        await reader.press("c");
        await reader.page.focus(".stack-frame.chosen");
        await reader.press("Tab", "Enter");
        await reader.sees("#frame-name", "Student.main(String[])");
        assert.equal(await focusOf(reader), "Student.main(String[])");
        await reader.press("Shift+Tab", "Enter");
        await reader.sees("#frame-name", "Student.forEach(int[])");
    },

    async "the keys still work after a button has come to the end"(reader) {
        await reader.open("arithmetic");
        await reader.page.click("#last");
        await reader.press("ArrowLeft");
        await reader.sees("#position", "step 30 of 31");
    },

    async "in a narrow window the vertical keys scroll"(reader) {
        for (const key of ["ArrowDown", "PageDown", "End"]) {
            await reader.open("arithmetic", PHONE, "#step=12");
            await reader.press(key);
            await reader.page.waitForFunction(() => scrollY > 0);
            await reader.press("ArrowRight");
            await reader.sees("#position", "step 13 of 31");
        }
    },

    async "the keys scroll a listing that has the focus"(reader) {
        await reader.open("student");
        await reader.page.focus("#source");
        const start = await reader.page.$eval("#source", source => source.scrollTop);
        await reader.press("PageDown");
        await reader.page.waitForFunction(
            top => document.getElementById("source").scrollTop > top, {}, start);
        await reader.sees("#position", /^step 1 of/);
    },
};
