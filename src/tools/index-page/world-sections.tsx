// The page's sections on the map and on things.

import type { ComponentChildren } from "preact";
import type { Chart, ChartedPlace, ChartedThing } from "../../host/drawable-types.ts";
import { counted } from "../../node/counted.ts";
import { drawMap } from "./map.tsx";
import { anchor, Section, tags, Zoomable } from "./markup.tsx";
import { notesOn } from "./passages.ts";

/** A browser flattens elements that are nested much deeper than this many things would be. */
const MAX_DEPTH = 100;

const PATH = <path d="M2 9H38" />;
const LEGEND: readonly [meaning: string, kind: string, drawing: ComponentChildren][] = [
  ["start", "place start", <rect x="4" y="1" width="32" height="16" rx="4" />],
  ["one way", "way one-way", PATH],
  ["off the compass", "way bent", PATH],
  ["door", "way", [PATH, <rect class="door" x="15" y="2" width="10" height="14" rx="1.5" />]],
  ["locked", "way", [PATH, <rect class="door locked" x="15" y="2" width="10" height="14" rx="1.5" />]],
  ["leads nowhere", "way", <path d="M10 9H28m-3 -3l6 6m0 -6l-6 6" />],
  ["leads back", "way", [<path d="M10 9H24" />, <circle cx="28" cy="9" r="4" />]],
  ["blocked for now", "way blocked", PATH],
];

export function mapSection({ places }: Chart): ComponentChildren {
  if (places.length === 0) return undefined;
  const legend = LEGEND.map(([meaning, kind, drawing]) => (
    <li>
      <svg width="40" height="18" aria-hidden="true">
        <g class={kind}>{drawing}</g>
      </svg>
      {meaning}
    </li>
  ));
  const lead = `${counted(places.length, "room")}, as they are when play begins. Pick one to see what is in it.`;
  return (
    <Section title="Map" lead={lead}>
      <div class="chart">
        <Zoomable of="the map">{drawMap(places)}</Zoomable>
        <ul class="key">{legend}</ul>
      </div>
    </Section>
  );
}

const idOf = ({ key, label }: Pick<ChartedThing, "key" | "label">): ComponentChildren =>
  key !== label && [" ", <code>{key}</code>];

function exitsOf({ links }: ChartedPlace, labels: ReadonlyMap<string, string>): ComponentChildren {
  const exits = links.map((link) => {
    const to = link.to !== undefined && <a href={`#${anchor("place", link.to)}`}>{labels.get(link.to) ?? link.to}</a>;
    return (
      <li>
        <b>{link.label}</b> {to} {notesOn(link).join(", ")}
      </li>
    );
  });
  return exits.length > 0 && <ul class="exits">{exits}</ul>;
}

export function thingsSection({ places, things }: Chart): ComponentChildren {
  if (places.length + things.length === 0) return undefined;
  const labels = new Map([...places, ...things].map(({ key, label }) => [key, label]));
  const held = new Map([...labels.keys()].map((key): [string, ChartedThing[]] => [key, []]));
  for (const thing of things) for (const holder of new Set(thing.holders)) held.get(holder)?.push(thing);
  const tree = (some: readonly ChartedThing[], depth = 0): ComponentChildren => {
    if (some.length === 0) return undefined;
    if (depth > MAX_DEPTH) return <p>What is deeper is not shown.</p>;
    const items = some.map(({ key, label, how, traits }) => {
      const manner = how !== undefined && (depth > 0 || how !== "in") && [<i>{how}</i>, " "];
      return (
        <li>
          {manner}
          {label}
          {idOf({ key, label })}
          {tags(traits)}
          {tree(held.get(key) ?? [], depth + 1)}
        </li>
      );
    });
    return <ul class="tree">{items}</ul>;
  };
  const cards = places.map((place) => (
    <article class="entry" id={anchor("place", place.key)}>
      <h3>
        {place.label}
        {idOf(place)}
        {tags(place.traits)}
      </h3>
      {tree(held.get(place.key) ?? [])}
      {exitsOf(place, labels)}
    </article>
  ));
  const elsewhere = things.filter(({ holders }) => !holders.some((holder) => labels.has(holder)));
  const lead = `${counted(things.length, "thing")} by place, with their ids and components. A door or a backdrop is listed wherever it is found.`;
  return (
    <Section title="Things" lead={lead}>
      <div class="cards">
        {cards}
        {elsewhere.length > 0 && (
          <article class="entry">
            <h3>In no one room</h3>
            {tree(elsewhere)}
          </article>
        )}
      </div>
    </Section>
  );
}
