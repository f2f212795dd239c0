import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { UsageError } from "../node/faults.ts";
import { writingTo } from "../node/files.ts";

/** Why a page must not be written there, if it must not. */
function objectionTo(file: string): string | undefined {
  const there = existsSync(file) ? statSync(file) : undefined;
  if (there?.isDirectory() || file.endsWith("/")) return `${file} is a folder. Name a file in it, ending in .html.`;
  if (!there?.isFile() || there.size === 0 || /\.html?$/i.test(file)) return undefined;
  if (/^<!doctype html/i.test(readFileSync(file, "utf8"))) return undefined;
  return `${file} is not a web page, so it is not written over. Name another with --out.`;
}

/** Gives a line that says what was written. */
export function writePage(page: string, file: string): string {
  const objection = objectionTo(file);
  if (objection) throw new UsageError(objection);
  writingTo(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, page);
  });
  const size = (bytes: number): string => `${Math.round(bytes / 1000)} KB`;
  return `Wrote ${file}: ${size(Buffer.byteLength(page))}, or ${size(gzipSync(page).length)} gzipped.`;
}
