// Builds elements. Strings become text nodes, so nothing that a program says is ever read as HTML.
/* exported element, byId, fill, faint, shortName, counted, reveal, revealIn */
"use strict";

/** @typedef {Node | string | false | undefined} Content what is false or undefined is left out */

/**
 * @param {string} tag
 * @param {string | Record<string, unknown>} classes names, or names with whether each applies
 * @param {Content[]} contents
 */
function element(tag, classes, ...contents) {
    const made = document.createElement(tag);
    made.className = typeof classes === "string" ? classes :
        Object.keys(classes).filter(name => classes[name]).join(" ");
    for (const content of contents) {
        if (content) made.append(content);
    }
    return made;
}

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @param {Content[]} contents
 */
function fill(id, ...contents) {
    byId(id).replaceChildren(...element("div", "", ...contents).childNodes);
}

/** @param {string} text */
function faint(text) {
    return element("span", "faint", text);
}

/**
 * "Map.get(Object)"
 * @param {Method} method
 */
function shortName({owner, name}) {
    // A hidden class's name ends in a slash and a long number.
    return `${owner.slice(owner.lastIndexOf(".") + 1).split("/")[0]}.${name}`;
}

/**
 * "1 slot" or "1,200 slots"
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Scrolls a panel, and only that, to centre the item, unless the item is well inside it.
 * @param {HTMLElement} panel
 * @param {HTMLElement} item
 */
function reveal(panel, item) {
    const room = Math.max(panel.clientHeight - item.offsetHeight, 0);
    const above = item.getBoundingClientRect().top - panel.getBoundingClientRect().top;
    if (above < room / 8 || above > room * 7 / 8) panel.scrollTop += above - room / 2;
}

/**
 * Reveals the panel's first item that matches the selector, if it has one.
 * @param {string} id
 * @param {string} selector
 */
function revealIn(id, selector) {
    const item = byId(id).querySelector(selector);
    if (item instanceof HTMLElement) reveal(byId(id), item);
}
