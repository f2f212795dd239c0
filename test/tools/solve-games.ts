// Small games, each with one thing in it that could mislead a solver.
import {
  anything,
  ask,
  component,
  type Entity,
  equals,
  fact,
  is,
  type ModuleDefinition,
  next,
  pass,
  type RuleDefinition,
  random,
  refuse,
  rule,
  say,
  tx,
  world,
} from "rulewright";
import {
  clock,
  confirm,
  door,
  endStory,
  holderOf,
  player,
  room,
  roomOf,
  Standard,
  scenery,
  schedule,
  thing,
  timesDone,
  Visited,
} from "rulewright/lib/standard";
import { z } from "zod";

const the = (id: string): Entity => world.require(id);
const win = (): void => endStory("Victory", { won: true });
const lose = (): void => endStory("Defeat", { won: false });

export const winWhen = (holds: () => boolean): RuleDefinition =>
  rule.given("everyTurn: winning", ["entity"], () => void (holds() && win()));
export const isIn = (id: string, place: string): boolean => roomOf(the(id))?.id === place;
const winIn = (place: string): RuleDefinition => winWhen(() => isIn("player", place));
const on = (verb: string, id: string, body: (actor: Entity) => unknown): RuleDefinition =>
  rule.given(`${verb}: ${id}`, ["entity", is(id)], body);

export const game = (definition: ModuleDefinition): ModuleDefinition => ({
  name: "game",
  requires: [Standard],
  ...definition,
});
const cell = (...ids: string[]) => room("cell", "Cell", { contains: ids.map((id) => scenery(id, id)) });

export const keyAndDoor = ({ edible = false, key = "key" } = {}): ModuleDefinition =>
  game({
    world: [
      room("hall", "Hall", { exits: { north: { to: "garden", via: "gate" }, east: "shed" } }),
      room("shed", "Shed", { contains: [thing("key", "key", { edible })] }),
      room("garden", "Garden"),
      room("nowhere", "Nowhere", { contains: [thing("spare", "spare")] }),
      door("gate", "gate", { locked: true, key }),
    ],
    rules: [winIn("garden")],
  });

export const oneWayDrop = game({
  world: [
    room("ledge", "Ledge", { exits: { down: { to: "pit", oneWay: true } }, contains: [thing("idol", "idol")] }),
    room("pit", "Pit"),
  ],
  rules: [winWhen(() => holderOf(the("idol"))?.id === "pit")],
});

export const carryingLimit = game({
  world: [
    room("bank", "Bank", { exits: { east: "farm" }, contains: [thing("goat", "goat"), thing("hay", "hay")] }),
    room("farm", "Farm"),
    player({ capacity: 1 }),
  ],
  rules: [winWhen(() => isIn("goat", "farm") && isIn("hay", "farm"))],
});

export const dial = (combination: string, clue: string): ModuleDefinition =>
  game({
    world: [room("cell", "Cell", { contains: [scenery("dial", "dial", { description: clue })] })],
    rules: [
      rule.given("setTo: dial", ["entity", is("dial"), "string"], (_, __, to) => (to === combination ? win() : pass)),
    ],
  });

/** The coins must leave the vault by the second turn, so both must be taken at once. */
export const timed = game({
  world: [
    room("vault", "Vault", { exits: { up: "street" }, contains: [thing("ruby", "ruby"), thing("pearl", "pearl")] }),
    room("street", "Street"),
  ],
  rules: [
    rule.given("begin: the fuse", ["entity"], () => schedule(1, "explode")),
    rule.given("explode", [], lose),
    winWhen(() => isIn("ruby", "street") && isIn("pearl", "street")),
  ],
});

const Count = component("count", z.object({ strokes: z.int() }));

export const pump = (opens: (strokes: number) => boolean): ModuleDefinition =>
  game({
    components: [Count],
    world: [
      room("cell", "Cell", {
        contains: [scenery("pump", "pump", { with: [Count({ strokes: 0 })] }), scenery("tap", "tap")],
      }),
    ],
    rules: [
      on("push", "pump", () => tx.update(the("pump"), Count, (count) => count.strokes++)),
      on("turn", "tap", () => (opens(the("pump").get(Count).strokes) ? win() : pass)),
    ],
  });

/** Neither wheel does anything until the other is right too. */
export const wheels = game({
  components: [Count],
  world: [
    room("cell", "Cell", { contains: ["red", "blue"].map((id) => scenery(id, id, { with: [Count({ strokes: 0 })] })) }),
  ],
  rules: [
    rule.given("turn: a wheel", ["entity", Count], (_, wheel: Entity) =>
      tx.set(wheel, Count({ strokes: Math.min(5, wheel.get(Count).strokes + 1) })),
    ),
    rule.given("pray: the right setting", ["entity"], () =>
      the("red").get(Count).strokes === 4 && the("blue").get(Count).strokes === 4 ? win() : pass,
    ),
  ],
});

export const tallied = game({
  counted: ["rub"],
  world: [cell("lamp")],
  rules: [winWhen(() => timesDone("rub", the("lamp")) === 7)],
});

const Knocked = fact("knocked");
export const factual = game({
  world: [cell("wall")],
  rules: [on("push", "wall", () => tx.record(Knocked())), winWhen(() => world.facts(Knocked).length === 3)],
});

export const punctual = game({
  world: [cell("bell")],
  rules: [on("push", "bell", () => (clock().turns === 6 ? win() : pass))],
});

export const patient = game({
  world: [cell()],
  scenes: { night: { lasts: { turns: 5 } } },
  rules: [rule.given("sceneEnds: dawn", [equals("night"), anything], win)],
});

export const tour = game({
  world: [
    room("hall", "Hall", { exits: { east: "wing", west: "annex" } }),
    room("wing", "Wing"),
    room("annex", "Annex"),
  ],
  rules: [
    rule.given("pray: after the tour", ["entity"], () =>
      the("wing").has(Visited) && the("annex").has(Visited) ? win() : pass,
    ),
  ],
});

export const gamble = game({
  world: [cell("wheel")],
  rules: [on("turn", "wheel", () => (random.int(1, 30) === 1 ? win() : refuse("No luck.")))],
});

export const birdsong = game({
  requires: [{ ...keyAndDoor({ edible: true }), name: "base" }],
  rules: [rule.given("everyTurn: a bird", ["entity"], () => void (random.int(1, 3) === 1 && say("A bird sings.")))],
});

export const asking = game({
  world: [cell("button")],
  rules: [on("push", "button", (actor) => (confirm(actor, "Sure?") && !confirm(actor, "Afraid?") ? win() : lose()))],
});

export const riddle = (answer: string): ModuleDefinition =>
  game({
    world: [cell("sphinx")],
    rules: [on("touch", "sphinx", (actor) => (ask(actor, "Well?") === answer ? win() : pass))],
  });

export const unspoken = game({
  world: [cell("lever", "knob")],
  rules: [on("pull", "lever", () => endStory("You have died")), on("pull", "knob", () => endStory("You have won"))],
});

export const broken = game({
  world: [cell("lever")],
  rules: [
    rule.after("examine: a slip", ["entity", is("lever")], () => (the("missing") ? next() : pass)),
    on("pull", "lever", win),
  ],
});

export default keyAndDoor({ edible: true });
