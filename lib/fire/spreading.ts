// What a fire does by itself, and what the world does to it.

import {
  Closed,
  contentsOf,
  type Entity,
  exists,
  type Fact,
  given,
  holderOf,
  howHeld,
  moveBeside,
  on,
  Person,
  priority,
  Room,
  roomOf,
  ruleset,
  Standard,
  say,
  stack,
  tryTo,
  tx,
  world,
  worldTurn,
} from "rulewright/lib/standard";
import {
  Dead,
  type Emission,
  Exposed,
  expose,
  isOnStage,
  isRaining,
  Physics,
  Roofless,
  type Sense,
  Skies,
  Substances,
  shutAround,
} from "rulewright/lib/vocabulary";
import { Burning, burnOut, Damp, Flammable, ignite, isWild, putOut, says, Vented } from "./flames.ts";

const TURNS_TO_DRY = 10;
/** What a dose of fuel gives to a thing that has less. */
const TURNS_OF_FUEL = 10;
const CARRIES: Readonly<Record<Sense, number>> = { sight: 1, sound: 1, smell: 2 };

type Exposure = Fact<{ thing: string; stimulus: string }>;

/** A thing, and all in, on or with it that is not shut away. */
const withExposedContents = (thing: Entity): Entity[] => [
  thing,
  ...contentsOf(thing, "on", "part", "carried", "worn", ...(thing.has(Closed) ? [] : (["in"] as const))).flatMap(
    withExposedContents,
  ),
];

function wet(thing: Entity): void {
  if (thing.has(Burning)) say(says.doused({ actor: thing, thing }));
  putOut(thing, "water");
  if (thing.has(Flammable)) tx.set(thing, Damp(TURNS_TO_DRY));
}

function smother(thing: Entity): void {
  say(says.smothered({ actor: thing, thing }));
  putOut(thing, "smothered");
}

function burnForATurn(thing: Entity): void {
  const holder = holderOf(thing);
  if (isWild(thing) && holder?.has(Person) && howHeld(thing) !== "part") {
    say(says.dropped({ actor: holder, thing }));
    moveBeside(thing, holder);
  }
  // It is an ordinary action, so a shut lid or a game's rule can keep them there.
  for (const one of isWild(thing) ? contentsOf(thing, "in", "on") : [])
    if (one.has(Person) && !one.has(Dead)) tryTo(one, "getOff", thing);
  if (isWild(thing)) for (const other of new Set(stack("touching", thing).flat())) expose(other, "fire", thing);
  const turns = thing.maybe(Flammable)?.turns;
  if (turns === undefined) return;
  tx.patch(thing, Flammable, { turns: Math.max(0, turns - 1) });
  if (turns <= 1) burnOut(thing);
}

@ruleset({ name: "spreading fire", requires: [Standard, Physics, Skies, Substances] })
export class Spreading {
  @given({ player: worldTurn, when: exists(Burning, Damp) }) "everyTurn: fires burn, and damp things dry"(): void {
    for (const thing of world.query(Damp)) {
      if (thing.get(Damp) > 1) tx.set(thing, Damp(thing.get(Damp) - 1));
      else tx.remove(thing, Damp);
    }
    for (const thing of world.query(Burning).filter(isOnStage)) {
      const shut = shutAround(thing);
      if (shut.length === 0 && isRaining() && roomOf(thing)?.has(Roofless)) wet(thing);
      else if (shut.some((box) => !box.has(Vented))) smother(thing);
      else burnForATurn(thing);
    }
  }

  @given({}) "touching: what it holds, what holds it, and what lies there with it"(thing: Entity): Entity[] {
    const [holder, how] = [holderOf(thing), howHeld(thing)];
    // A floor is wide, and a person holds things apart.
    const around =
      holder && how && !holder.has(Room) && !holder.has(Person) ? [holder, ...contentsOf(holder, how)] : [];
    return [...contentsOf(thing), ...around].filter((other) => other !== thing);
  }

  @on(Exposed)
  "fire lights, water douses and fuel feeds"({ data }: Exposure): void {
    const thing = world.entity(data.thing);
    if (!thing || !isOnStage(thing)) return;
    if (data.stimulus === "fire" && ignite(thing)) say(says.caught({ actor: thing, thing }));
    if (data.stimulus === "water") withExposedContents(thing).forEach(wet);
    if (data.stimulus !== "fuel" || thing.has(Person)) return;
    const { turns, ...rest } = thing.maybe(Flammable) ?? { turns: 0, remains: true };
    if (turns !== undefined) tx.set(thing, Flammable({ ...rest, turns: Math.max(turns, TURNS_OF_FUEL) }));
    tx.remove(thing, Damp);
    if (thing.has(Burning)) say(says.flared({ actor: thing, thing }));
  }

  // Positional, since the game may not have Materials, which would turn it to ash at once.
  @given(Flammable, "string", (stimulus: string) => stimulus === "fire")
  @priority(1)
  "materialReacts: what is flammable burns in its own time" = () => "kindled";

  @given({ sense: ["sight", "sound", "smell"], when: exists(Burning) }) "emissions: a fire's light, crackle and smoke" =
    (sense: Sense): Emission[] =>
      world
        .query(Burning)
        .filter(isWild)
        .map((source) => ({ source, what: says[sense](), carries: CARRIES[sense], obvious: sense !== "sound" }));
}
