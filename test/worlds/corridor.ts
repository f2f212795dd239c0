// The speed workload: ROOMS rooms in a line, each with an open box and THINGS things. Both are 10 by default.
import { container, room, Standard, thing } from "rulewright/lib/standard";
import { namesFor } from "./names.js";

export function corridor(rooms: number, things: number) {
  const names = namesFor(things);
  const world = Array.from({ length: rooms }, (_, at) =>
    room(`room-${at}`, `Room ${at}`, {
      description: "A bare stretch of corridor.",
      exits: at + 1 < rooms ? { east: `room-${at + 1}` } : {},
      contains: [container(`box-${at}`, "box"), ...names.map((name) => thing(`${name.replace(" ", "-")}-${at}`, name))],
    }),
  );
  return { name: "corridor", requires: [Standard], story: { title: "Corridor" }, world };
}

export default corridor(Number(process.env.ROOMS ?? 10), Number(process.env.THINGS ?? 10));
