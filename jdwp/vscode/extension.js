// The debug type "vitro". A session of it is handed to the usual Java debugger as one of its own,
// so all of that debugger's features remain. Only its messages take a detour, through the proxy.
"use strict";

const vscode = require("vscode");
const {findVitro, javaConfiguration} = require("./launch");
const {startProxy} = require("./proxy");
const {RecordingEditor} = require("./recording-editor");

const OPEN_FILE = {type: "vitro", request: "launch", name: "Debug on Vitro"};

/**
 * Has the Java debugger start a debug adapter.
 * @returns {Promise<number>} The adapter's port.
 */
async function startJavaAdapter() {
    return vscode.commands.executeCommand(
        "java.execute.workspaceCommand", "vscode.java.startDebugSession");
}

/** @param {string} name */
function setting(name) {
    return vscode.workspace.getConfiguration().get(name, "");
}

/** @param {vscode.Uri} [file] */
function debugFile(file = vscode.window.activeTextEditor?.document.uri) {
    const folder = file && vscode.workspace.getWorkspaceFolder(file);
    const mainClass = file?.path.endsWith(".java") ? file.fsPath : undefined;
    return vscode.debug.startDebugging(folder, {...OPEN_FILE, mainClass});
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
    const proxy = await startProxy(startJavaAdapter, problem => {
        vscode.window.showErrorMessage(`Cannot reach the Java debugger: ${problem}`);
    });
    const vitro = () =>
        findVitro(setting("vitro.path"), process.env.PATH ?? "", context.extensionPath);
    const recordingEditor = new RecordingEditor(vitro);
    /** @type {vscode.DebugConfigurationProvider} */
    const provider = {
        resolveDebugConfiguration(_folder, configuration) {
            const defaultVmArgs = setting("java.debug.settings.vmArgs");
            return javaConfiguration(
                {...OPEN_FILE, ...configuration}, {proxyPort: proxy.port, defaultVmArgs, vitro});
        },
    };
    context.subscriptions.push(
        proxy,
        recordingEditor,
        vscode.window.registerCustomEditorProvider("vitro.recording", recordingEditor),
        vscode.debug.registerDebugConfigurationProvider("vitro", provider),
        vscode.commands.registerCommand("vitro.debug", debugFile));
}

module.exports = {activate};
