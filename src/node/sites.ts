import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { originOf } from "../rules/origins.ts";
import { ownFolder } from "./folders.ts";

export interface Site {
  /** An absolute path. */
  readonly file: string;
  readonly line: number;
}

/** What a game is compiled to. A frame that is still there, unmapped, is in one of the compiler's helpers. */
export const BUNDLE = "rulewright-game.mjs";

const RUNTIME = ownFolder("src");
const FRAME = /^ +at (?:.*? \()?(?:async )?(.+):(\d+):\d+\)?$/gm;

/** Where a rule, or anything else that was `declared`, stands in the source. */
export function siteOf(declaration: object): Site | undefined {
  return sitesOf(declaration)[0];
}

/** The same, and then each call that led there. */
export function sitesOf(declaration: object): Site[] {
  return Array.from(originOf(declaration)?.matchAll(FRAME) ?? [], ([, place = "", line]) => ({
    file: place.startsWith("file:") ? fileURLToPath(place) : place,
    line: Number(line),
  })).filter(
    ({ file }) =>
      !RUNTIME.some((folder) => file.startsWith(folder)) && !file.startsWith("node:") && !file.endsWith(BUNDLE),
  );
}

/** As terminals and editors follow it. */
export function showSite({ file, line }: Site): string {
  return `${relative("", file)}:${line}`;
}

/** For sorting by file, and then by line. */
export function bySite({ site: left }: { readonly site?: Site }, { site: right }: { readonly site?: Site }): number {
  return (left?.file ?? "").localeCompare(right?.file ?? "", "en") || (left?.line ?? 0) - (right?.line ?? 0);
}
