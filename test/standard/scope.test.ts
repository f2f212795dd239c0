import fc from "fast-check";
import {
  backdrop,
  call,
  container,
  door,
  encloses,
  inScope,
  man,
  move,
  Person,
  room,
  rule,
  supporter,
  thing,
  world,
  you,
} from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { start } from "./support.ts";

const rarely = fc.nat(4).map((roll) => roll === 0);
const part = fc.record({
  kind: fc.constantFrom("thing", "container", "container", "supporter", "man"),
  holder: fc.nat(),
  how: fc.constantFrom("inside", "inside", "inside", "partOf", "under", "behind"),
  closed: fc.boolean(),
  transparent: rarely,
  concealed: rarely,
  lit: rarely,
});

const KINDS = { thing, container, supporter, man };
const INSIDE = { container: "in", supporter: "on", man: "carriedBy", thing: "partOf" };

/** Each part is in a room, carried by the player, or held by a door, a backdrop or an earlier part. */
function declare(parts) {
  const roots = [{ in: "hall" }, { in: "yard" }, { carriedBy: "player" }, { partOf: "gate" }, { partOf: "sky" }];
  return parts.map(({ kind, holder, how, closed, transparent, concealed, lit }, at) => {
    const pick = (holder % (roots.length + at)) - roots.length;
    const place = pick < 0 ? roots.at(pick) : { [how === "inside" ? INSIDE[parts[pick].kind] : how]: `t${pick}` };
    const lid = kind === "container" ? { openable: true, open: !closed, transparent } : {};
    return KINDS[kind](`t${at}`, `t${at}`, { ...place, ...lid, concealed, lit });
  });
}

const EXTRAS = {
  nothing: [],
  "a view elsewhere": [rule.given("alsoInView", {}, () => [world.require("t0")])],
  "a rule that hides": [rule.given("isHidden", { thing: (one) => one.id === "t1" }, true)],
  "a rule for scope": [rule.given("scope", {}, (actor) => [actor, world.require("t0")])],
};

test.each(Object.keys(EXTRAS))(
  "inScope agrees with scope, for everyone and everything, with %s added",
  { tags: ["long"] },
  (extra) => {
    const layouts = fc.record({
      parts: fc.array(part, { minLength: 2, maxLength: 10 }),
      dark: fc.boolean(),
      isSecret: rarely,
      seat: fc.nat(),
    });
    const agrees = ({ parts, dark, isSecret, seat }) => {
      const map = [
        room("hall", "Hall", { dark, exits: { north: { to: "yard", via: "gate" } } }),
        room("yard", "Yard"),
        door("gate", "gate", { concealed: isSecret }),
        backdrop("sky", "sky", { seenFrom: ["hall"] }),
      ];
      const ids = ["player", "hall", "yard", "gate", "sky", ...parts.map((_, at) => `t${at}`)];
      start([...map, ...declare(parts)], { rules: EXTRAS[extra] }).inRule((get) => {
        const all = ids.map(get);
        const seats = all.filter((one, at) => /container|supporter/.test(parts[at - 5]?.kind) && !encloses(you(), one));
        if (seat % 3 > 0 && seats.length > 0) move(you(), seats[seat % seats.length]);
        for (const actor of all.filter((one) => one.has(Person))) {
          const scope = call("scope", actor);
          expect(all.filter((one) => inScope(actor, one)).map(String)).toEqual(
            all.filter((one) => scope.includes(one)).map(String),
          );
        }
      });
    };
    fc.assert(fc.property(layouts, agrees), { seed: 1, numRuns: Number(process.env.RUNS ?? 25) });
  },
);
