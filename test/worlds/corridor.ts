// The speed workload: ROOMS rooms in a line, each with an open box and THINGS things. Both are 10 by default.
import { container, room, Standard, thing } from "rulewright/lib/standard";

const NOUNS = "ball book coin cup hat key lamp map pen ring bell comb dish fork jar mask nail pipe rope shoe".split(
  " ",
);
const ADJECTIVES = "red blue green black white grey pink brown gold tan".split(" ");

/** The names in one room. Each noun comes twice among the first ten, and more often beyond. */
export function namesFor(things: number) {
  const nouns = Math.min(NOUNS.length, Math.ceil(things / 2));
  return Array.from({ length: things }, (_, at) => {
    const round = Math.floor(at / nouns);
    const suffix = Math.floor(round / ADJECTIVES.length) || "";
    return `${ADJECTIVES[round % ADJECTIVES.length]}${suffix} ${NOUNS[at % nouns]}`;
  });
}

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
