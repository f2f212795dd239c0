#!/usr/bin/env node
// The `rulewright` command. Playing starts sooner from the bundle that scripts/bundle-command.js makes.
// The author's tools show the libraries' code and lines, so they run from the modules.
const isPlaying = ["play", "replay"].includes(process.argv[2] ?? "");
require(isPlaying ? "../command/main.js" : "./main.js");
