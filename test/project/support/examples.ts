import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { COMPILER } from "../../../src/tools/starter/project.ts";
import { packageNames, readersGame } from "./context.ts";
import { root } from "./pages.ts";
import { programsOf } from "./programs.ts";

/** These open ports, or need a test runner around them, so they are compiled and not run. */
const CANNOT_RUN = /from "(rulewright\/(server|colyseus)|vitest)"/;

/** A folder in which the built package is installed, with a new game's compiler settings. */
function makeProject(files: Readonly<Record<string, string>>): string {
  const folder = mkdtempSync(join(tmpdir(), "rulewright-docs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules/rulewright"));
  for (const name of ["zod", "inkjs", "vitest", "react", "react-dom", "@types"]) {
    symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name));
  }
  const compilerOptions = { ...COMPILER, types: ["node"], jsx: "react-jsx", rewriteRelativeImportExtensions: true };
  const common = {
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "shows.d.ts": "declare function shows(value: unknown, shown: unknown, line: number): void;",
    "runner.mjs": readFileSync(join(import.meta.dirname, "runner.js"), "utf8"),
  };
  for (const [file, contents] of Object.entries({ ...common, ...files })) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), contents);
  }
  return folder;
}

/** Compiles and runs the code on these pages, and lists what is wrong with it, by page and line. */
export function problemsIn(pages: Readonly<Record<string, string>>): string[] {
  const programs = Object.entries(pages).flatMap(([page, text]) =>
    programsOf(page, text).map((program) => ({ ...program, page })),
  );
  const files = programs.flatMap(({ page, file, source }) => [
    [`${page}/package.json`, JSON.stringify({ name: packageNames[page], type: "module", exports: "./src/index.js" })],
    [`${page}/game.ts`, readersGame],
    [`${page}/${file}`, source],
  ]);
  const cwd = makeProject(Object.fromEntries(files));

  const tsc = spawnSync(join(root, "node_modules/.bin/tsc"), ["--pretty", "false"], { cwd, encoding: "utf8" });
  const typeErrors = tsc.status === 0 ? [] : `${tsc.stdout}${tsc.stderr}`.trim().split(/\n(?! )/);

  const runs = programs
    .filter(({ source, listings }) => !CANNOT_RUN.test(source) || listings.length > 0 || source.includes("shows("))
    .map(({ page, file, listings }) => ({ page, listings, path: join(cwd, page, file.replace(/tsx?$/, "js")) }));
  const output = execFileSync(process.execPath, ["runner.mjs"], { cwd, input: JSON.stringify(runs), encoding: "utf8" });
  return [...typeErrors.map((error) => error.replace(/(?<=\.md)\/\S+\((\d+),\d+\)/, ":$1")), ...JSON.parse(output)];
}
