// The page's sections on the map and on things.

import type { Chart, ChartedPlace, ChartedThing } from "../../host/shown.ts";
import { counted } from "../../node/counted.ts";
import { type Content, html, type Markup } from "../../node/html.ts";
import { drawMap } from "./map.ts";
import { anchor, section, tags } from "./markup.ts";
import { notesOn } from "./passages.ts";

/** A browser flattens elements that are nested much deeper than this many things would be. */
const MAX_DEPTH = 100;

const PATH = html`<path d="M2 9H38"/>`;
const KEY: readonly [meaning: string, kind: string, drawing: Markup][] = [
  ["start", "place start", html`<rect x="4" y="1" width="32" height="16" rx="4"/>`],
  ["one way", "way one-way", PATH],
  ["off the compass", "way bent", PATH],
  ["door", "way", html`${PATH}<rect class="door" x="15" y="2" width="10" height="14" rx="1.5"/>`],
  ["locked", "way", html`${PATH}<rect class="door locked" x="15" y="2" width="10" height="14" rx="1.5"/>`],
  ["leads nowhere", "way", html`<path d="M10 9H28m-3 -3l6 6m0 -6l-6 6"/>`],
  ["leads back", "way", html`<path d="M10 9H24"/><circle cx="28" cy="9" r="4"/>`],
  ["blocked for now", "way blocked", PATH],
];

export function mapSection({ places }: Chart): Content {
  if (places.length === 0) return undefined;
  const key = KEY.map(
    ([meaning, kind, drawing]) =>
      html`<li><svg width="40" height="18" aria-hidden="true"><g class="${kind}">${drawing}</g></svg>${meaning}</li>`,
  );
  return section(
    "map",
    "Map",
    `${counted(places.length, "room")}, as they are when play begins. Pick one to see what is in it.`,
    html`<div class="chart"><div class="zoom"><button type="button" data-zoom="0.7" aria-label="Zoom out">−</button><button type="button" data-zoom="1.4" aria-label="Zoom in">+</button><button type="button" data-zoom="0">Fit</button></div>
<div class="frame" tabindex="0">${drawMap(places)}</div><ul class="key">${key}</ul></div>`,
  );
}

const idOf = ({ key, label }: Pick<ChartedThing, "key" | "label">): Content =>
  key !== label && html` <code>${key}</code>`;

function exitsOf({ links }: ChartedPlace, labels: ReadonlyMap<string, string>): Content {
  const exits = links.map((link) => {
    const to =
      link.to !== undefined && html` <a href="#${anchor("place", link.to)}">${labels.get(link.to) ?? link.to}</a>`;
    return html`<li><b>${link.label}</b>${to} ${notesOn(link).join(", ")}</li>`;
  });
  return exits.length > 0 && html`<ul class="exits">${exits}</ul>`;
}

export function thingsSection({ places, things }: Chart): Content {
  if (places.length + things.length === 0) return undefined;
  const labels = new Map([...places, ...things].map(({ key, label }) => [key, label]));
  const held = new Map([...labels.keys()].map((key): [string, ChartedThing[]] => [key, []]));
  for (const thing of things) for (const holder of new Set(thing.holders)) held.get(holder)?.push(thing);
  const tree = (some: readonly ChartedThing[], depth = 0): Content => {
    if (some.length === 0) return undefined;
    if (depth > MAX_DEPTH) return html`<p>What is deeper is not shown.</p>`;
    const items = some.map(({ key, label, how, traits }) => {
      const manner = how !== undefined && (depth > 0 || how !== "in") && html`<i>${how}</i> `;
      return html`<li>${manner}${label}${idOf({ key, label })}${tags(traits)}${tree(held.get(key) ?? [], depth + 1)}</li>`;
    });
    return html`<ul class="tree">${items}</ul>`;
  };
  const cards = places.map(
    (place) =>
      html`<article class="entry" id="${anchor("place", place.key)}"><h3>${place.label}${idOf(place)}${tags(place.traits)}</h3>${tree(held.get(place.key) ?? [])}${exitsOf(place, labels)}</article>\n`,
  );
  const elsewhere = things.filter(({ holders }) => !holders.some((holder) => labels.has(holder)));
  return section(
    "things",
    "Things",
    `${counted(things.length, "thing")} by place, with their ids and components. A door or a backdrop is listed wherever it is found.`,
    html`<div class="cards">${cards}${elsewhere.length > 0 && html`<article class="entry"><h3>In no one room</h3>${tree(elsewhere)}</article>`}</div>`,
  );
}
