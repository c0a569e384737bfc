"use strict";

const assert = require("assert/strict");
const {once} = require("events");
const test = require("node:test");
const {Editor, connect, startProxy} = require("./stand-ins");

const LIMIT = {timeout: 60000};

test("the buttons are offered, and uncaught exceptions stop", LIMIT, async context => {
    const {editor} = await connect(context);
    assert.deepEqual((await editor.ask("initialize")).body, {
        supportsStepBack: true,
        exceptionBreakpointFilters: [{filter: "uncaught", default: true}, {filter: "caught"}],
    });
});

test("each button goes its own way", LIMIT, async context => {
    const {editor, adapter} = await connect(context);
    const buttons = ["stepBack", "next", "reverseContinue", "stepBack", "continue"];
    for (const button of buttons) await editor.press(button);
    assert.deepEqual(adapter.moves, [
        "next backward", "next forward", "continue backward", "next backward", "continue forward",
    ]);
    assert.deepEqual(editor.received, buttons.flatMap(button => [button, "stopped"]));
});

test("a direction that the user has set stays", LIMIT, async context => {
    const {editor, adapter} = await connect(context);
    adapter.backward = true;
    await editor.press("stepIn");
    await editor.press("stepIn");
    assert.deepEqual(adapter.moves, ["stepIn backward", "stepIn backward"]);
});

test("without the variable, the program does not move", LIMIT, async context => {
    const {editor, adapter} = await connect(context);
    adapter.backward = undefined;
    const response = await editor.ask("reverseContinue");
    assert.equal(response.success, false);
    assert.match(response.message, /-XX:\+ShowTime/);
    assert.deepEqual(adapter.moves, []);
});

test("a step back that is refused leaves time running forward", LIMIT, async context => {
    const {editor, adapter} = await connect(context);
    adapter.refusesToMove = true;
    assert.equal((await editor.ask("stepBack")).success, false);
    assert.equal(adapter.backward, false);
});

test("long text with accents passes unchanged", LIMIT, async context => {
    const {editor} = await connect(context);
    const expression = "né 中文\r\n\r\n".repeat(50000);
    assert.equal((await editor.ask("evaluate", {expression})).body.result, expression);
});

test("the session ends when the adapter does", LIMIT, async context => {
    const {editor, server} = await connect(context);
    const [socket] = await once(server, "connection");
    socket.destroy();
    assert.deepEqual(await once(editor.socket, "close"), [false]);
});

test("an adapter that does not start is reported", LIMIT, async context => {
    const complaints = [];
    const proxy = await startProxy(() => Promise.reject("no server"), why => complaints.push(why));
    context.after(proxy.dispose);
    await once(new Editor(proxy.port).socket, "close");
    assert.deepEqual(complaints, ["no server"]);
});
