// A student at a browser: opens pages, presses real keys, and reads what is drawn.
"use strict";

const assert = require("node:assert/strict");
const path = require("node:path");
const {pathToFileURL} = require("node:url");
const {FOLDER, traceOf} = require("./traces.js");

const PHONE = {width: 390, height: 720};
const LAPTOP = {width: 1366, height: 650};
const DESKTOP = {width: 1920, height: 1080};

/** Long enough for a loaded machine. */
const TIMEOUT_MILLISECONDS = 120000;

class Reader {
    /**
     * @param {string} browserName
     * @param {import("puppeteer-core").Browser} browser
     */
    constructor(browserName, browser) {
        this.browserName = browserName;
        this.browser = browser;
        /** @type {import("puppeteer-core").Page | undefined} */
        this.page = undefined;
        /** @type {unknown[]} */
        this.errors = [];
    }

    /**
     * Each file gets a new tab. A page rewrites its address a moment after a step, and in the same
     * tab Puppeteer could take that for the arrival of the next page.
     * @param {string} file
     * @param {{width: number, height: number}} size
     * @param {string} hash
     */
    async openFile(file, size = LAPTOP, hash = "") {
        const earlier = this.page;
        this.page = await this.browser.newPage();
        this.page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
        this.page.on("pageerror", error => this.errors.push(error));
        await this.page.setViewport(size);
        await this.page.goto(pathToFileURL(file).href + hash);
        // Closed last, so that the browser keeps the process that shows files.
        if (earlier) await earlier.close();
    }

    /**
     * @param {string} name of a trace
     * @param {{width: number, height: number}} size
     * @param {string} hash
     */
    async open(name, size = LAPTOP, hash = "") {
        await this.openFile((await traceOf(name)).file, size, hash);
    }

    /** @param {string[]} keys such as "End" or "Shift+ArrowLeft" */
    async press(...keys) {
        for (const key of keys) {
            const isShifted = key.startsWith("Shift+");
            if (isShifted) await this.page.keyboard.down("Shift");
            await this.page.keyboard.press(key.replace("Shift+", ""));
            if (isShifted) await this.page.keyboard.up("Shift");
        }
    }

    /** @param {number} step */
    slideTo(step) {
        return this.page.$eval("#slider", (slider, value) => {
            slider.value = value;
            slider.dispatchEvent(new Event("input"));
        }, step);
    }

    /**
     * Steps forward until the narration's line for the next instruction starts with that text.
     * @param {string} method part of the frame's name
     * @param {string} next
     */
    async runTo(method, next) {
        const isFound = await this.page.evaluate((name, start) => {
            const text = id => document.getElementById(id).textContent;
            const forward = document.getElementById("forward");
            while (!text("frame-name").includes(name) || !text("next").startsWith(start)) {
                if (forward.ariaDisabled === "true") return false;
                forward.dispatchEvent(new Event("click"));
            }
            return true;
        }, method, next);
        assert.ok(isFound, `no step of ${method} runs ${next}`);
    }

    /**
     * The visible text of each match, without identity hashes and line numbers.
     * @param {string} selector
     */
    async texts(selector) {
        const texts = await this.page.$$eval(selector,
            found => found.filter(each => each.checkVisibility()).map(each => each.innerText));
        return texts.map(text => text.replace(/\s+/g, " ").trim()
            .replace(/@[0-9a-f]+/g, "@").replace(/line \d+/g, "line N"));
    }

    /** @param {string} selector */
    async text(selector) {
        return (await this.texts(selector)).join(" | ");
    }

    /**
     * @param {string} selector
     * @param {string | RegExp} expected the texts of all matches, joined by " | "
     */
    async sees(selector, expected) {
        const text = await this.text(selector);
        if (typeof expected === "string") assert.equal(text, expected);
        else assert.match(text, expected);
    }

    /** @param {string} name */
    async takePicture(name) {
        const {width} = this.page.viewport();
        await this.page.screenshot(
            {path: path.join(FOLDER, `${name}-${width}-${this.browserName}.png`)});
    }
}

module.exports = {Reader, PHONE, LAPTOP, DESKTOP, TIMEOUT_MILLISECONDS};
