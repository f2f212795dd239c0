// The package's own scripts, run on a few tiny sources.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { contentsOf, temporaryFolder } from "../server/store-support.ts";

const root = join(import.meta.dirname, "../..");
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_PATH$)/.test(name)));
const OLD = { "old.js": "what was built before" };
const SOURCES = {
  "dist/old.js": OLD["old.js"],
  "lib/one.ts": "export const one = 1;",
  "game/two.ts": "export const two = 2;",
  "game/kitchen/index.ts": "",
  "src/web/page.ts": "export const page = 3;",
  "src/web/styles/page.css": "",
  ...Object.fromEntries(
    ["index.ts", "story.ts", "host/index.ts", "cli/play-main.ts", "cli/bin.cts"].map((file) => [`src/${file}`, ""]),
  ),
};

function checkout(changes = {}) {
  const folder = temporaryFolder();
  for (const [path, text] of Object.entries({ ...SOURCES, ...changes })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  for (const path of ["package.json", "tsconfig.json", "src/web/tsconfig.json", "scripts"]) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"), "junction");
  const npm = (command: string) => spawnSync(`npm ${command}`, { cwd: folder, env, shell: true, encoding: "utf8" });
  const copies = () => readdirSync(folder).filter((name) => name.startsWith(".build"));
  return { folder, dist: join(folder, "dist"), npm, copies };
}

test("a build leaves no stale file, and its source maps lead to the sources", () => {
  const { folder, dist, npm, copies } = checkout({ ".build-killed/old.js": "" });
  utimesSync(join(folder, ".build-killed"), 0, 0);
  expect(npm("run prepare").status).toBe(0);
  expect(readdirSync(dist).sort()).toEqual(["game", "lib", "src"]);
  expect(readdirSync(dist, { recursive: true })).toEqual(
    expect.arrayContaining(["src/cli/bin.cjs", "src/web/page.js", "src/web/styles/page.css"]),
  );
  expect(JSON.parse(readFileSync(join(dist, "lib/one.js.map"), "utf8")).sources).toEqual(["../../lib/one.ts"]);
  expect(copies()).toEqual([]);
});

test.each([
  ["prepare", "lib/one.ts", "export const one: string = 1;", /^lib\/one.ts\(1,/m],
  ["build", "src/web/page.ts", "export const page: string = 3;", /^src\/web\/page.ts\(1,/m],
  ["build", "src/cli/play-main.ts", 'require("no-such-package");', /Could not resolve "no-such-package"/],
])("a %s that fails at %s says why, and leaves dist alone", (script, path, text, reason) => {
  const { dist, npm, copies } = checkout({ [path]: text });
  const { status, stdout, stderr } = npm(`run ${script}`);
  expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(reason)]);
  expect([contentsOf(dist), copies()]).toEqual([OLD, []]);
});

test("without the compiler, an install keeps dist, but nothing is packed from it", () => {
  const { folder, dist, npm } = checkout();
  rmSync(join(folder, "node_modules"));
  const reason = expect.stringContaining("npm install --include=dev");
  expect(npm("run prepare")).toMatchObject({ status: 0, stderr: reason });
  for (const command of ["run build", "pack"]) expect(npm(command)).toMatchObject({ status: 1, stderr: reason });
  expect(contentsOf(dist)).toEqual(OLD);
  rmSync(dist, { recursive: true });
  expect(npm("run prepare")).toMatchObject({ status: 1, stderr: reason });
});
