// Runs `vitro --debug`, which replays a recording and waits for a debugger.
"use strict";

const {spawn} = require("child_process");
const {createInterface} = require("readline");

const LISTENING = /^Listening for transport dt_socket at address: (\d+)$/;

/**
 * @param {string} vitro The command.
 * @param {string} file The recording's absolute path.
 * @param {(line: string) => void} print Gets what the replay prints.
 * @param {AbortSignal} signal Ends the replay.
 * @returns {Promise<number>} The port, once the replay listens there.
 */
function startReplay(vitro, file, print, signal) {
    const replay = spawn(vitro, ["--debug", file, "--port", "0"], {signal, killSignal: "SIGKILL"});
    let complaint = `${vitro} ended before it listened for a debugger.`;
    return new Promise((resolve, reject) => {
        createInterface(replay.stdout).on("line", line => {
            const port = LISTENING.exec(line)?.[1];
            if (port) resolve(Number(port));
            else print(line);
        });
        createInterface(replay.stderr).on("line", line => {
            complaint = line;
            print(line);
        });
        replay.on("error", reject);
        replay.on("close", () => reject(new Error(complaint)));
    });
}

module.exports = {startReplay};
