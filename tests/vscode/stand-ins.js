// Stand-ins for the two ends of the proxy: VS Code, and the Java debugger's adapter.
"use strict";

const {EventEmitter, once} = require("events");
const net = require("net");
const path = require("path");

const EXTENSION = path.resolve(process.env.EXTENSION ?? "build/vscode/extension");
const {SocketMessageReader, SocketMessageWriter} =
    require(path.join(EXTENSION, "node_modules/vscode-jsonrpc/node"));
const {startProxy} = require(path.join(EXTENSION, "proxy"));

const LOOPBACK = "127.0.0.1";
const NATIVE_FRAME = 1;
const JAVA_FRAME = 2;

/** Answers as the Java debugger does for a thread that is stopped in a native method. */
class Adapter {
    constructor() {
        /** @type {boolean | undefined} The variable $backward, which a frame may lack. */
        this.backward = false;
        this.refusesToMove = false;
        /** @type {string[]} Each step and continue, with its direction. */
        this.moves = [];
    }

    /** @param {net.Socket} socket */
    serve(socket) {
        const writer = new SocketMessageWriter(socket);
        new SocketMessageReader(socket).listen(({seq, command, arguments: parameters}) => {
            const body = this.answer(command, parameters);
            const success = body !== undefined;
            writer.write({type: "response", request_seq: seq, command, success, body});
            if (body?.allThreadsContinued === undefined) return;
            writer.write({type: "event", event: "stopped", body: {threadId: parameters.threadId}});
        });
    }

    /**
     * @param {string} command
     * @param {any} parameters
     * @returns {any} The response's body, or nothing to refuse.
     */
    answer(command, parameters) {
        switch (command) {
        case "initialize":
            return {exceptionBreakpointFilters: [{filter: "uncaught"}, {filter: "caught"}]};
        case "stackTrace":
            return {stackFrames: [{id: NATIVE_FRAME}, {id: JAVA_FRAME}]};
        case "scopes":
            return {scopes: [{variablesReference: parameters.frameId}]};
        case "setVariable":
            if (parameters.variablesReference !== JAVA_FRAME || parameters.name !== "$backward" ||
                this.backward === undefined) return undefined;
            this.backward = parameters.value === "true";
            return {};
        case "evaluate":
            return {result: parameters.expression};
        case "next": case "stepIn": case "continue":
            if (this.refusesToMove) return undefined;
            this.moves.push(`${command} ${this.backward ? "backward" : "forward"}`);
            return {allThreadsContinued: false};
        default:
            return undefined;
        }
    }
}

/** Sends requests as VS Code does. */
class Editor extends EventEmitter {
    /** @param {number} port */
    constructor(port) {
        super();
        this.sequenceNumber = 0;
        /** @type {string[]} The command of each response that came, and the name of each event. */
        this.received = [];
        this.socket = net.connect(port, LOOPBACK);
        this.writer = new SocketMessageWriter(this.socket);
        new SocketMessageReader(this.socket).listen(message => {
            this.received.push(message.command ?? message.event);
            this.emit(message.event ?? `response ${message.request_seq}`, message);
        });
    }

    /**
     * @param {string} command
     * @param {object} parameters
     * @returns {Promise<any>} The response.
     */
    async ask(command, parameters = {threadId: 1}) {
        const seq = ++this.sequenceNumber;
        this.writer.write({seq, type: "request", command, arguments: parameters});
        return (await once(this, `response ${seq}`))[0];
    }

    /** @param {string} command A step or a continue. Its stop is awaited. */
    async press(command) {
        await Promise.all([once(this, "stopped"), this.ask(command)]);
    }
}

/**
 * Connects an editor to an adapter through the proxy, for the length of a test.
 * @param {import("node:test").TestContext} test
 * @returns {Promise<{editor: Editor, adapter: Adapter, server: net.Server}>}
 */
async function connect(test) {
    const adapter = new Adapter();
    const server = net.createServer(socket => adapter.serve(socket));
    await once(server.listen(0, LOOPBACK), "listening");
    const proxy = await startProxy(async () => server.address().port, console.error);
    const editor = new Editor(proxy.port);
    test.after(() => {
        editor.socket.destroy();
        proxy.dispose();
        server.close();
    });
    return {editor, adapter, server};
}

module.exports = {EXTENSION, Editor, connect, startProxy};
