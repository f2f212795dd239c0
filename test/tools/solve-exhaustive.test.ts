// The solver against a search with no cleverness at all, which types every line in every state.
import fc from "fast-check";
import { type Module, rule, world } from "rulewright";
import { endStory, globals, holderOf, room, thing } from "rulewright/lib/standard";
import { createSession, type Session } from "rulewright/story";
import { solve } from "rulewright/tools";
import { expect, test } from "vitest";
import { z } from "zod";
import { game } from "./solve-games.ts";

const off = z.boolean().default(false);
const Flags = globals("flags", { red: off, blue: off, held: z.int().default(0) });
const placeOf = (id: string): string | undefined => holderOf(world.require(id))?.id;
const held = (): number => ["cup", "pen"].filter((id) => placeOf(id) === "player").length;

const CONDITIONS = {
  always: () => true,
  red: () => Flags.red,
  notRed: () => !Flags.red,
  blue: () => Flags.blue,
  below: () => placeOf("player") === "pit",
  cupBelow: () => placeOf("cup") === "pit",
  tookBoth: () => held() - Flags.held === 2,
  droppedBoth: () => held() - Flags.held === -2,
};
const EFFECTS = {
  red: () => Object.assign(Flags, { red: true }),
  blue: () => Object.assign(Flags, { blue: !Flags.blue }),
  win: () => endStory("Up", { won: true }),
  lose: () => endStory("Down", { won: false }),
};
const LINES = [
  ...["sing", "clue", "wait", "up", "down"],
  ...["take", "drop"].flatMap((verb) => ["cup", "pen", "all"].map((noun) => `${verb} ${noun}`)),
];

const oneOf = <Key extends string>(options: Record<Key, unknown>) =>
  fc.constantFrom(...(Object.keys(options) as Key[]));
const step = fc.record({
  on: fc.constantFrom("sing", "clue", "everyTurn"),
  when: oneOf(CONDITIONS),
  does: oneOf(EFFECTS),
});
const games = fc
  .record({ oneWay: fc.boolean(), steps: fc.array(step, { minLength: 3, maxLength: 4 }) })
  .map(({ oneWay, steps }) => {
    const run = (hook: string): void => {
      for (const { on, when, does } of steps) if (on === hook && CONDITIONS[when]()) EFFECTS[does]();
      if (hook === "everyTurn") Flags.held = held();
    };
    const module = game({
      globals: [Flags],
      grammar: { clue: "clue" },
      outOfWorld: ["clue"],
      world: [
        room("top", "Top", {
          exits: { down: { to: "pit", oneWay } },
          contains: [thing("cup", "cup"), thing("pen", "pen")],
        }),
        room("pit", "Pit"),
      ],
      rules: ["sing", "clue", "everyTurn"].map((hook) => rule.given(hook, ["entity"], () => run(hook))),
    });
    return { module, [fc.toStringMethod]: () => JSON.stringify({ oneWay, steps }) };
  });

const stateOf = ({ engine }: Session): string =>
  engine.transact(() => JSON.stringify([["player", "cup", "pen"].map(placeOf), { ...Flags }]));

/** The endings, and the states from which there is no way to "Up". */
function exhaust(module: Module): { endings: Set<string>; dead: Set<string>; start: string } {
  const session = createSession({ modules: [module], seed: 1 });
  const start = stateOf(session);
  const snapshots = new Map([[start, session.engine.snapshot()]]);
  const endings = new Set<string>();
  const edges: [from: string, to: string][] = [];
  for (const [from, snapshot] of snapshots) {
    for (const line of LINES) {
      session.engine.restore(snapshot);
      const { ended } = session.play(line);
      const to = ended ?? stateOf(session);
      edges.push([from, to]);
      if (ended !== null) endings.add(ended);
      else if (!snapshots.has(to)) snapshots.set(to, session.engine.snapshot());
    }
  }
  const alive = new Set(["Up"]);
  for (const state of alive) for (const [from, to] of edges) if (to === state) alive.add(from);
  return { endings, dead: new Set([...snapshots.keys()].filter((state) => !alive.has(state))), start };
}

test("small random games have the endings and the dead ends that plain exhaustive search finds", () => {
  const kinds = new Set<string>();
  fc.assert(
    fc.property(games, ({ module }) => {
      const { endings, dead, start } = exhaust(module);
      const solution = solve({ modules: [module] });
      expect(solution).toMatchObject({ isExhaustive: true, verdict: dead.has(start) ? "unwinnable" : "winnable" });
      expect(new Set(solution.endings.map(({ text }) => text))).toEqual(endings);
      expect(solution.deadEnds.length > 0).toBe(dead.size > 0 && !dead.has(start));
      for (const { commands } of solution.deadEnds) {
        const session = createSession({ modules: [module], seed: 1 });
        const states = [start, ...commands.map((line) => session.play(line) && stateOf(session))];
        expect(states.slice(-2).map((state) => dead.has(state))).toEqual([false, true]);
      }
      kinds.add(solution.deadEnds.length > 0 ? "trapped" : solution.verdict);
    }),
    { seed: 2, numRuns: Number(process.env.WORLDS ?? 10) },
  );
  expect([...kinds].sort()).toEqual(["trapped", "unwinnable", "winnable"]);
}, 600_000);
