import {
  Attachments,
  areAttached,
  attachedTo,
  Electric,
  Fitting,
  Permanent,
  Plug,
  Rope,
  rope,
  Socket,
  socket,
  Tiable,
} from "rulewright/lib/attachments";
import {
  device,
  door,
  man,
  move,
  On,
  room,
  rule,
  Standard,
  say,
  supporter,
  thing,
  tryTo,
} from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { start } from "../standard/support.ts";

const ROOMS = [
  room("hall", "Hall", { exits: { north: "yard" } }),
  room("yard", "Yard", { exits: { north: "lane" } }),
  room("lane", "Lane"),
];
const post = thing("post", "post", { fixed: true, with: [Tiable()] });
const box = thing("box", "box", { with: [Tiable()] });

function yard(things, rooms = ROOMS) {
  const game = start([...rooms, ...things], {}, [Standard, Attachments]);
  return { ...game, joined: (one, other) => game.inRule((get) => areAttached(get(one), get(other))) };
}

test("a rope has two ends, and ties only to what is tiable", () => {
  const game = yard([rope("rope", "rope"), post, box, thing("peg", "peg", { with: [Tiable()] }), thing("egg", "egg")]);
  expect(game.refused("tie rope to egg")).toBe("You see no way to join them.");
  expect(game.do("tie post to rope")).toBe("You tie the rope to the post.");
  game.do("tie rope to box");
  expect(game.refused("tie rope to peg")).toBe("The rope has no free end.");
  expect(game.do("look")).toContain("a rope (tied to a box and a post)");
  expect(game.refused("untie rope from peg")).toBe("The rope isn't attached to the peg.");
  expect(game.do("untie box")).toBe("You untie the rope from the box.");
  expect([game.joined("post", "rope"), game.joined("rope", "box")]).toEqual([true, false]);
});

test("a tethered thing cannot be carried off, by anyone, and a loose one is dragged", () => {
  const game = yard([rope("rope", "rope", { carriedBy: "player" }), post, box, man("bob", "Bob")]);
  expect(game.do("tie box to post")).toBe("You tie the box to the post with the rope.");
  game.do("drop rope", "take box");
  expect(game.refused("north")).toBe("You can't leave while the rope is tied to the post.");
  game.inRule((get) => move(get("box"), get("bob")));
  expect(game.inRule((get) => tryTo(get("bob"), "go", "north").ok)).toBe(false);
  game.do("untie post");
  game.inRule((get) => tryTo(get("bob"), "go", "north"));
  expect(game.where("rope")).toBe("in yard");
});

test("a long rope reaches so many rooms, and each knot is undone where it is", () => {
  const game = yard([
    thing("rope", "rope", { carriedBy: "player", with: [Rope({ length: 1 }), attachedTo(post)] }),
    post,
  ]);
  game.do("north");
  expect(game.refused("north")).toBe("The rope goes taut, and reaches no further.");
  expect(game.refused("untie rope")).toBe("The rope is fastened to the post, which is out of reach.");
  game.do("drop rope", "south", "untie rope");
  expect(game.joined("rope", "post")).toBe(false);
});

test("a rope tied to a door can be held on either side", () => {
  const rooms = [
    door("gate", "gate", { with: [Tiable()] }),
    room("hall", "Hall", { exits: { north: { to: "yard", via: "gate" } } }),
    ...ROOMS.slice(1),
  ];
  const game = yard([rope("rope", "rope", { carriedBy: "player" })], rooms);
  game.do("tie rope to gate", "north");
  expect(game.refused("north")).toBe("You can't leave while the rope is tied to the gate.");
});

test("a joint parts when a rule takes its ends apart", () => {
  const game = yard([rope("rope", "rope", { with: [attachedTo(post)] }), post]);
  game.inRule((get) => move(get("rope"), get("lane")));
  expect(game.joined("rope", "post")).toBe(false);
});

test("power comes through leads and switches", () => {
  const game = yard([
    socket("outlet", "outlet", { device: true, switchedOn: true }),
    thing("lead", "lead", { with: [Plug({}), Socket({})] }),
    thing("flex", "flex", { with: [Plug({}), Socket({ holes: 2 })] }),
    device("fan", "fan", { with: [Plug({}), Electric()] }),
    thing("phones", "headphones", { with: [Plug({ kind: "jack" })] }),
  ]);
  expect(game.refused("plug headphones into outlet")).toContain("fit the outlet");
  game.do("plug fan into flex", "plug flex into lead");
  expect(game.refused("switch on fan")).toBe("The fan has no power.");
  expect(game.refused("plug fan into outlet")).toBe("The fan is in use already.");
  expect(game.do("plug in lead", "switch on fan", "switch off outlet")).toContain("The fan goes dead.");
  expect(game.do("switch on outlet", "switch on fan", "unplug lead")).toContain("The fan goes dead.");
  expect(game.joined("flex", "lead")).toBe(true);
  expect(game.session.engine.require("fan").has(On)).toBe(false);
});

test("fittings join their own kind, and a permanent joint stays", () => {
  const fitting = (id, kind, ...more) => thing(id, id, { with: [Fitting({ kind }), ...more] });
  const game = yard([fitting("hose", "hose"), fitting("tap", "hose", Permanent()), fitting("lens", "camera")]);
  game.refused("attach lens to tap");
  expect(game.do("connect hose to tap")).toBe("You attach the hose to the tap.");
  expect(game.refused("detach hose")).toBe("The hose won't come away from the tap.");
});

const PARTINGS = ["untie rope", "untie post", "untie rope from post", "untie post from rope"];

