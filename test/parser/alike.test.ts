import { tx, world } from "rulewright";
import { container, createSession, door, man, player, room, Standard, supporter, thing } from "rulewright/lib/standard";
import { Property, Witnesses } from "rulewright/lib/witnesses";
import { describe, expect, test } from "vitest";
import { play, shed, table, understood } from "./support.ts";

const mine = { carriedBy: "player" };
const both = (name, options, kind = thing) => [
  kind(`far-${name}`, name, options),
  kind(`my-${name}`, name, { ...options, ...mine }),
];

function among(things, additions = {}) {
  const [carried, loose] = [true, false].map((isMine) => things.filter(({ id }) => id.startsWith("my-") === isMine));
  const world = [room("shed", "Shed", { contains: loose }), player(), ...carried];
  return createSession({ modules: [{ requires: [Standard], world, ...additions }], seed: 1 });
}

describe("of two things with one name, a verb takes the one that suits it", () =>
  table(
    `
    eat bun => eat my-bun
    drink bun => drink my-bun
    x bun => examine my-bun
    drop bun => drop my-bun
    take bun => take far-bun
    buy bun => buy far-bun
    eat => eat my-bun
    eat a bun => eat my-bun
    juggle bun => juggle my-bun
    wear hat => wear my-hat
    wear hat | doff hat => doff my-hat
    put bun in bag => insert my-bun my-bag
    throw bun at hat => throwAt my-bun far-hat
    sit on stool => enter far-stool
    put bun in bag | eat bun => eat my-bun
    ask bob for bun => askFor bob bobs-bun
    x coin => examine free-coin`,
    () =>
      among(
        [
          man("bob", "Bob", { contains: [thing("bobs-bun", "bun", { edible: true })] }),
          container("case", "case", { openable: true, transparent: true, contains: [thing("shut-coin", "coin")] }),
          thing("free-coin", "coin"),
          ...both("bun", { edible: true }),
          ...both("hat", { wearable: true }),
          ...both("bag", {}, container),
          ...both("stool", { enterable: true, fixed: false }, supporter),
        ],
        { grammar: { juggle: "juggle [thing]" } },
      ),
  ));

test("what is nobody's is taken before another's property", () => {
  const session = shed([thing("sold", "jar"), thing("spare", "jar")], { requires: [Standard, Witnesses] });
  session.engine.transact(() => tx.set(world.require("sold"), Property({ to: "bob" })));
  expect(["buy jar", "x jar", "take jar", "take jar"].map((line) => understood(session.play(line)))).toEqual([
    "buy sold",
    "examine spare",
    "take spare",
    "take sold",
  ]);
});

describe("where they look different and either would do, it asks", () => {
  const lamp = { device: true, lamp: true };
  const lamps = () =>
    shed([
      thing("lit", "lamp", { ...lamp, switchedOn: true }),
      thing("dark", "lamp", lamp),
      thing("spare", "lamp", lamp),
    ]);

  test("by what a list would say of them", () => {
    expect(lamps().play("take lamp").question).toBe("Which do you mean, the lamp (lit) or the lamp?");
  });

  table(
    `
    take lamp | lit => take lit
    take lamp | the lit one => take lit
    take lamp | the lamp (lit) => take lit
    take lamp | the lamp => take dark
    take lamp | second => take dark
    take lamp | all => take lit; take dark; take spare
    take a lamp => take lit
    switch off lamp => switchOff lit`,
    lamps,
  );

  test("and a list of actions has a line that does not ask", () => {
    const session = lamps();
    const [{ line }] = session.legalActions({ type: "take" });
    expect([line, understood(session.play(line))]).toEqual(["take a lamp", "take lit"]);
  });

  test("and of doors, by the way that each leads", () => {
    const exits = { north: { to: "attic", via: "oak" }, south: { to: "yard", via: "elm" } };
    const world = [room("hall", "Hall", { exits }), room("attic", "Attic"), room("yard", "Yard")];
    const doors = [door("oak", "door"), door("elm", "door")];
    const session = createSession({ modules: [{ requires: [Standard], world: [...world, ...doors] }], seed: 1 });
    expect(session.play("open door").question).toBe("Which do you mean, the door (north) or the door (south)?");
    expect(understood(session.play("south"))).toBe("open elm");
    expect(understood(play(session, "open door"))).toBe("open oak");
  });
});
