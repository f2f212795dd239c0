// Builds a copy of the package, and replaces dist only once every step has worked.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const ROOT = dirname(import.meta.dirname);
const DIST = join(ROOT, "dist");
const INPUTS = ["package.json", "tsconfig.json", "src", "lib", "game"];
/** A copy is made inside the package, where it finds the same node_modules. */
const COPY_PREFIX = ".build-";
/** A copy this old was left by a build that was killed. */
const ABANDONED_MILLISECONDS = 3_600_000;

function findCompiler() {
  try {
    return join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  } catch {
    return undefined;
  }
}

function buildIn(copy, tsc) {
  const run = (...args) => {
    const { status, error } = spawnSync(process.execPath, args, { cwd: copy, stdio: "inherit" });
    if (status !== 0) throw error ?? new Error("The build failed.");
  };
  for (const input of INPUTS) cpSync(join(ROOT, input), join(copy, input), { recursive: true });
  run(tsc, "--experimentalDecorators");
  run(tsc, "--experimentalDecorators", "-p", "src/web");
  cpSync(join(copy, "src/web/styles"), join(copy, "dist/src/web/styles"), { recursive: true });
  run(join(ROOT, "scripts/bundle-command.js"));
}

function replaceDist(copy) {
  const old = join(copy, "old");
  if (existsSync(DIST)) renameSync(DIST, old);
  try {
    renameSync(join(copy, "dist"), DIST);
  } catch (error) {
    if (existsSync(old)) renameSync(old, DIST);
    throw error;
  }
}

function removeAbandonedCopies() {
  for (const name of readdirSync(ROOT).filter((one) => one.startsWith(COPY_PREFIX))) {
    const age = Date.now() - statSync(join(ROOT, name), { throwIfNoEntry: false })?.mtimeMs;
    if (age > ABANDONED_MILLISECONDS) rmSync(join(ROOT, name), { recursive: true, force: true });
  }
}

function build() {
  const tsc = findCompiler();
  if (tsc === undefined || !existsSync(join(ROOT, "tsconfig.json"))) {
    const reason = "Building needs a checkout with its devDependencies: npm install --include=dev.";
    // An install for production can use what was built before. A tarball must not be made from it.
    const { npm_lifecycle_event: script, npm_command: command } = process.env;
    if (script !== "prepare" || ["pack", "publish"].includes(command) || !existsSync(DIST)) throw new Error(reason);
    return console.error(`dist is kept as it was. ${reason}`);
  }
  removeAbandonedCopies();
  // Ctrl-C then ends only the step that is running, and the copy is still removed.
  process.on("SIGINT", () => {});
  const copy = mkdtempSync(join(ROOT, COPY_PREFIX));
  try {
    buildIn(copy, tsc);
    replaceDist(copy);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

try {
  build();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
