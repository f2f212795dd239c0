import { component, type Entity, fact, type ModuleDefinition, tx } from "rulewright";
import * as z from "zod";

export const Blessed = component("blessed");
export const Cursed = component("cursed");
/** The player has learnt whether it is blessed, cursed or neither. */
export const BeatitudeKnown = component("beatitudeKnown");

const Beatitude = z.enum(["blessed", "uncursed", "cursed"]);
export type Beatitude = z.output<typeof Beatitude>;

export const BeatitudeChanged = fact(
  "beatitudeChanged",
  z.object({ thing: z.string(), from: Beatitude, to: Beatitude, cause: z.string() }),
  { keep: 100 },
);

export function beatitudeOf(thing: Entity): Beatitude {
  return thing.has(Cursed) ? "cursed" : thing.has(Blessed) ? "blessed" : "uncursed";
}

export function setBeatitude(thing: Entity, to: Beatitude, cause: string): void {
  const from = beatitudeOf(thing);
  if (from === to) return;
  tx.remove(thing, Blessed);
  tx.remove(thing, Cursed);
  if (to !== "uncursed") tx.set(thing, to === "blessed" ? Blessed() : Cursed());
  tx.record(BeatitudeChanged({ thing: thing.id, from, to, cause }));
}

export const Holiness: ModuleDefinition = {
  name: "holiness",
  components: [Blessed, Cursed, BeatitudeKnown],
  facts: [BeatitudeChanged],
  idsIn: { beatitudeChanged: "none", "beatitudeChanged.thing": "values" },
};
