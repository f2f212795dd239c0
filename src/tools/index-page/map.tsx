import type { ComponentChildren } from "preact";
import { boxEdge } from "../../host/box-edge.ts";
import type { ChartedPlace } from "../../host/drawable-types.ts";
import { edgesOf } from "../../host/map-layout.ts";
import { boundsOf, type Point, positions } from "../../host/map-positions.ts";
import { along, BOX, centreOf, curveBetween } from "./geometry.ts";
import { anchor, wrapped } from "./markup.tsx";
import { type Link, type Passage, passagesOf, summaryOf } from "./passages.ts";

const LABEL = { letters: 16, height: 14, most: 3 };
const STUB_LENGTH = 13;

const coordinates = (point: Point): string => point.map((value) => Math.round(value)).join(" ");
const classes = (flags: Record<string, unknown>): string =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

function drawPlace({ key, label, isHere, traits }: ChartedPlace, square: Point): ComponentChildren {
  const lines = wrapped(label, LABEL.letters, LABEL.most);
  // Spread, since preact's types know only HTML's <a>, which has no transform.
  const position = { transform: `translate(${coordinates(centreOf(square))})` };
  return (
    <a href={`#${anchor("place", key)}`} class={classes({ place: true, start: isHere })} {...position}>
      <title>{[`${label} (${key})`, ...traits].join(", ")}</title>
      <rect x={-BOX[0] / 2} y={-BOX[1] / 2} width={BOX[0]} height={BOX[1]} rx="7" />
      {lines.map((line, at) => (
        <text y={(at - (lines.length - 1) / 2) * LABEL.height}>{line}</text>
      ))}
    </a>
  );
}

/** For a link that leads nowhere, or back to where it began. */
function drawStub(passage: Passage, square: Point): ComponentChildren {
  const { step = [0.25, 1], to, label } = passage.there[0] as Link;
  const out = (beyond: number): string =>
    coordinates(boxEdge(BOX, centreOf(square), centreOf([square[0] + step[0], square[1] + step[1]]), beyond));
  return (
    <g class="way">
      <title>{summaryOf(passage)}</title>
      <path d={`M${out(0)}L${out(STUB_LENGTH)}`} />
      {to === undefined ? (
        <path d={`M${out(STUB_LENGTH)}m-3 -3l6 6m0 -6l-6 6`} />
      ) : (
        <circle transform={`translate(${out(STUB_LENGTH + 4)})`} r="4" />
      )}
      {!step.every(Number.isInteger) && <text transform={`translate(${out(STUB_LENGTH + 17)})`}>{label}</text>}
    </g>
  );
}

function drawPassage(passage: Passage, from: Point, to: Point, taken: ReadonlySet<string>): ComponentChildren {
  const { there, back } = passage;
  const [dx, dy] = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  // A link is named unless the line itself shows which way to go.
  const offHeading = (links: readonly Link[], heading: Point): string[] =>
    links.filter(({ step }) => String(step) !== String(heading)).map(({ label }) => label);
  const names = [offHeading(there, [dx, dy]), offHeading(back, [-dx, -dy])];
  const isBent = names.flat().length === there.length + back.length;
  const arrows = dy === 0 ? ["←", "→"] : ["↑", "↓"];
  const door = [...there, ...back].find((link) => link.door)?.door;
  const gap = door ? 15 : dy === 0 ? 9 : 7;
  const texts = ((dy || dx) > 0 ? names.toReversed() : names).map(
    (some, at) => some.length > 0 && <text y={at ? gap : -gap}>{`${arrows[at]} ${some.join(", ")}`}</text>,
  );
  const isBlocked = [there, back].some(
    (links) => links.length > 0 && links.every(({ blocked }) => blocked !== undefined),
  );
  const kinds = classes({ way: true, bent: isBent, "one-way": back.length === 0, blocked: isBlocked });
  const curve = curveBetween(from, to, taken);
  const [start, bend, end] = curve.map(coordinates);
  return (
    <g class={kinds}>
      <title>{summaryOf(passage)}</title>
      <path d={`M${start}Q${bend} ${end}`} />
      <g transform={`translate(${coordinates(along(curve, 0.5))})`}>
        {texts}
        {door && (
          <rect class={classes({ door: true, locked: door.isLocked })} x="-5" y="-7" width="10" height="14" rx="1.5" />
        )}
      </g>
    </g>
  );
}

export function drawMap(places: readonly ChartedPlace[]): ComponentChildren {
  const squares = positions(edgesOf(places));
  const at = ({ key }: ChartedPlace): Point => squares.get(key) as Point;
  const taken = new Set(Array.from(squares.values(), String));
  const { left, top, right, bottom } = boundsOf([...squares.values()]);
  const size = centreOf([right - left + 2, bottom - top + 2]);
  const ways = passagesOf(places).map((passage) => {
    const { from, to } = passage;
    return to ? drawPassage(passage, at(from), at(to), taken) : drawStub(passage, at(from));
  });
  const view = [centreOf([left - 1, top - 1]), size].map(coordinates).join(" ");
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no fieldset.
    <svg id="drawing" role="group" aria-label="Map" width={size[0]} viewBox={view}>
      <marker id="arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto">
        <path d="M0 0L10 5L0 10z" />
      </marker>
      {ways}
      {places.map((place) => drawPlace(place, at(place)))}
    </svg>
  );
}
