import { readdirSync, statSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { UsageError } from "../../node/faults.ts";
import { sourceOf } from "../common/sources.ts";

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/** These files, and the `.txt` files at any depth of these folders. A path with none is an error. */
export function findTranscripts(...paths: string[]): string[] {
  const files = paths.flatMap((path) => {
    if (!statSync(path, { throwIfNoEntry: false })) throw new UsageError(`There is no file or folder "${path}".`);
    if (!isFolder(path)) return [path];
    const found = transcriptsIn(path);
    if (found.length === 0) throw new UsageError(`There are no .txt files in "${path}".`);
    return found;
  });
  return [...new Set(files.map((file) => resolve(file)))];
}

/** Those at these paths or, given none, any that the game keeps in the usual place. */
export function transcriptsOf(game: string, paths: readonly string[] = []): string[] {
  if (paths.length > 0) return findTranscripts(...paths);
  const { folder, entry } = sourceOf(game);
  const shared = join(folder, "transcripts");
  const home = [join(shared, parse(entry).name), shared, resolve("transcripts")].find(isFolder);
  return home === undefined ? [] : transcriptsIn(home);
}

function transcriptsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.txt$/i.test(name) && !parse(name).base.startsWith("."))
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => !isFolder(path));
}
