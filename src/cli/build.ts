import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import type { PageSettings } from "../host/page-settings.ts";
import { UsageError } from "../node/faults.ts";
import { writingTo } from "../node/files.ts";
import { findGame } from "../node/load.ts";
import { readMedia } from "../node/page/game-media.ts";
import { gamePage, identify } from "../node/page/page.ts";
import { ifidOf, requireOwnId } from "../node/story-ids.ts";
import { sourceOf } from "../tools/common/sources.ts";
import { loadAndWarn } from "./load-game.ts";

interface BuildOptions extends Pick<PageSettings, "seed" | "cheats"> {
  /** A page to publish, which may come to share its browser storage with other games. */
  readonly isRelease?: boolean;
}

/** One HTML file that needs no other, and may fetch none. */
export async function buildPage(game: string, { isRelease, ...options }: BuildOptions): Promise<string> {
  const modules = await loadAndWarn(game);
  const { id, title, story } = identify(modules);
  const settings = { id, title, ...options };
  if (isRelease) requireOwnId(modules, id);
  const media = await readMedia(modules, sourceOf(game).folder);
  return (await gamePage({ entry: findGame(game).path, settings, ifid: ifidOf(story), media, isOneFile: true })).html;
}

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
