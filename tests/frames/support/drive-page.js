// Appended to a trace's page. It does what the address's query lists, as a reader would, and puts
// what the page then shows in the place of the page.
"use strict";

/** @param {string} selector */
function textsOf(selector) {
    return [...document.querySelectorAll(selector)]
        .map(found => /** @type {HTMLElement} */ (found).innerText.replace(/\s+/g, " ").trim());
}

/** @type {Record<string, (argument: string) => string[] | void>} */
const ACTIONS = {
    key(name) {
        const key = name.replace("Shift+", "");
        document.dispatchEvent(new KeyboardEvent("keydown", {key, shiftKey: key !== name}));
    },
    slide(value) {
        const slider = /** @type {HTMLInputElement} */ (document.querySelector("input"));
        slider.value = value;
        slider.dispatchEvent(new Event("input"));
    },
    click(selector) {
        /** @type {HTMLElement} */ (document.querySelector(selector)).click();
    },
    show: textsOf,
    count: selector => [`${document.querySelectorAll(selector).length}`],
};

window.addEventListener("load", () => {
    const lines = [document.title];
    for (const [action, argument] of new URLSearchParams(location.search)) {
        const result = ACTIONS[action](argument);
        lines.push(result ? `  ${argument}: ${result.join(" | ")}` : `${action} ${argument}`);
    }
    const report = document.createElement("pre");
    report.textContent = `\n${lines.join("\n")}\n`;
    document.documentElement.replaceChildren(report);
});
