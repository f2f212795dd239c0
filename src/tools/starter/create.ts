import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readOptions } from "../../commands/read-options.ts";
import { UsageError } from "../../node/faults.ts";
import { writingTo } from "../../node/files.ts";
import { gameFiles } from "./game.ts";
import { libraryFiles } from "./library.ts";
import { packOwnCopy } from "./own-copy.ts";
import { namesFrom, TARBALL } from "./project.ts";

export interface StarterOptions {
  /** Start a behaviour library, with a game to try it in. */
  readonly library?: boolean | undefined;
}

export interface Starter {
  readonly kind: "game" | "library";
  /** An absolute path. */
  readonly folder: string;
  /** The package's name. */
  readonly name: string;
  /** Those written, from the folder. */
  readonly files: readonly string[];
}

/** What the starter's own commands will write, and so must not be there either. */
const LATER = ["package-lock.json", "node_modules", "dist"];

function refuseToOverwrite(files: readonly string[], folder: string): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw new UsageError(`${folder} is a file. Name a folder for the project.`);
  const entries = new Set([...files.map((file) => file.replace(/\/.*/, "")), ...LATER]);
  const taken = [...entries].filter((entry) => lstatSync(join(folder, entry), { throwIfNoEntry: false }));
  if (taken.length > 0) {
    throw new UsageError(`${folder} already has ${taken.join(", ")}, so nothing was written. Name another folder.`);
  }
}

/** Writes a project that depends on this very copy of Rulewright. It writes over nothing. */
export function createStarter(path: string, options: StarterOptions = {}): Starter {
  const { library = false } = readOptions(options, "createStarter", ["library"], "library: true");
  if (path.trim() === "") throw new UsageError("Name a folder for the project.");
  const folder = resolve(path);
  const names = namesFrom(basename(folder));
  const sources = library ? libraryFiles(names) : gameFiles(names);
  const files = [...Object.keys(sources), TARBALL];
  refuseToOverwrite(files, folder);
  const contents = { ...sources, [TARBALL]: packOwnCopy() };
  writingTo(folder, () => {
    for (const [file, content] of Object.entries(contents)) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), content, { flag: "wx" });
    }
  });
  return { kind: library ? "library" : "game", folder, name: names.name, files };
}

/** Runs `npm install` there, with npm's own words going to stderr. */
export function installStarter({ folder }: Starter): void {
  const command = "npm install --prefix . --include=dev --prefer-offline --no-audit --no-fund";
  if (spawnSync(command, { cwd: folder, shell: true, stdio: ["ignore", 2, 2] }).status !== 0) {
    throw new UsageError(`The project is written, but "npm install" failed. Run it again in ${folder}.`);
  }
}
