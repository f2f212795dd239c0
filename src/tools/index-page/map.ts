import { edgesOf } from "../../host/map-layout.ts";
import { boundsOf, type Point, positions } from "../../host/map-positions.ts";
import type { ChartedPlace } from "../../host/shown.ts";
import { html, type Markup } from "../../node/html.ts";
import { along, BOX, centreOf, curveBetween, edge } from "./geometry.ts";
import { anchor } from "./markup.ts";
import { type Link, type Passage, passagesOf, summaryOf } from "./passages.ts";

const LINE = { letters: 16, height: 14, most: 3 };
const STUB = 13;

const written = (point: Point): string => point.map((value) => Math.round(value)).join(" ");
const classes = (flags: Record<string, unknown>): string =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

function wrapped(label: string): string[] {
  const { letters, most } = LINE;
  const lines = label.match(new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S{${letters}}`, "gu")) ?? [];
  return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]}…`] : lines;
}

function drawPlace({ key, label, isHere, traits }: ChartedPlace, square: Point): Markup {
  const lines = wrapped(label);
  const texts = lines.map((line, at) => html`<text y="${(at - (lines.length - 1) / 2) * LINE.height}">${line}</text>`);
  return html`<a href="#${anchor("place", key)}" class="${classes({ place: true, start: isHere })}" transform="translate(${written(centreOf(square))})">
<title>${[`${label} (${key})`, ...traits].join(", ")}</title><rect x="${-BOX[0] / 2}" y="${-BOX[1] / 2}" width="${BOX[0]}" height="${BOX[1]}" rx="7"/>${texts}</a>`;
}

/** For a link that leads nowhere, or back to where it began. */
function drawStub(passage: Passage, square: Point): Markup {
  const { step = [0.25, 1], to, label } = passage.there[0] as Link;
  const out = (beyond: number): string =>
    written(edge(centreOf(square), centreOf([square[0] + step[0], square[1] + step[1]]), beyond));
  const mark =
    to === undefined
      ? html`<path d="M${out(STUB)}m-3 -3l6 6m0 -6l-6 6"/>`
      : html`<circle transform="translate(${out(STUB + 4)})" r="4"/>`;
  const name = !step.every(Number.isInteger) && html`<text transform="translate(${out(STUB + 17)})">${label}</text>`;
  return html`<g class="way"><title>${summaryOf(passage)}</title><path d="M${out(0)}L${out(STUB)}"/>${mark}${name}</g>`;
}

function drawPassage(passage: Passage, from: Point, to: Point, taken: ReadonlySet<string>): Markup {
  const { there, back } = passage;
  const [dx, dy] = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  // A link is named unless the line itself shows which way to go.
  const untrue = (links: readonly Link[], heading: Point): string[] =>
    links.filter(({ step }) => String(step) !== String(heading)).map(({ label }) => label);
  const names = [untrue(there, [dx, dy]), untrue(back, [-dx, -dy])];
  const isBent = names.flat().length === there.length + back.length;
  const arrows = dy === 0 ? ["←", "→"] : ["↑", "↓"];
  const door = [...there, ...back].find((link) => link.door)?.door;
  const gap = door ? 15 : dy === 0 ? 9 : 7;
  const texts = ((dy || dx) > 0 ? names.toReversed() : names).map(
    (some, at) => some.length > 0 && html`<text y="${at ? gap : -gap}">${arrows[at]} ${some.join(", ")}</text>`,
  );
  const leaf =
    door &&
    html`<rect class="${classes({ door: true, locked: door.isLocked })}" x="-5" y="-7" width="10" height="14" rx="1.5"/>`;
  const isBlocked = [there, back].some(
    (links) => links.length > 0 && links.every(({ blocked }) => blocked !== undefined),
  );
  const kinds = classes({ way: true, bent: isBent, "one-way": back.length === 0, blocked: isBlocked });
  const curve = curveBetween(from, to, taken);
  const [start, bend, end] = curve.map(written);
  return html`<g class="${kinds}"><title>${summaryOf(passage)}</title><path d="M${start}Q${bend} ${end}"/>
<g transform="translate(${written(along(curve, 0.5))})">${texts}${leaf}</g></g>`;
}

export function drawMap(places: readonly ChartedPlace[]): Markup {
  const squares = positions(edgesOf(places));
  const at = ({ key }: ChartedPlace): Point => squares.get(key) as Point;
  const taken = new Set(Array.from(squares.values(), String));
  const { left, top, right, bottom } = boundsOf([...squares.values()]);
  const size = centreOf([right - left + 2, bottom - top + 2]);
  const ways = passagesOf(places).map((passage) => {
    const { from, to } = passage;
    return to ? drawPassage(passage, at(from), at(to), taken) : drawStub(passage, at(from));
  });
  const view = [centreOf([left - 1, top - 1]), size].map(written).join(" ");
  return html`<svg id="sheet" role="group" aria-label="Map" width="${size[0]}" viewBox="${view}">
<marker id="arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto">
<path d="M0 0L10 5L0 10z"/></marker>
${ways}${places.map((place) => drawPlace(place, at(place)))}</svg>`;
}
