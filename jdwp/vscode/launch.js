// Turns a launch configuration of the type "vitro" into one for the Java debugger.
"use strict";

const fs = require("fs");
const path = require("path");

/** @typedef {import("vscode").DebugConfiguration} Configuration */

/**
 * @typedef {object} Surroundings
 * @property {number} proxyPort
 * @property {string} defaultVmArgs What the Java debugger uses if a configuration names none.
 * @property {() => string} vitro Finds the command, which only a launch needs.
 */

/**
 * @param {Configuration} configuration
 * @param {Surroundings} surroundings
 * @returns {Configuration}
 */
function javaConfiguration(configuration, {proxyPort, defaultVmArgs, vitro}) {
    const {stopAtExit = true, ...rest} = configuration;
    /** @type {Configuration} */
    const java = {...rest, type: "java"};
    if (java.request === "launch") java.javaExec = vitro();
    if (java.noDebug) return java;

    // VS Code connects to this port in place of the adapter that the Java debugger would name.
    java.debugServer = proxyPort;
    if (java.request === "launch") {
        const options = ["-XX:+ShowTime", ...(stopAtExit ? ["-XX:+StopAtExit"] : [])];
        const own = java.vmArgs ?? defaultVmArgs;
        java.vmArgs = Array.isArray(own) ? [...options, ...own] : [...options, own].join(" ");
    }
    return java;
}

/**
 * @param {string} setting The user's choice, or "".
 * @param {string} searchPath The value of PATH.
 * @param {string} extensionFolder `make vsix` leaves the path of the command that it built there.
 * @returns {string}
 */
function findVitro(setting, searchPath, extensionFolder) {
    const candidates = setting ? [setting] : [
        ...searchPath.split(path.delimiter).filter(path.isAbsolute)
            .map(folder => path.join(folder, "vitro")),
        fs.readFileSync(path.join(extensionFolder, "built-command"), "utf8").trimEnd(),
    ];
    const found = candidates.find(file => fs.existsSync(file) && fs.statSync(file).isFile());
    if (found) return found;
    throw new Error(setting
        ? `The setting vitro.path names ${setting}, which is not a file.`
        : "The vitro command is not on PATH. Install it, or name it in the setting vitro.path.");
}

module.exports = {findVitro, javaConfiguration};
