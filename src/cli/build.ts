import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import type { Edition } from "../host/page-edition.ts";
import { bundleScript, bundleStyles } from "../tools/bundle-page.ts";
import { UsageError } from "../tools/faults.ts";
import { findGame, loadGame } from "../tools/load.ts";
import { identify, pageOf } from "../tools/page.ts";
import { reasonFor } from "../world/fault.ts";

/** One HTML file that needs no other, and may fetch none. */
export async function buildPage(game: string, settings: Pick<Edition, "seed" | "cheats">): Promise<string> {
  const edition = { ...identify(await loadGame(game)), ...settings };
  const [code, styles] = await Promise.all([bundleScript(findGame(game).path, edition), bundleStyles("page")]);
  return pageOf({ title: edition.title, code, styles, allows: "worker-src blob:" });
}

/** Gives a line that says what was written. */
export function writePage(page: string, file: string): string {
  if (existsSync(file) && /\.[cm]?[jt]sx?$/.test(file))
    throw new UsageError(`${file} is source code, so it is not written over.`);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, page);
  } catch (error) {
    throw new UsageError(`${file} could not be written. ${reasonFor(error)}`);
  }
  const size = (bytes: number): string => `${Math.round(bytes / 1000)} KB`;
  return `Wrote ${file}: ${size(Buffer.byteLength(page))}, or ${size(gzipSync(page).length)} gzipped.`;
}