test.each(PARTINGS)("%s goes by a rule on the rope, and by one on the other thing", (line) => {
  const tied = (options) => rope("rope", "rope", { with: [attachedTo(post)], ...options });
  const stubborn = thing("post", "post", { with: [Tiable()], instead: { "untie (other)": "Too tight." } });
  for (const things of [
    [tied({ instead: { untie: "Too tight." } }), post],
    [tied(), stubborn],
  ]) {
    const game = yard(things);
    expect([game.text(line), game.joined("rope", "post")]).toEqual(["Too tight.", true]);
  }
  const game = yard([tied({ beforehand: { untie: "Hup." }, after: { untie: "Off it comes." } }), post]);
  expect(game.do(line)).toBe("Hup.\nOff it comes.");
});

test.each(["tie rope to post", "tie post to rope", "tie post with rope", "tie post to box"])(
  "%s goes by a rule on the rope",
  (line) => {
    const game = yard([rope("rope", "rope", { carriedBy: "player", instead: { tie: "Too stiff." } }), post, box]);
    expect([game.text(line), game.joined("rope", "post")]).toEqual(["Too stiff.", false]);
  },
);

describe.each([
  [["untie", "unplug"], true, ["unplug fan", "unplug outlet", "unplug outlet from fan", "detach fan", "detach outlet"]],
  [["tie", "plug"], false, ["plug in fan", "plug fan into outlet", "attach outlet to fan", "put fan in outlet"]],
])("a plug's rules for %j", (verbs, isIn, lines) => {
  const plugged = (options) =>
    yard([
      socket("outlet", "outlet"),
      thing("fan", "fan", { with: [Plug({}), ...(isIn ? [attachedTo("outlet")] : [])], ...options }),
    ]);

  test.each(lines)("hold for %s, and run once", (line) => {
    for (const verb of verbs) {
      const game = plugged({ instead: { [verb]: "Stuck." } });
      expect([game.text(line), game.joined("fan", "outlet")]).toEqual(["Stuck.", isIn]);
      const other = plugged({ beforehand: { [verb]: "Hup." }, after: { [verb]: "Click." } });
      expect(other.do(line).match(/Hup|Click/g)).toEqual(["Hup", "Click"]);
      expect(other.joined("fan", "outlet")).toBe(!isIn);
    }
  });
});

test("a game's after that does not go on takes the place of the library's report", () => {
  const rules = [rule.after("tie: creak", {}, () => say("Creak."))];
  const game = start([...ROOMS, rope("rope", "rope"), post], { rules }, [Standard, Attachments]);
  expect(game.do("tie rope to post")).toBe("Creak.");
});

test("a knot that a rule keeps does not keep the others, which can be undone in the dark", () => {
  const rules = [rule.check("untie: wet", { other: (one) => one.id === "post" }, "Too wet.")];
  const things = [rope("rope", "rope", { carriedBy: "player", with: [attachedTo(post, box)] }), post, box];
  const game = start([room("hall", "Hall", { dark: true }), ...things], { rules }, [Standard, Attachments]);
  expect(game.do("untie rope")).toBe("Too wet.\nYou untie the rope from the box.");
  expect(game.refused("untie rope")).toBe("Too wet.");
});

test("a seat with someone on it is not dragged along", () => {
  const stool = supporter("stool", "stool", { enterable: true, fixed: false, contains: [man("bob", "Bob")] });
  const game = yard([stool, rope("rope", "rope", { carriedBy: "player", with: [attachedTo(stool)] })]);
  expect(game.refused("north")).toBe("You can't leave while the rope is tied to the stool.");
});

test("nothing may start with more joints than it can take", () => {
  const pegs = ["peg", "hook", "nail"].map((id) => thing(id, id));
  const tied = (ends) => yard([thing("rope", "rope", { with: [Rope({ ends }), attachedTo(...pegs)] }), ...pegs]);
  expect(() => tied(2)).toThrow(/"rope" is attached to too many things: .*"hook".* more ends/);
  expect(tied(3).joined("rope", "nail")).toBe(true);
  const plugs = ["fan", "lamp"].map((id) => thing(id, id, { with: [Plug({}), attachedTo("outlet")] }));
  expect(() => yard([socket("outlet", "outlet"), ...plugs])).toThrow(/"outlet" is attached to too many.* more holes/);
});

test("an author's slips are load errors", () => {
  expect(() => yard([rope("rope", "rope", { with: [attachedTo("psot")] }), post])).toThrow(
    /"psot", which does not exist.*"post"/,
  );
  expect(() => yard([rope("rope", "rope", { in: "lane", with: [attachedTo(post)] }), post])).toThrow("too far away");
  expect(() => yard([thing("rope", "rope", { with: [Rope({ lenght: 2 })] })])).toThrow("lenght");
});

test("two things are tied with a rope that lies by, but not with another's", () => {
  const loose = yard([rope("rope", "rope"), post, box]);
  expect(loose.do("tie box to post")).toBe("You tie the box to the post with the rope.");
  const held = yard([rope("rope", "rope", { carriedBy: "bob" }), man("bob", "Bob"), post, box]);
  expect(held.refused("tie box to post")).toBe("You see no way to join them.");
});

test("what has a plug or a socket answers to that word, and a plug can be taken from its socket", () => {
  const game = yard([socket("outlet", "outlet"), device("pump", "pump", { with: [Plug({})] })]);
  expect(game.do("put plug in socket")).toBe("You plug the pump into the outlet.");
  expect(game.do("remove pump from outlet")).toBe("You unplug the pump from the outlet.");
});
