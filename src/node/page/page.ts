import type { PageSettings } from "../../host/page-settings.ts";
import type { Module } from "../../rules/module.ts";
import { createSession } from "../../session.ts";
import { storyInfo } from "../../story/story-info.ts";
import { escaped, hashOf } from "../html.ts";
import { bundleRemoteScript, bundleStyles } from "./bundle-page.ts";

/** The game is opened here first, so that its author hears of a mistake and its players do not. */
export function identify(modules: readonly Module[]): Pick<PageSettings, "id" | "title"> {
  const { opening, engine } = createSession({ modules, seed: 1 });
  if (opening.undoneBy) throw opening.undoneBy;
  const { id, title } = engine.transact(storyInfo);
  return { id, title: title ?? id };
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

/** A page whose game runs at the far end of a WebSocket. `part` names its folder in src/web, and its style sheet. */
export async function remotePage(title: string, part: string): Promise<string> {
  const [code, styles] = await Promise.all([bundleRemoteScript(`${part}/launch`), bundleStyles(part)]);
  return pageOf({ title, code, styles, allows: "connect-src 'self'" });
}
