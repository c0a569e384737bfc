// Adds Step Back and Reverse Continue to a session of the Debug Adapter Protocol. Each sets the
// variable $backward, which -XX:+ShowTime puts in every frame, and then steps or continues as
// usual. The variable is cleared at the next stop, so the other buttons still go forward.
"use strict";

/** @typedef {import("@vscode/debugprotocol").DebugProtocol.Request} Request */
/** @typedef {import("@vscode/debugprotocol").DebugProtocol.Response} Response */
/** @typedef {import("@vscode/debugprotocol").DebugProtocol.Event} Event */
/** @typedef {Request | Response | Event} Message */

const FORWARD_COMMANDS = new Map([["stepBack", "next"], ["reverseContinue", "continue"]]);
/** The proxy numbers its own requests far above the editor's. */
const FIRST_SEQUENCE_NUMBER = 2 ** 30;
/** Native frames have no variables, and a few of them may be on top of the stack. */
const FRAMES_TO_TRY = 8;

class ReverseSession {
    /**
     * @param {(message: Message) => void} toEditor
     * @param {(message: Message) => void} toAdapter
     */
    constructor(toEditor, toAdapter) {
        this.toEditor = toEditor;
        this.toAdapter = toAdapter;
        this.sequenceNumber = FIRST_SEQUENCE_NUMBER;
        /** @type {Map<number, (response: Response) => void>} */
        this.awaited = new Map();
        /** Whether a button has set $backward, and the proxy has yet to clear it. */
        this.hasTurned = false;
    }

    /** @param {Message} message */
    fromEditor(message) {
        const request = /** @type {Request} */ (message);
        const command = message.type === "request" && FORWARD_COMMANDS.get(request.command);
        if (command) this.goBackward(request, command);
        else this.toAdapter(message);
    }

    /** @param {Message} message */
    fromAdapter(message) {
        if ("request_seq" in message) this.receiveResponse(message);
        else if ("event" in message && message.event === "stopped") this.receiveStop(message);
        else this.toEditor(message);
    }

    /** @param {Response} response */
    receiveResponse(response) {
        const receive = this.awaited.get(response.request_seq) ?? this.toEditor;
        this.awaited.delete(response.request_seq);
        if (response.command === "initialize" && response.success) addCapabilities(response.body);
        receive(response);
    }

    /** @param {Event} stop */
    async receiveStop(stop) {
        if (this.hasTurned) this.hasTurned = !await this.setBackward(stop.body.threadId, false);
        this.toEditor(stop);
    }

    /**
     * @param {Request} request
     * @param {string} command The request that does the same going forward.
     */
    async goBackward(request, command) {
        const {threadId} = request.arguments;
        const answer = {request_seq: request.seq, command: request.command};
        if (!await this.setBackward(threadId, true)) {
            const message = "To go backward, run the program on Vitro with -XX:+ShowTime.";
            this.toEditor({seq: 0, type: "response", ...answer, success: false, message});
            return;
        }
        this.hasTurned = true;
        const response = await this.ask(command, request.arguments);
        if (!response.success) this.hasTurned = !await this.setBackward(threadId, false);
        this.toEditor({...response, ...answer});
    }

    /**
     * @param {number} threadId A stopped thread.
     * @param {boolean} value
     * @returns {Promise<boolean>} Whether one of its frames had the variable.
     */
    async setBackward(threadId, value) {
        const stack = await this.ask("stackTrace", {threadId, levels: FRAMES_TO_TRY});
        for (const frame of stack.body?.stackFrames ?? []) {
            const scopes = await this.ask("scopes", {frameId: frame.id});
            const variablesReference = scopes.body?.scopes[0]?.variablesReference;
            const change = {variablesReference, name: "$backward", value: String(value)};
            if (variablesReference && (await this.ask("setVariable", change)).success) return true;
        }
        return false;
    }

    /**
     * @param {string} command
     * @param {object} parameters
     * @returns {Promise<Response>}
     */
    ask(command, parameters) {
        const seq = this.sequenceNumber++;
        return new Promise(resolve => {
            this.awaited.set(seq, resolve);
            this.toAdapter({seq, type: "request", command, arguments: parameters});
        });
    }
}

/** @param {import("@vscode/debugprotocol").DebugProtocol.Capabilities} capabilities */
function addCapabilities(capabilities) {
    capabilities.supportsStepBack = true;
    // A failure is where going backward starts. Vitro also uses this request to announce the stops
    // that no breakpoint causes, such as the one at the start of history.
    for (const filter of capabilities.exceptionBreakpointFilters ?? []) {
        if (filter.filter === "uncaught") filter.default = true;
    }
}

module.exports = {ReverseSession};
