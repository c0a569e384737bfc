// A server on loopback that stands between VS Code and the Java debugger's adapter.
"use strict";

const {once} = require("events");
const net = require("net");
// The Debug Adapter Protocol frames its messages as JSON-RPC's transport does.
const {SocketMessageReader, SocketMessageWriter} = require("vscode-jsonrpc/node");
const {ReverseSession} = require("./reverse");

const LOOPBACK = "127.0.0.1";

/**
 * @param {net.Socket} socket
 * @returns {(message: any) => void}
 */
function senderTo(socket) {
    const writer = new SocketMessageWriter(socket);
    return message => writer.write(message).catch(() => socket.destroy());
}

/**
 * @param {net.Socket} socket
 * @param {(message: any) => void} receive
 */
function listenTo(socket, receive) {
    socket.setNoDelay();
    new SocketMessageReader(socket).listen(receive);
}

/**
 * @param {net.Socket} editor
 * @param {() => Promise<number>} startAdapter
 */
async function serve(editor, startAdapter) {
    const adapter = net.connect(await startAdapter(), LOOPBACK);
    await once(adapter, "connect");
    const session = new ReverseSession(senderTo(editor), senderTo(adapter));
    listenTo(editor, message => session.fromEditor(message));
    listenTo(adapter, message => session.fromAdapter(message));
    editor.on("close", () => adapter.end());
    adapter.on("close", () => editor.end());
}

/**
 * @param {() => Promise<number>} startAdapter Called for each session, to get its adapter's port.
 * @param {(problem: unknown) => void} complain Told why a session could not start.
 * @returns {Promise<{port: number, dispose: () => void}>}
 */
async function startProxy(startAdapter, complain) {
    const server = net.createServer(editor => {
        editor.on("error", () => editor.destroy());
        serve(editor, startAdapter).catch(problem => {
            complain(problem);
            editor.destroy();
        });
    });
    await once(server.listen(0, LOOPBACK), "listening");
    const {port} = /** @type {net.AddressInfo} */ (server.address());
    return {port, dispose: () => server.close()};
}

module.exports = {startProxy};
