import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { originOf } from "../rules/origins.ts";
import { BUNDLE } from "./faults.ts";

export interface Site {
  /** An absolute path. */
  readonly file: string;
  readonly line: number;
}

const RUNTIME = fileURLToPath(new URL("../", import.meta.url));
const FRAME = /^ +at (?:.*? \()?(?:async )?(.+):(\d+):\d+\)?$/gm;

/** Where a rule, or anything else that was `declared`, stands in the source. */
export function siteOf(declaration: object): Site | undefined {
  for (const [, place = "", line] of originOf(declaration)?.matchAll(FRAME) ?? []) {
    const file = place.startsWith("file:") ? fileURLToPath(place) : place;
    if (!file.startsWith(RUNTIME) && !file.startsWith("node:") && !file.endsWith(BUNDLE)) {
      return { file, line: Number(line) };
    }
  }
  return undefined;
}

/** As terminals and editors follow it. */
export function showSite({ file, line }: Site): string {
  return `${relative("", file)}:${line}`;
}
