// The small pieces that the page's sections share.
import { type Content, html, type Markup } from "../../node/html.ts";

/** An element id that is safe in a URL, and differs for keys that differ. */
export function anchor(kind: "place" | "function", key: string): string {
  return `${kind}-${key.replace(/[^a-zA-Z\d-]/g, (mark) => `_${mark.charCodeAt(0).toString(16)}_`)}`;
}

export const tags = (words: readonly string[]): Content => words.map((word) => html` <span class="tag">${word}</span>`);

export function section(id: string, title: string, lead: Content, body: Content): Markup {
  return html`<section id="${id}" aria-labelledby="${id}-title"><h2 id="${id}-title">${title}</h2>
<p class="lead">${lead}</p>
${body}<p class="nothing" hidden>Nothing here matches.</p></section>
`;
}
