// The solver against a search with no cleverness at all, which types every line in every state.
import fc from "fast-check";
import { component, type Module, random, rule, tx, world } from "rulewright";
import {
  confirm,
  endStory,
  globals,
  holderOf,
  isScheduled,
  person,
  room,
  roomOf,
  scene,
  scenery,
  schedule,
  stepToward,
  thing,
  you,
} from "rulewright/lib/standard";
import { createSession, type Session } from "rulewright/story";
import { solve } from "rulewright/tools";
import { expect, test } from "vitest";
import { game } from "./solve-games.ts";

const Flags = globals("flags", { red: false, blue: false, held: 0, fuse: 0 });
const Mark = component("mark");
/** With this many things that change, a game is proved as a large one is. */
const TILES = Array.from({ length: 21 }, (_, at) => `tile${at}`);
const placeOf = (id: string): string | undefined => holderOf(world.require(id))?.id;
const held = (): number => ["cup", "pen"].filter((id) => placeOf(id) === "player").length;

const CONDITIONS = {
  always: () => true,
  red: () => Flags.red,
  notRed: () => !Flags.red,
  blue: () => Flags.blue,
  below: () => placeOf("player") === "pit",
  cupBelow: () => placeOf("cup") === "pit",
  alone: () => placeOf("dog") !== placeOf("player"),
  storm: () => scene("storm").isHappening,
  lucky: () => random.int(0, 1) === 1,
  tookBoth: () => held() - Flags.held === 2,
  droppedBoth: () => held() - Flags.held === -2,
};
const EFFECTS = {
  red: () => Object.assign(Flags, { red: true }),
  blue: () => Object.assign(Flags, { blue: !Flags.blue }),
  fuse: () => {
    if (isScheduled("bang")) return;
    // This counts down with the timer, so that the plain search can tell its states apart.
    Flags.fuse = 3;
    schedule(2, "bang");
  },
  offer: () => confirm(you(), "Go?") && endStory("Up", { won: true }),
  win: () => endStory("Up", { won: true }),
  lose: () => endStory("Down", { won: false }),
};
const LINES = [
  ...["sing", "clue", "wait", "up", "down", "jump"],
  ...["take", "drop"].flatMap((verb) => ["cup", "pen", "all"].map((noun) => `${verb} ${noun}`)),
];

const oneOf = <Key extends string>(options: Record<Key, unknown>) =>
  fc.constantFrom(...(Object.keys(options) as Key[]));
const step = fc.record({
  on: fc.constantFrom("sing", "clue", "everyTurn", "bang", "sceneEnds"),
  when: oneOf(CONDITIONS),
  does: oneOf(EFFECTS),
});
const games = fc
  .record({ oneWay: fc.boolean(), isLarge: fc.boolean(), steps: fc.array(step, { minLength: 4, maxLength: 5 }) })
  .map((plan) => {
    const { oneWay, isLarge, steps } = plan;
    const run = (hook: string): void => {
      for (const { on, when, does } of steps) if (on === hook && CONDITIONS[when]()) EFFECTS[does]();
      if (hook === "everyTurn") Object.assign(Flags, { held: held(), fuse: Math.max(0, Flags.fuse - 1) });
    };
    const tiles = isLarge ? TILES : [];
    const module = game({
      globals: [Flags],
      components: [Mark],
      grammar: { clue: "clue" },
      outOfWorld: ["clue"],
      scenes: { storm: { begins: () => Flags.red, lasts: { turns: 2 } } },
      world: [
        room("top", "Top", {
          exits: { down: { to: "pit", oneWay } },
          contains: [thing("cup", "cup"), thing("pen", "pen")],
        }),
        room("pit", "Pit", { contains: [person("dog", "dog")] }),
        room("store", "Store", { contains: tiles.map((id) => scenery(id, id)) }),
      ],
      rules: [
        ...["sing", "clue", "everyTurn"].map((hook) => rule.given(hook, ["entity"], () => run(hook))),
        rule.given("bang", [], () => run("bang")),
        rule.given("sceneEnds", ["string", "string"], () => run("sceneEnds")),
        rule.given("everyTurn: the dog follows when it is blue", ["entity"], (player) => {
          if (Flags.blue) stepToward(world.require("dog"), roomOf(player));
        }),
        rule.given("jump", ["entity"], () => {
          for (const id of tiles) tx.set(world.require(id), Mark());
        }),
      ],
    });
    return {
      module,
      isLucky: steps.some(({ when }) => when === "lucky"),
      [fc.toStringMethod]: () => JSON.stringify(plan),
    };
  });

const stateOf = ({ engine }: Session): string =>
  engine.transact(() => {
    const { isHappening, times, turns } = scene("storm");
    const places = ["player", "cup", "pen", "dog"].map(placeOf);
    return JSON.stringify([places, { ...Flags }, isScheduled("bang"), times, isHappening && turns]);
  });

/** The endings, and the states from which there is no way to "Up". With `tries`, each turn is tried with other dice. */
function exhaust(module: Module, tries: number): { endings: Set<string>; dead: Set<string>; start: string } {
  const session = createSession({ modules: [module], seed: 1 });
  const dice = Array.from(
    { length: tries },
    (_, seed) => createSession({ modules: [module], seed }).engine.snapshot().random,
  );
  const start = stateOf(session);
  const snapshots = new Map([[start, session.engine.snapshot()]]);
  const endings = new Set<string>();
  const edges: [from: string, to: string][] = [];
  for (const [from, snapshot] of snapshots) {
    for (const [line, random] of LINES.flatMap((line) => dice.map((random) => [line, random] as const))) {
      for (const answer of ["yes", "no"]) {
        session.engine.restore({ ...snapshot, random });
        let { ended, question } = session.play(line);
        const hasAsked = question !== null;
        while (question !== null) ({ ended, question } = session.play(answer));
        const to = ended ?? stateOf(session);
        edges.push([from, to]);
        if (ended !== null) endings.add(ended);
        else if (!snapshots.has(to)) snapshots.set(to, session.engine.snapshot());
        if (!hasAsked) break;
      }
    }
  }
  const alive = new Set(["Up"]);
  for (const state of alive) for (const [from, to] of edges) if (to === state) alive.add(from);
  return { endings, dead: new Set([...snapshots.keys()].filter((state) => !alive.has(state))), start };
}

test("small random games have the endings and the dead ends that plain exhaustive search finds", () => {
  const kinds = new Set<string>();
  fc.assert(
    fc.property(games, ({ module, isLucky }) => {
      const { endings, dead, start } = exhaust(module, isLucky ? 24 : 1);
      const solution = solve({ modules: [module] });
      const verdict = dead.has(start) ? "unwinnable" : "winnable";
      expect(solution).toMatchObject({ gaps: [], isExhaustive: true, verdict });
      expect(new Set(solution.endings.map(({ text }) => text))).toEqual(endings);
      expect(solution.deadEnds.length > 0).toBe(dead.size > 0 && !dead.has(start));
      for (const { commands } of solution.deadEnds) {
        const session = createSession({ modules: [module], seed: 1 });
        const states = [start, ...commands.flatMap((line) => (session.play(line).question ? [] : stateOf(session)))];
        expect(states.slice(-2).map((state) => dead.has(state))).toEqual([false, true]);
      }
      kinds.add(solution.deadEnds.length > 0 ? "trapped" : solution.verdict);
    }),
    { seed: Number(process.env.SEED ?? 2), numRuns: Number(process.env.WORLDS ?? 12), endOnFailure: true },
  );
  expect([...kinds].sort()).toEqual(["trapped", "unwinnable", "winnable"]);
}, 600_000);
