// Keeps the bytecode that V8 makes for a script, so that the next start need not make it again.
import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import envPaths from "env-paths";

const MOST_FILES = 20;
const SUM_BYTES = 4;
/** By then start-up is over, and V8 has not yet thrown its bytecode away. */
const WRITE_AFTER_MS = 1000;

/**
 * Calls the function that a script evaluates to. Its first line is a comment with its hash, since V8 tells scripts
 * apart only by length. Each `use` has a cache of its own, which holds just the functions that it ran.
 */
export function runCached(filename: string, use: string, args: readonly unknown[]): void {
  const source = readFileSync(filename, "latin1");
  const name = [source.slice("// ".length, source.indexOf("\n")), process.version, process.arch, use].join("-");
  const path = join(envPaths("rulewright", { suffix: "" }).cache, "bytecode", name);
  const cachedData = ifPossible(() => read(path));
  const script = new Script(source, { filename, cachedData });
  if (cachedData === undefined || script.cachedDataRejected) {
    const keep = (): void => {
      process.off("exit", keep);
      ifPossible(() => write(path, script));
    };
    process.on("exit", keep);
    setTimeout(keep, WRITE_AFTER_MS).unref();
  }
  script.runInThisContext()(...args);
}

/** Bytecode is run unchecked, so nobody else may have been able to write it. Windows has no such modes. */
function isPrivate({ uid, mode }: Stats): boolean {
  return process.getuid === undefined || (uid === process.getuid() && (mode & 0o022) === 0);
}

/** V8 would crash on bytecode that is damaged, so each file ends with this. */
function sumOf(bytecode: Buffer): Buffer {
  return Buffer.from(Uint32Array.of(crc32(bytecode)).buffer);
}

function read(path: string): Buffer | undefined {
  if (!isPrivate(statSync(dirname(path)))) return undefined;
  const file = openSync(path, "r");
  try {
    if (!isPrivate(fstatSync(file))) return undefined;
    const contents = readFileSync(file);
    const bytecode = contents.subarray(0, -SUM_BYTES);
    return sumOf(bytecode).equals(contents.subarray(-SUM_BYTES)) ? bytecode : undefined;
  } finally {
    closeSync(file);
  }
}

function write(path: string, script: Script): void {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!isPrivate(statSync(folder))) return;
  const newestFirst = readdirSync(folder)
    .map((name) => join(folder, name))
    .sort((one, other) => statSync(other).mtimeMs - statSync(one).mtimeMs);
  for (const old of newestFirst.slice(MOST_FILES - 1)) rmSync(old);
  const unfinished = `${path}.${process.pid}`;
  const bytecode = script.createCachedData();
  writeFileSync(unfinished, Buffer.concat([bytecode, sumOf(bytecode)]), { mode: 0o600, flag: "wx" });
  renameSync(unfinished, path);
}

/** Without a cache the command is only slower. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
