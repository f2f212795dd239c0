import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../../..");

const inDocs = readdirSync(join(root, "docs"), { recursive: true, encoding: "utf8" }).map((name) => `docs/${name}`);

/** The text of every page, by its path. */
export const manual: Readonly<Record<string, string>> = Object.fromEntries(
  ["README.md", ...inDocs]
    .filter((page) => page.endsWith(".md"))
    .map((page) => [page, readFileSync(join(root, page), "utf8")]),
);

export interface Block {
  readonly language: string;
  /** The name that follows the language, if the block is a whole file. */
  readonly file: string | undefined;
  readonly body: string;
  /** The line of its opening fence. */
  readonly line: number;
}

export function blocksIn(text: string): Block[] {
  const fenced = /^ *(```+|~~~+)(\S*) ?(.*)\n([\s\S]*?)^ *\1/gm;
  return Array.from(text.matchAll(fenced), ({ 2: language = "", 3: file, 4: body = "", index }) => ({
    language,
    file: file || undefined,
    body,
    line: text.slice(0, index).split("\n").length,
  }));
}
