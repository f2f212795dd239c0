import { relation, tx, world } from "rulewright";
import { About, Footnotes, FullScore, Tutorial } from "rulewright/lib/aids";
import { Attachments, attachedTo, Electric, Plug, rope, Socket, socket, Tiable } from "rulewright/lib/attachments";
import { Bulk, BulkAndWeight, Limits, Weight } from "rulewright/lib/bulk";
import { Characters, character } from "rulewright/lib/characters";
import { Fire, Flammable, match } from "rulewright/lib/fire";
import { Hints } from "rulewright/lib/hints";
import { holding, Liquids, Spring } from "rulewright/lib/liquids";
import { chair, High, Postures } from "rulewright/lib/postures";
import { overlooks, Senses, Smell, Sound } from "rulewright/lib/senses";
import {
  container,
  device,
  door,
  endStory,
  having,
  man,
  player,
  room,
  rule,
  Standard,
  thing,
  within,
  you,
} from "rulewright/lib/standard";
import { replay } from "rulewright/story";
import { solve } from "rulewright/tools";
import { expect, test } from "vitest";
import { z } from "zod";

const win = rule.given("everyTurn: in the vault", { player: within("vault") }, () => endStory("In", { won: true }));

test("a win that depends on a timetable is found, and so is missing the moment", () => {
  const gate = door("gate", "gate", { locked: true, key: "key" });
  const key = thing("key", "key", { carriedBy: "guard" });
  const game = {
    requires: [Standard, Characters],
    world: [
      room("hall", "Hall", { exits: { east: { to: "vault", via: gate } }, contains: [man("guard", "guard")] }),
      room("vault", "Vault"),
      gate,
      key,
    ],
    characters: [
      character("guard", {
        timetable: {
          "9:04 am": { does: ["unlock", gate, key] },
          "9:06 am": [{ does: ["lock", gate, key] }],
        },
      }),
    ],
    rules: [win],
  };
  const solution = solve({ modules: [game], seed: 1 });
  expect(solution).toMatchObject({ verdict: "winnable", isExhaustive: true, gaps: [] });
  expect(solution.deadEnds.length).toBeGreaterThan(0);
  const { commands } = solution.endings[0];
  expect(commands.join()).toMatch(/^wait/);
  expect(replay({ modules: [game], seed: 1 }, commands).at(-1)?.ended).toBe("In");
});

test("a character who may need a key does not make a search try every set of things that they hold", () => {
  const coins = Array.from({ length: 14 }, (_, at) => thing(`coin-${at}`, `coin ${at}`));
  const game = {
    requires: [Standard, Characters],
    world: [
      room("hall", "Hall", {
        exits: { east: { to: "vault", via: "gate" } },
        contains: [man("guard", "guard"), thing("key", "key"), ...coins],
      }),
      room("vault", "Vault"),
      door("gate", "gate", { locked: true, key: "key" }),
    ],
    characters: [character("guard", { home: "vault", accepts: true })],
    rules: [win],
  };
  const solution = solve({ modules: [game], seed: 1, seconds: 90 });
  expect(solution).toMatchObject({ verdict: "winnable", isExhaustive: true });
});

test("hints and the player's aids add no states, and are in no walkthrough", () => {
  const cup = thing("cup", "cup", { in: "hall", description: "Tin." });
  const plain = {
    requires: [Standard],
    world: [room("hall", "Hall", { exits: { east: "vault" } }), room("vault", "Vault"), cup],
    rules: [win],
  };
  const helped = {
    ...plain,
    requires: [Standard, Hints, About, Footnotes, FullScore, Tutorial],
    world: [...plain.world.slice(0, 2), thing("cup", "cup", { in: "hall", description: "Tin.{footnote.tin}" })],
    footnotes: { tin: "Mostly." },
    puzzles: { cup: { question: "Cup?", solved: having("cup"), clues: ["Here.", "Take it."] } },
  };
  const [without, withAids] = [plain, helped].map((game) => solve({ modules: [game], seed: 1 }));
  expect(withAids).toMatchObject({ isExhaustive: true, gaps: [], states: without.states, endings: without.endings });
  expect(without.states).toBeGreaterThan(1);
});

