// Opening a .rec file debugs it. VS Code opens files only in editors, so this is an editor that
// starts the session and then closes itself.
"use strict";

const path = require("path");
const vscode = require("vscode");
const {startReplay} = require("./replay");

/** @implements {vscode.CustomReadonlyEditorProvider} */
class RecordingEditor {
    /** @param {() => string} vitro Finds the command. */
    constructor(vitro) {
        this.vitro = vitro;
        this.output = vscode.window.createOutputChannel("Vitro");
        /** @type {Map<number, AbortController>} The running replays, by port. */
        this.replays = new Map();
        // A replay would outlive its debugger, as any program does that one attaches to.
        this.watcher = vscode.debug.onDidTerminateDebugSession(
            session => this.endReplay(session.configuration.port));
    }

    /** @param {vscode.Uri} uri */
    openCustomDocument(uri) {
        return {uri, dispose() {}};
    }

    /**
     * @param {vscode.CustomDocument} document
     * @param {vscode.WebviewPanel} panel
     */
    resolveCustomEditor(document, panel) {
        panel.webview.html = "<p>Vitro is starting to replay this recording.</p>";
        this.debug(document.uri)
            .catch(problem => vscode.window.showErrorMessage(problem.message))
            .finally(() => panel.dispose());
    }

    /** @param {vscode.Uri} file */
    async debug(file) {
        const replay = new AbortController();
        const print = (/** @type {string} */ line) => this.output.appendLine(line);
        const port = await startReplay(this.vitro(), file.fsPath, print, replay.signal);
        this.replays.set(port, replay);
        const name = path.basename(file.fsPath);
        const attach = {type: "vitro", request: "attach", name, hostName: "127.0.0.1", port};
        const folder = vscode.workspace.getWorkspaceFolder(file);
        if (!await vscode.debug.startDebugging(folder, attach)) this.endReplay(port);
    }

    /** @param {number} port */
    endReplay(port) {
        this.replays.get(port)?.abort();
        this.replays.delete(port);
    }

    dispose() {
        for (const port of this.replays.keys()) this.endReplay(port);
        this.watcher.dispose();
        this.output.dispose();
    }
}

module.exports = {RecordingEditor};
