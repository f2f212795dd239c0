import {
  ask,
  command,
  component,
  fact,
  Observer,
  pass,
  random,
  refuse,
  relation,
  rule,
  say,
  tx,
  world,
} from "rulewright";
import { System } from "rulewright/lib/standard";
import { cheat, endStory, notify, option } from "rulewright/story";
import { z } from "zod";

export const At = component("at", z.int());
export const Piece = component("piece", z.object({ name: z.string(), owner: z.string() }));
export const Masked = component("masked");
export const Lantern = component("lantern");
export const Gold = component("gold", z.int());
export const Aboard = relation("aboard", z.object({ to: z.string() }));
export const Cheered = fact("cheered");

const other = (seat) => world.require(seat.id === "red" ? "blue" : "red");
const isNear = (seat, at) => Math.abs(at - seat.get(At)) <= option<number>("range");
const named = (name) => world.query(Piece).find((piece) => piece.get(Piece).name === name);
const Name = z.object({ name: z.string() });

const order = (key, schema, work) => command(key, schema).mutate((_, params, { actor }) => void work(params, actor));
const onPiece = (key, schema, work) =>
  order(key, schema, (params, actor) => named(params.name) && work(named(params.name), params, actor));
const toggle = (thing, Tag) => (thing.has(Tag) ? tx.remove(thing, Tag) : tx.set(thing, Tag()));
const verb = (name, work) => rule.given(name, ["entity"], work);

/** Two seats on a fogged line. Its view rules read the world in every way that a rule can. */
export const Fog = {
  name: "fog",
  requires: [System],
  story: { title: "Fog", seats: ["red", "blue"] },
  components: [At, Piece, Masked, Lantern, Gold, Aboard],
  facts: [Cheered],
  options: { range: z.int().min(0).default(1) },
  cheats: {
    GrantGold: cheat(z.object({ amount: z.int() }), ({ amount }, seat) => {
      tx.set(seat, Gold(seat.get(Gold) + amount));
      return amount > 99 ? refuse("Too greedy.") : undefined;
    }),
  },
  grammar: Object.fromEntries(["dig", "haggle", "spin", "crash", "win", "roll"].map((word) => [word, word])),
  commands: [
    order("WALK", z.object({ to: z.int() }), ({ to }, actor) => tx.set(actor, At(to))),
    order("PLACE", Name.extend({ at: z.int(), copies: z.int().default(1) }), ({ name, at, copies }, actor) => {
      for (let made = 0; made < copies; made++) tx.spawn(At(at), Piece({ name, owner: actor.id }));
    }),
    onPiece("PUSH", Name.extend({ to: z.int() }), (piece, { to }) => tx.set(piece, At(to))),
    onPiece("MASK", Name, (piece) => toggle(piece, Masked)),
    onPiece("LIGHT", Name, (piece) => toggle(piece, Lantern)),
    onPiece("BOARD", Name, (piece, _, actor) => tx.set(piece, Aboard({ to: actor.id }))),
    onPiece("SINK", Name, (piece) => tx.destroy(piece)),
    order("CHEER", z.object({}), () => tx.record(Cheered())),
  ],
  rules: [
    rule.given("build", [], () => {
      tx.spawn("red", Observer(), At(0), Gold(0));
      tx.spawn("blue", At(9), Gold(0));
    }),
    rule.given("status", ["entity"], (seat) => ({ left: `At ${seat.get(At)}`, right: `${seat.get(Gold)} gold` })),
    rule.given("visibleTo: near", ["entity"], (seat) => world.query(Piece, (piece) => isNear(seat, piece.get(At)))),
    rule.given("visibleTo: lit", ["entity"], () => world.query(Lantern)),
    rule.given("visibleTo: cargo and self", ["entity"], (seat) => [seat, ...world.related(Aboard, seat)]),
    rule.given("appearance: self", [Gold, "entity"], (self) => ({
      gold: self.get(Gold),
      cheers: world.facts(Cheered).length,
    })),
    rule.given("appearance: piece", [Piece, "entity"], (piece) => ({ name: piece.get(Piece).name, at: piece.get(At) })),
    rule.given("appearance: masked", [Masked, "entity"], (piece, seat) =>
      piece.get(Piece).owner === seat.id ? pass : { name: "unknown", at: piece.get(At) },
    ),
    rule.given("remembered", [Piece, "entity", "object"], (_, __, last) => ({ ...last, isOld: true })),
    rule.given("forgets", ["entity", "object"], (seat, memory) => isNear(seat, memory.at)),
    verb("dig", (seat) => {
      tx.set(seat, Gold(seat.get(Gold) + 1));
      say("You dig.");
    }),
    verb("roll", () => say(`You roll ${random.int(1, 1e6)}.`)),
    verb("haggle", (seat) => {
      for (const price of [1, 2, 3]) {
        tx.set(other(seat), Gold(other(seat).get(Gold) + 1));
        notify(other(seat), `You were offered ${price}.`);
        if (ask(other(seat), `Take ${price}?`, ["accept", "decline"]) === "accept") return say(`Agreed at ${price}.`);
        if (ask(seat, "Go on?", ["yes", "no"]) === "no") break;
      }
      return refuse("No deal.");
    }),
    verb("spin", (seat) => {
      tx.set(seat, Gold(1000));
      for (;;);
    }),
    verb("crash", (seat) => {
      throw new Error(`It broke on ${world.query(Piece).map((piece) => piece.get(Piece).name)} for ${seat.id}.`);
    }),
    verb("win", () => endStory("It is over")),
  ],
};
