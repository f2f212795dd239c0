import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { transformSync } from "esbuild";
import { counted } from "../../node/counted.ts";
import { WEB_FOLDER } from "../../node/folders.ts";
import { hashOf, html, Markup } from "../../node/html.ts";
import type { GameIndex } from "./gather.ts";
import { grammarSection, modulesSection, rulesSection } from "./rulebook.ts";
import { mapSection, thingsSection } from "./world.ts";

const fromWeb = (file: string): string => readFileSync(join(WEB_FOLDER, file), "utf8");

/** One HTML file that needs no other, and may fetch none. Its script only filters and zooms. */
export function indexPage(index: GameIndex): string {
  const styles = fromWeb("styles/base.css") + fromWeb("styles/atlas.css");
  const script = transformSync(fromWeb(`atlas${extname(import.meta.url)}`), { loader: "ts", format: "iife" }).code;
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(styles)}; img-src data:`;
  const sections = Object.entries({
    Map: mapSection(index),
    Things: thingsSection(index),
    Grammar: grammarSection(index),
    Rules: rulesSection(index),
    Modules: modulesSection(index),
  }).filter(([, content]) => content);
  const totals = Object.entries({
    room: index.places,
    thing: index.things,
    action: index.grammar.filter(({ action }) => action),
    rule: index.rules,
  })
    .filter(([, some]) => some.length > 0)
    .map(([noun, some]) => counted(some.length, noun));
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Index of ${index.title}</title>
<link rel="icon" href="data:,">
<style>${new Markup(styles)}</style>
</head>
<body>
<header><h1>${index.title}</h1><p>${[...totals, `seed ${index.seed}`].join(" · ")}</p></header>
<nav aria-label="Index">${sections.map(([title]) => html`<a href="#${title.toLowerCase()}">${title}</a>`)}
<label><input type="checkbox" id="only-own"> Only the game's own</label>
<input type="search" id="filter" placeholder="Filter" aria-label="Filter"></nav>
<main>
${sections.map(([, content]) => content)}</main>
<script>${new Markup(script)}</script>
</body>
</html>
`.source;
}
