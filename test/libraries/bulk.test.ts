import { Bulk, BulkAndWeight, Limits, Soft, Weight } from "rulewright/lib/bulk";
import { container, door, move, player, room, Standard, supporter, thing } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const item = (id, bulk, weight, options = {}) => thing(id, id, { with: [Bulk(bulk), Weight(weight)], ...options });
const store = (things, limits = {}) =>
  start(
    [room("hall", "Hall"), player({ with: [Weight(10), Limits(limits)] }), ...things].filter(
      (_one, at) => at > 0 || !things.some(({ id }) => id === "hall"),
    ),
    {},
    [Standard, BulkAndWeight],
  );

test("a person's limits count what is in their bags, and what is worn takes up no room", () => {
  const things = [
    item("anvil", 1, 9),
    item("brick", 1, 3),
    item("tile", 1, 3),
    item("coat", 3, 0, { wearable: true }),
    container("bag", "bag", { carriedBy: "player" }),
  ];
  const game = store(things, { weight: 5, bulk: 3 });
  expect(game.refused("take anvil")).toBe("The anvil is too heavy for you to lift.");
  game.do("wear coat", "take brick");
  expect(game.refused("take off coat")).toBe("You have too much in your arms to manage the coat as well.");
  game.do("put brick in bag", "take off coat", "drop coat");
  expect(game.refused("take tile")).toBe("You can't carry that much more weight.");
});

test("a soft bag swells against what holds it, and a neck lets in only what is small", () => {
  const sack = container("sack", "sack", { with: [Soft(), Limits({ largest: 2 })] });
  const game = store([
    container("tin", "tin", { with: [Limits({ bulk: 3 })], contains: [sack] }),
    item("egg", 2, 0),
    item("bun", 2, 0),
    item("loaf", 3, 0),
  ]);
  expect(game.refused("put loaf in sack")).toBe("The loaf is too big for the sack.");
  game.do("put egg in sack");
  expect(game.refused("put bun in sack")).toBe("There is not enough room left in the tin for the bun.");
});

test("furniture bears a person with all that they carry", () => {
  const game = store([
    supporter("stool", "stool", { enterable: true, with: [Limits({ weight: 11 })] }),
    item("brick", 1, 3, { carriedBy: "player" }),
  ]);
  expect(game.refused("get on stool")).toBe("The stool won't take the weight.");
  game.do("drop brick", "get on stool");
  expect(game.refused("take brick")).toBe("The stool won't take the weight.");
});

test("a door is too narrow for some things", () => {
  const rooms = [
    door("hatch", "hatch", { with: [Limits({ largest: 2 })] }),
    room("hall", "Hall", { exits: { up: { to: "loft", via: "hatch" } } }),
    room("loft", "Loft"),
  ];
  const game = store([...rooms, item("ladder", 5, 0, { carriedBy: "player" })]);
  expect(game.refused("up")).toBe("The ladder won't fit through the hatch.");
  game.do("drop ladder", "up");
});

test("one whom a rule has overloaded can still shift things about, and shed them", () => {
  const game = store([item("anvil", 1, 9), container("bag", "bag", { carriedBy: "player" })], { weight: 5 });
  game.inRule((get) => move(get("anvil"), get("player")));
  game.do("put anvil in bag", "drop anvil");
});

test("starting over a limit is a load error", () => {
  expect(() => store([item("anvil", 1, 9, { carriedBy: "player" })], { weight: 5 })).toThrow(
    '"player" starts with 9, over its "weight" limit of 5.',
  );
});
