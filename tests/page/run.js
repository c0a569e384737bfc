// Runs every test in each browser. $BROWSERS may name fewer.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const {test} = require("node:test");
const puppeteer = require("puppeteer-core");
const {Reader, TIMEOUT_MILLISECONDS} = require("./reader.js");

/** @type {Record<string, (reader: Reader) => Promise<void>>} */
const TESTS = {
    ...require("./frames.js"),
    ...require("./explanations.js"),
    ...require("./opcodes.js"),
    ...require("./navigation.js"),
    ...require("./layout.js"),
};

/** Neither browser may look up a name. Chromium's sandbox does not work for root. */
const BROWSERS = {
    chromium: {
        commands: ["chromium", "chromium-browser"],
        browser: "chrome",
        args: ["--disable-gpu", "--disable-quic", "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
    },
    firefox: {
        commands: ["firefox-esr", "firefox"],
        browser: "firefox",
        extraPrefsFirefox: {"network.dns.disabled": true},
    },
};

/** @param {string[]} commands */
function findCommand(commands) {
    const folders = (process.env.PATH || "").split(":");
    return commands.flatMap(command => folders.map(folder => path.join(folder, command)))
        .find(file => fs.existsSync(file));
}

for (const name of (process.env.BROWSERS || "chromium firefox").split(" ")) {
    const {commands, ...options} = BROWSERS[name];
    const executablePath = findCommand(commands);
    const skip = !executablePath && process.env.CI !== "true" && "it is not installed";
    test(name, {skip}, async context => {
        assert.ok(executablePath, `${name} is not installed`);
        const browser =
            await puppeteer.launch({...options, executablePath, timeout: TIMEOUT_MILLISECONDS});
        try {
            const reader = new Reader(name, browser);
            for (const [title, body] of Object.entries(TESTS)) {
                await context.test(title, async () => {
                    await body(reader);
                    assert.deepEqual(reader.errors.splice(0), []);
                });
            }
        } finally {
            await browser.close();
        }
    });
}
