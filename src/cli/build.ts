import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import type { Edition } from "../host/page-edition.ts";
import { createSession } from "../session/session.ts";
import { storyInfo } from "../session/story.ts";
import { reasonFor, UsageError } from "../tools/faults.ts";
import { escaped, hashOf } from "../tools/html.ts";
import { findGame, loadGame } from "../tools/load.ts";
import { bundleScript, bundleStyles } from "./bundle-page.ts";

/** The game is opened here first, so that its author hears of a mistake and its players do not. */
async function identify(game: string): Promise<Pick<Edition, "id" | "title">> {
  const { opening, engine } = createSession({ modules: await loadGame(game), seed: 1 });
  if (opening.failure?.kind === "engine") throw opening.failure.error;
  const { id, title } = engine.transact(storyInfo);
  return { id, title: title ?? id };
}

/** One HTML file that needs no other, and may fetch none. */
export async function buildPage(game: string, settings: Pick<Edition, "seed" | "cheats">): Promise<string> {
  const edition = { ...(await identify(game)), ...settings };
  const [code, styles] = await Promise.all([bundleScript(findGame(game).path, edition), bundleStyles("page")]);
  return pageOf({ title: edition.title, code, styles, allows: "worker-src blob:" });
}

export interface PageParts {
  readonly title: string;
  readonly code: string;
  readonly styles: string;
  /** The directive of the content policy that lets it reach its game. */
  readonly allows: string;
}

export function pageOf({ title, code, styles, allows }: PageParts): string {
  // esbuild escapes "</script", but after "<!--" a "<script" would hide the real end of the element.
  const script = code.replaceAll("<!--", "<!\\x2d-");
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(styles)}`,
    allows,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
</head>
<body>
<noscript>This game needs JavaScript.</noscript>
<script>${script}</script>
</body>
</html>
`;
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
