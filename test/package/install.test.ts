import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const INSTALL_TIMEOUT = 300_000;
const root = join(import.meta.dirname, "../..");
const tsc = join(root, "node_modules/.bin/tsc");
const scratch = mkdtempSync(join(tmpdir(), "rulewright-package-"));
const source = join(scratch, "source");

// Under `npm test` or a git hook, these would point npm and git back at the checkout.
const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT_|npm_config_local_prefix$)/.test(name));
const env = { ...Object.fromEntries(inherited), XDG_DATA_HOME: join(scratch, "data") };

function run(cwd, [program, ...args], input = "") {
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { cwd, env }, (error, stdout) =>
      error ? reject(new Error(error.message + stdout)) : resolve(stdout),
    );
    if (input) child.stdin.write(input);
    child.stdin.end();
  });
}

// A commit of the working tree, so that uncommitted work is tested and the checkout's own dist/ is left alone.
beforeAll(async () => {
  const listing = await run(root, ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const files = listing.split("\0").filter((file) => file !== "" && existsSync(join(root, file)));
  for (const file of files) cpSync(join(root, file), join(source, file));
  const git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  await run(source, [...git, "init"]);
  await run(source, [...git, "add", "."]);
  await run(source, [...git, "commit", "--no-verify", "-m", "The working tree"]);
}, INSTALL_TIMEOUT);

afterAll(() => rmSync(scratch, { recursive: true, force: true }), INSTALL_TIMEOUT);

async function tarball() {
  symlinkSync(join(root, "node_modules"), join(source, "node_modules"), "junction");
  await run(source, ["npm", "pack"]);
  return join(
    source,
    readdirSync(source).find((file) => file.endsWith(".tgz")),
  );
}

const gitUrl = () => `git+${pathToFileURL(source)}`;

describe.each([
  ["tarball", tarball],
  ["git URL", gitUrl],
])("installed from a %s", (name, specifier) => {
  const folder = join(scratch, name);
  const install = (what) => run(folder, ["npm", "install", "--prefer-offline", "--no-audit", "--no-fund", what]);
  const typeCheck = (file) =>
    run(folder, [tsc, "--noEmit", "--declaration", "--strict", "--module", "nodenext", "--target", "es2022", file]);
  const play = (game, input) => run(folder, ["npx", "--no-install", "rulewright", "play", game], input);
  const start = async (...args) =>
    JSON.parse(await run(folder, ["npx", "--no-install", "rulewright", "new", "--json", ...args])).folder;

  beforeAll(async () => {
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    await install(await specifier());
    cpSync(join(import.meta.dirname, "consumer"), folder, { recursive: true });
  }, INSTALL_TIMEOUT);

  test("Cloak of Darkness plays to a win", async () => {
    const script = "s\nn\nw\ninventory\nhang cloak on hook\ne\ns\nread message\n";
    expect(await play("cloak", script)).toContain("*** You have won ***");
  });

  test("a user's decorated game plays", async () => {
    expect(await play("game.ts", "ring bell\n")).toContain("It sounds a B flat.");
  });

  test("a user's game builds into one page", async () => {
    await run(folder, ["npx", "--no-install", "rulewright", "build", "game.ts", "--out", "game.html"]);
    expect(readFileSync(join(folder, "game.html"), "utf8")).toMatch(/^<!doctype html>.*B flat/is);
  });

  test("a plain script uses the plain-function form", async () => {
    expect(await run(folder, [process.execPath, "plain.mjs"])).toBe("Hello, world.\n");
  });

  test("the types check a consumer, its own signatures included", async () => {
    expect(await typeCheck("types.ts")).toBe("");
  });

  test("a library can export whatever the runtime makes, with its type inferred", async () => {
    expect(await typeCheck("exports.ts")).toBe("");
  });

  test("a new game installs the copy that made it, and still tests and builds once it is moved", {
    timeout: INSTALL_TIMEOUT,
  }, async () => {
    const made = await start(`Zoë's "first" game`);
    const lock = JSON.parse(readFileSync(join(made, "package-lock.json"), "utf8"));
    expect(lock.packages["node_modules/rulewright"].resolved).toMatch(/^file:vendor\/rulewright-.*tgz$/);
    const moved = join(scratch, `moved from ${name}`);
    rmSync(join(made, "node_modules"), { recursive: true });
    renameSync(made, moved);
    await run(moved, ["npm", "ci", "--prefer-offline", "--no-audit", "--no-fund"]);
    await run(moved, ["npm", "test"]);
    await run(moved, ["npm", "run", "build"]);
    expect(readFileSync(join(moved, "dist/index.html"), "utf8")).toContain("<title>Zoë's First Game</title>");
    await run(moved, ["npm", "run", "index"]);
    expect(readFileSync(join(moved, "dist/game-index.html"), "utf8")).toContain("game.ts:");
  });

  test("the manual's library, packed on its own, plays beside the runtime and brings its types", {
    timeout: INSTALL_TIMEOUT,
  }, async () => {
    const library = await start("rulewright-wells", "--library");
    const page = readFileSync(join(root, "docs/writing-a-library.md"), "utf8");
    const shown = Object.fromEntries(
      Array.from(page.matchAll(/^```ts (\S+)\n(.*?)^```/gms), (match) => match.slice(1)),
    );
    expect(readFileSync(join(library, "src/index.ts"), "utf8")).toBe(shown["src/index.ts"]);
    await run(library, ["npm", "test"]);
    await run(library, ["npm", "pack", "--pack-destination", folder]);
    rmSync(library, { recursive: true });
    await install("./rulewright-wells-0.1.0.tgz");
    writeFileSync(join(folder, "wishing.ts"), shown["wishing.ts"]);

    const text = await play("wishing.ts", "wish at well\n");
    expect(text).toContain("You whisper a wish into the old well.");
    expect(text).toContain("A frog answers.");
    expect(text).toMatch(/luck/);
    expect(await typeCheck("wishing.ts")).toBe("");

    const mistaken =
      'import { call } from "rulewright"; import { Well } from "rulewright-wells";\nWell({ depth: "x" });\ncall("wish", 1, 2);';
    writeFileSync(join(folder, "mistaken.ts"), mistaken);
    await expect(typeCheck("mistaken.ts")).rejects.toThrow(/mistaken.ts\(2,.*mistaken.ts\(3,/s);
  });
});
