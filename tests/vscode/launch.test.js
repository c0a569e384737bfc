"use strict";

const assert = require("assert/strict");
const {execFileSync} = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const test = require("node:test");
const {EXTENSION} = require("./stand-ins");
const {findVitro, javaConfiguration} = require(path.join(EXTENSION, "launch"));

const SURROUNDINGS = {proxyPort: 7, defaultVmArgs: "-ea", vitro: () => "/bin/vitro"};
const LAUNCH = {type: "vitro", request: "launch"};

test("a launch becomes the Java debugger's, on Vitro and through the proxy", () => {
    assert.deepEqual(javaConfiguration({...LAUNCH, mainClass: "Main"}, SURROUNDINGS), {
        type: "java", request: "launch", mainClass: "Main", javaExec: "/bin/vitro", debugServer: 7,
        vmArgs: "-XX:+ShowTime -XX:+StopAtExit -ea",
    });
});

test("the user's own options come last", () => {
    const launch = {...LAUNCH, vmArgs: ["-Dname=a b"], stopAtExit: false};
    assert.deepEqual(
        javaConfiguration(launch, SURROUNDINGS).vmArgs, ["-XX:+ShowTime", "-Dname=a b"]);
});

test("a run without debugging keeps no history", () => {
    assert.deepEqual(javaConfiguration({...LAUNCH, noDebug: true}, SURROUNDINGS),
        {type: "java", request: "launch", noDebug: true, javaExec: "/bin/vitro"});
});

test("attaching needs no command", () => {
    const attach = {type: "vitro", request: "attach", port: 5005};
    assert.deepEqual(javaConfiguration(attach, {...SURROUNDINGS, vitro: assert.fail}),
        {type: "java", request: "attach", port: 5005, debugServer: 7});
});

test("the command is the setting's, else the one on PATH, else the one built", context => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "vitro é "));
    context.after(() => fs.rmSync(folder, {recursive: true}));
    const [chosen, onPath, built] = ["chosen", "vitro", "built"].map(name => `${folder}/${name}`);
    fs.writeFileSync(path.join(folder, "built-command"), `${built}\n`);
    assert.throws(() => findVitro("", folder, folder), /not on PATH/);
    fs.writeFileSync(built, "");
    assert.equal(findVitro("", folder, folder), built);
    fs.writeFileSync(onPath, "");
    assert.equal(findVitro("", `/no/such:${built}::${folder}`, folder), onPath);
    assert.throws(() => findVitro(chosen, folder, folder), /vitro\.path names .*chosen/);
    fs.writeFileSync(chosen, "");
    assert.equal(findVitro(chosen, folder, folder), chosen);
});

test("the command that was built takes the launch's options", () => {
    const {javaExec, vmArgs} = javaConfiguration(
        {...LAUNCH, vmArgs: ["--version"]},
        {...SURROUNDINGS, vitro: () => findVitro("", "", EXTENSION)});
    assert.match(execFileSync(javaExec, vmArgs, {encoding: "utf8"}), /Vitro/);
});
