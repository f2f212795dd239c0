import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { boxEdge } from "../../host/box-edge.ts";
import type { ShownPlace } from "../../host/drawable-types.ts";
import { layOut, type Point } from "../../host/map-layout.ts";
import { boundsOf } from "../../host/map-positions.ts";
import type { OwnedOffer } from "../drawables.ts";
import { useResize } from "./use-resize.ts";

/** In pixels: from one box to the next, and a box itself. */
const PITCH: Point = [102, 60];
const BOX: Point = [82, 38];
const STUB = 9;

interface Props {
  readonly places: readonly ShownPlace[];
  readonly send: (offer: OwnedOffer) => void;
}

export function ExploredMap({ places, send }: Props): VNode {
  const { boxes, paths } = useMemo(() => layOut(places), [places]);
  const frame = useRef<HTMLDivElement>(null);
  const { left, top, right, bottom } = boundsOf(boxes.map(({ at }) => at));
  const [width, height] = [(right - left + 1) * PITCH[0], (bottom - top + 1) * PITCH[1]];
  const centre = ([x, y]: Point): Point => [(x - left + 0.5) * PITCH[0], (y - top + 0.5) * PITCH[1]];
  const here = boxes.find(({ place }) => place.isHere);
  const [hereX = 0, hereY = 0] = here ? centre(here.at) : [];

  useResize(
    frame,
    (element) => {
      if (here) element.scrollTo(hereX - element.clientWidth / 2, hereY - element.clientHeight / 2);
    },
    [hereX, hereY, width, height],
  );

  return (
    <section class="map" aria-label="Map">
      <h2>Map</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="frame" ref={frame} tabIndex={0}>
        <div class="sheet" style={{ width: `${width}px`, height: `${height}px` }}>
          <svg width={width} height={height} aria-hidden="true">
            {paths.map(({ points, isTrue, isStair }, at) => (
              <path
                key={at}
                class={isStair ? "way stair" : isTrue ? "way" : "way bent"}
                d={`M${points.map(centre).join("L")}`}
              />
            ))}
            {boxes.flatMap(({ at, stubs }) =>
              stubs.map(({ step, warning }) => (
                <path
                  key={`${at} ${step}`}
                  class={warning ? "stub warned" : "stub"}
                  d={`M${centre(at)}L${boxEdge(BOX, centre(at), centre([at[0] + step[0], at[1] + step[1]]), STUB)}`}
                />
              )),
            )}
          </svg>
          {boxes.map(({ place: { key, label, isHere, links, offers: [offer] = [] }, at, level }) => {
            const [x, y] = centre(at);
            const style = {
              left: `${x - BOX[0] / 2}px`,
              top: `${y - BOX[1] / 2}px`,
              width: `${BOX[0]}px`,
              height: `${BOX[1]}px`,
            };
            const away = level === 0 ? [] : [`${Math.abs(level)} ${level > 0 ? "up" : "down"}`];
            const warnings = links.flatMap((link) => (link.warning ? `${link.label}: ${link.warning}` : []));
            const shared = {
              class: "place",
              style,
              title: [offer?.line ?? label, ...away, ...warnings].join("; "),
              "data-level": away[0],
              "aria-current": isHere && ("location" as const),
            };
            return offer ? (
              <button type="button" key={key} {...shared} onClick={() => send(offer)}>
                <span>{label}</span>
              </button>
            ) : (
              <div key={key} {...shared}>
                <span>{label}</span>
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}
