// The ways by which light, sound and smell get from one room to another.

import {
  call,
  component,
  type Entity,
  idOf,
  type Part,
  type Reference,
  Region,
  Room,
  relation,
  roomOf,
  Transparent,
  waysFrom,
  world,
} from "rulewright/lib/standard";
import type { Sense } from "rulewright/lib/vocabulary";
import { roomsOf, shutAround } from "rulewright/lib/vocabulary";
import * as z from "zod";

export const Overlooks = relation("overlooks", z.object({ to: z.array(z.string()) }));
/** For the `with` of a room, or of a window or a door: these rooms can be seen from it, or through it. */
export const overlooks = (...rooms: Reference[]): Part => Overlooks({ to: rooms.map(idOf) });
/** No sound gets through it when it is shut. */
export const Soundproof = component("soundproof");

export interface Path {
  readonly to: Entity;
  readonly direction?: string;
  /** The door or the window. */
  readonly through?: Entity;
}

const overlookedBy = (thing: Entity): Entity[] =>
  thing
    .get(Overlooks)
    .to.flatMap((id) => world.entity(id) ?? [])
    .flatMap(roomsOf);
const pathThrough = (opening: Entity, to: Entity): Path => ({
  to,
  through: opening.has(Room) || opening.has(Region) ? undefined : opening,
});

/** The views from a room, open or not. */
export function viewsFrom(room: Entity): Path[] {
  const openings = world.query(Overlooks).filter((opening) => roomsOf(opening).includes(room));
  return openings.flatMap((opening) =>
    overlookedBy(opening).flatMap((to) => (to === room ? [] : pathThrough(opening, to))),
  );
}

/** A view is one-way, but what is heard or smelt through it goes both ways. */
function viewsInto(room: Entity): Path[] {
  const openings = world.query(Overlooks).filter((opening) => overlookedBy(opening).includes(room));
  return openings.flatMap((opening) => roomsOf(opening).map((to) => pathThrough(opening, to)));
}

/** How many rooms' distance it adds to pass through something. */
export function dampingOf(barrier: Entity | undefined, sense: Sense): number {
  return barrier ? (call("damping", barrier, sense) ?? 0) : 0;
}

export function usualDamping(barrier: Entity, sense: string): number {
  if (sense === "sight") return barrier.has(Transparent) ? 0 : Infinity;
  return sense === "sound" && !barrier.has(Soundproof) ? 1 : Infinity;
}

interface Arrival {
  /** The first step towards the source, if that is in another room. */
  readonly path: Path | undefined;
}

/** How something that carries so far gets from a source to a perceiver, if it does. */
export function arrivalOf(sense: Sense, source: Entity, carries: number, perceiver: Entity): Arrival | undefined {
  const [theirs, ours] = [shutAround(source), shutAround(perceiver)];
  const between = [
    ...theirs.filter((box) => !ours.includes(box)),
    ...ours.filter((box) => box !== source && !theirs.includes(box)),
  ];
  const start = between.reduce((left, box) => left - dampingOf(box, sense), carries);
  const [here, there] = [roomOf(perceiver), roomsOf(source)];
  if (here === undefined || start < 0) return undefined;
  const best = new Map([[here, start]]);
  const queue: { room: Entity; left: number; path?: Path }[] = [{ room: here, left: start }];
  for (let step = queue.shift(); step; step = queue.shift()) {
    if (there.includes(step.room)) return { path: step.path };
    if (step.left === 0) continue;
    const ways = waysFrom(step.room).map(({ to, direction, door }) => ({ to, direction, through: door }));
    for (const path of [...ways, ...viewsFrom(step.room), ...(sense === "sight" ? [] : viewsInto(step.room))]) {
      const left = step.left - 1 - dampingOf(path.through, sense);
      if (left <= (best.get(path.to) ?? -1)) continue;
      best.set(path.to, left);
      queue.push({ room: path.to, left, path: step.path ?? path });
    }
    // The clearest path is followed first, so that it gives the direction.
    queue.sort((one, other) => other.left - one.left);
  }
  return undefined;
}