const hall = (...contains) => room("hall", "Hall", { exits: { east: "yard" }, contains });
const yard = (...contains) => room("yard", "Yard", { contains });
const winning = (verb) => ({ after: { [verb]: () => endStory("Won", { won: true }) } });
const ring = thing("ring", "ring", { fixed: true, with: [Tiable()] });
const gem = thing("gem", "gem", winning("take"));

const TINY_GAMES = {
  ropes: {
    requires: [Postures, Attachments],
    world: [
      hall(
        chair("chair", "chair", { with: [Tiable()] }),
        ring,
        rope("rope", "rope", { with: [attachedTo("chair", ring)] }),
      ),
      yard(thing("gem", "gem", { with: [High()], ...winning("take") })),
    ],
  },
  power: {
    requires: [Attachments],
    world: [
      hall(
        socket("dud", "dud", { with: [Socket({})] }),
        device("fan", "fan", { with: [Plug({}), Electric(), attachedTo("dud")], ...winning("switchOn") }),
      ),
      yard(socket("outlet", "outlet")),
    ],
  },
  liquids: {
    requires: [Liquids],
    liquids: { rum: {}, grog: { mixedFrom: [["rum", "water"]] } },
    world: [
      hall(thing("flask", "flask", { with: holding(1, "rum") }), thing("mug", "mug", { with: holding(2) })),
      yard(thing("butt", "butt", { fixed: true, with: [Spring("water")] })),
    ],
    rules: [rule.given("swallow: grog wins", { liquid: "grog" }, () => endStory("Won", { won: true }))],
  },
  fire: {
    requires: [Fire],
    world: [
      hall(match("match", "match"), thing("paper", "paper", { with: [Flammable({ turns: 2 })] })),
      room("yard", "Yard", { dark: true, contains: [gem] }),
    ],
  },
  bulk: {
    requires: [BulkAndWeight],
    world: [
      player({ with: [Limits({ weight: 10 })], contains: [thing("slab", "slab", { with: [Weight(9)] })] }),
      hall(container("tin", "tin", { with: [Limits({ bulk: 2 })] })),
      yard(thing("gem", "gem", { with: [Bulk(5), Weight(3)], ...winning("take") })),
    ],
  },
  senses: {
    requires: [Senses],
    world: [
      hall(thing("window", "window", { fixed: true, with: [overlooks("yard")] })),
      yard(
        gem,
        device("radio", "radio", { with: [Sound({ of: "jazz", carries: 1 }), Smell({ of: "dust", carries: 1 })] }),
      ),
    ],
  },
  followers: {
    requires: [Characters],
    world: [hall(man("bob", "Bob"), thing("cup", "cup")), yard(gem)],
    characters: [character("bob", { follows: you })],
  },
};

function solveTiny(name) {
  const game = TINY_GAMES[name];
  return solve({ modules: [{ ...game, requires: [Standard, ...game.requires] }], seed: 1, seconds: 60 });
}

test.each(Object.keys(TINY_GAMES))("a tiny game with %s is proved", (name) => {
  expect(solveTiny(name)).toMatchObject({ verdict: "winnable", isExhaustive: true, gaps: [] });
});

test("a relation that points at one thing, and later at several, is followed", () => {
  const Aim = relation("aim", z.object({ to: z.union([z.string(), z.array(z.string())]) }));
  const aim = (to) => () => void tx.set(world.require("bow"), Aim({ to }));
  const isAimedAt = (id) => world.related(Aim, world.require(id)).length > 0;
  const game = {
    requires: [Standard],
    components: [Aim],
    world: [room("hall", "Hall"), thing("bow", "bow"), thing("elm", "elm"), thing("oak", "oak")],
    rules: [
      rule.given("jump", {}, aim("elm")),
      rule.given("sing", { when: () => isAimedAt("elm") }, aim(["elm", "oak"])),
      rule.given("sleep", { when: () => isAimedAt("oak") }, () => endStory("Won", { won: true })),
    ],
  };
  expect(solve({ modules: [game], seed: 1 })).toMatchObject({ isExhaustive: true, gaps: [], deadEnds: [] });
});

test("a walkthrough unties a rope, and does not unplug it", () => {
  const commands = solveTiny("ropes").endings[0].commands.join();
  expect(commands).toMatch(/untie/);
  expect(commands).not.toMatch(/plug/);
});
