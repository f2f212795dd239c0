// Worlds that are each stretched in one direction, for the wide benchmark.
import { component, rule, tx } from "rulewright";
import { container, copies, holderOf, room, Standard, thing } from "rulewright/lib/standard";
import { endStory } from "rulewright/story";
import { namesFor } from "./names.js";

const range = (length) => Array.from({ length }, (_, at) => at);

const game = (contains, more = {}) => ({
  name: "extreme",
  requires: [Standard],
  story: { title: "Extreme" },
  world: [room("hall", "Hall", { exits: { east: "yard" }, contains }), room("yard", "Yard")],
  ...more,
});

/** Things that each have a name of their own, and a box. */
export const heap = (size) =>
  game([container("box", "box"), ...namesFor(size).map((name, at) => thing(`thing-${at}`, name))]);

export const hoard = (size) => game([container("box", "box"), ...copies(size, thing("coin", "coin"))]);

/** A pearl in the innermost of so many open boxes. */
export function nest(depth) {
  const box = (at) => container(`box-${at}`, `box ${at}`, { in: at === 0 ? "hall" : `box-${at - 1}` });
  const { world, ...rest } = game([]);
  return { ...rest, world: [...world, ...range(depth).map(box), thing("pearl", "pearl", { in: `box-${depth - 1}` })] };
}

const MARKS = range(14).map((bit) => component(`mark${bit}`));

/** No two things have the same components, and each mark has a rule. */
export function motley(size) {
  const marks = (at) => MARKS.filter((_, bit) => (at >> bit) & 1).map((mark) => mark());
  return game(
    namesFor(size).map((name, at) => thing(`thing-${at}`, name, { with: marks(at) })),
    {
      components: MARKS,
      rules: MARKS.map((mark) => rule.given(`details: ${mark.name}`, [mark, "entity"], () => "It is marked.")),
    },
  );
}

/** Each library has a component, a verb, and a say in taking, and requires the one before. */
export function libraries(size) {
  let previous = Standard;
  for (const at of range(size)) {
    const Charm = component(`charm${at}`);
    previous = {
      name: `library-${at}`,
      requires: [previous],
      components: [Charm],
      grammar: { [`charm${at}`]: `charm${at} [thing]` },
      rules: [
        rule.given(`charm${at}`, ["entity", "entity"], (_, target) => tx.set(target, Charm())),
        rule.check("take", ["entity", Charm], () => false),
      ],
    };
  }
  return game([thing("pearl", "pearl")], { requires: [previous] });
}

/** Rooms in a line, and a win in the last. */
export function trail(rooms) {
  const place = (at) => room(`room-${at}`, `Room ${at}`, { exits: at + 1 < rooms ? { east: `room-${at + 1}` } : {} });
  const arrive = rule.given("everyTurn", ["entity"], (player) => {
    if (holderOf(player).id === `room-${rooms - 1}`) endStory("You have arrived", { won: true });
  });
  return game([], { world: range(rooms).map(place), rules: [arrive] });
}
