// What burns, and how a fire starts and ends.
import { component, type Entity, fact, Location, responses, Scenery, say, tx } from "rulewright/lib/standard";
import { breakUp, CaughtFire } from "rulewright/lib/vocabulary";
import * as z from "zod";

/**
 * It burns for `turns` more, or for ever with none, and is then gone unless it `remains`. A `tame` flame, such as a
 * candle's, can be carried and blown out, and does not spread.
 */
export const Flammable = component(
  "flammable",
  z.strictObject({
    turns: z.int().nonnegative().optional(),
    tame: z.boolean().default(false),
    remains: z.boolean().default(false),
  }),
);
export const Burning = component("burning");
/** It needs no other flame to light it: a match or a lighter. */
export const Igniter = component("igniter");
/** A fire goes on burning in it when it is shut: a stove or a lantern. */
export const Vented = component("vented");
/** It will not light for so many turns. */
export const Damp = component("damp", z.int().positive());

/** `cause` is "spent", "water", "smothered", "hand", or what a game gave to `putOut`. */
export const FireEnded = fact("fireEnded", z.object({ thing: z.string(), cause: z.string() }), { keep: 100 });

export const says = responses("fire", {
  lit: "{The actor} [light] {the thing}{if flame} with {the flame}{/if}.",
  applied: "{The actor} [hold] {the flame} to {the thing}.",
  already: "{The thing} [are] alight already.",
  damp: "{The thing} [are] too damp to light.",
  spent: "{The thing} [have] nothing left to burn.",
  noFlame: "{The actor} [have] nothing to light {the thing} with.",
  notAFlame: "{The other} [aren't] alight.",
  worn: "{The actor} [think] better of that while {the thing} [are] being worn.",
  unlit: "{The thing} [aren't] alight.",
  fierce: "{The thing} [are] burning too fiercely to put out by hand.",
  putOut: "{The actor} [put] {the thing} out.",
  hot: "{The thing} [are] on fire, and too hot to hold.",
  tooHot: "{The actor} [keep] clear of the flames.",
  dropped: "{The actor} [let] {the thing} fall before the flames can reach {them actor}.",
  fled: "{The actor} [scramble] clear of {the thing}.",
  blazing: "{The things} [are] alight.",
  caught: "{The thing} [catch] fire.",
  flared: "{The thing} [flare] up.",
  doused: "{The thing} [hiss], and [go] out.",
  smothered: "{The thing} [go] out for want of air.",
  burntOut: "{The thing} [burn] out.",
  burntAway: "{The thing} [burn] away to nothing.",
  left: "That [leave] {a things} behind.",
  state: "{The thing} [are] {if thing is burning}alight{else}{state}{/if}.",
  burningNote: "on fire",
  dampNote: "damp",
  spentNote: "burnt out",
  sight: "firelight",
  sound: "the crackle of flames",
  smell: "smoke",
});

export const isWild = (thing: Entity): boolean => thing.has(Burning) && !thing.maybe(Flammable)?.tame;
export const isSpent = (thing: Entity): boolean => thing.maybe(Flammable)?.turns === 0;
export const canCatch = (thing: Entity): boolean =>
  thing.has(Flammable) && !thing.has(Burning) && !thing.has(Damp) && !isSpent(thing);

/** Sets a thing alight if it can burn now, and gives whether it could. It says nothing. */
export function ignite(thing: Entity, by?: Entity): boolean {
  if (!canCatch(thing)) return false;
  tx.set(thing, Burning());
  tx.record(CaughtFire({ thing: thing.id, by: by?.id }));
  return true;
}

/** It says nothing. */
export function putOut(thing: Entity, cause: string): void {
  if (!thing.has(Burning)) return;
  tx.remove(thing, Burning);
  tx.record(FireEnded({ thing: thing.id, cause }));
}

/** A door or scenery would leave a hole in the map or the prose, so it always remains. */
export function burnOut(thing: Entity): void {
  const remains = thing.get(Flammable).remains || !thing.has(Location) || thing.has(Scenery);
  say(says[remains ? "burntOut" : "burntAway"]({ actor: thing, thing }));
  putOut(thing, "spent");
  if (!remains) breakUp(thing, (things) => say(says.left({ actor: thing, things })));
}
