// Checks the style sheets named on the command line against the grammar of CSS's properties.
/* eslint-env node */
"use strict";

const fs = require("fs");
const css = require("css-tree");

for (const path of process.argv.slice(2)) {
    const complain = (line, message) => {
        console.error(`${path}:${line}: ${message}`);
        process.exitCode = 1;
    };
    const sheet = css.parse(fs.readFileSync(path, "utf8"), {
        positions: true,
        onParseError: error => complain(error.line, error.message),
    });
    css.walk(sheet, node => {
        // A variable has no value until the page is drawn, and the grammar predates min().
        if (node.type !== "Declaration" || /--|min\(/.test(css.generate(node))) return;
        const {error} = css.lexer.matchDeclaration(node);
        if (error) complain(node.loc && node.loc.start.line, error.message);
    });
}
