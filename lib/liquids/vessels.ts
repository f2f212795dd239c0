// Where liquid is, and the only ways in which it moves.
import {
  call,
  component,
  contentsOf,
  delegate,
  type Entity,
  fact,
  type Part,
  refuse,
  tx,
  Verdict,
} from "rulewright/lib/standard";
import { expose, LiquidDrawn } from "rulewright/lib/vocabulary";
import * as z from "zod";
import { liquidNamed } from "./kinds.ts";
import { says } from "./wording.ts";

const Measures = z.int().positive();
const Portion = z.strictObject({ liquid: z.string(), amount: Measures });
export type Portion = z.output<typeof Portion>;

/** How many measures it has room for. A mouthful is one. */
export const Vessel = component("vessel", Measures);
/** What is in a vessel that is not empty. */
export const Filled = component("filled", Portion);
/** The liquid that it gives without end: a well, a tap or a river. */
export const Spring = component("spring", z.string());

/** Liquid left the world. `how` is "drunk" or "spilt", and `to` is who drank it or what it was poured on. */
export const LiquidSpent = fact("liquidSpent", Portion.extend({ how: z.string(), to: z.string().optional() }), {
  keep: 100,
});
/** Liquid went into a vessel, which now holds `liquid`. */
export const VesselFilled = fact("vesselFilled", Portion.extend({ vessel: z.string(), from: z.string().optional() }), {
  keep: 100,
});

/** For a declaration's `with`: a vessel of this size, with so much of a liquid in it, or else full of it. */
export function holding(size: number, liquid?: string, amount = size): Part[] {
  return liquid === undefined ? [Vessel(size)] : [Vessel(size), Filled({ liquid, amount })];
}

/** What is in a vessel, or what a spring gives. */
export const liquidIn = (thing: Entity): string | undefined => thing.maybe(Filled)?.liquid ?? call("supplies", thing);
export const amountIn = (vessel: Entity): number => vessel.maybe(Filled)?.amount ?? 0;
export const roomIn = (vessel: Entity): number => (vessel.maybe(Vessel) ?? 0) - amountIn(vessel);
export const availableIn = (source: Entity): number =>
  source.maybe(Filled)?.amount ?? (liquidIn(source) ? Infinity : 0);

export const weightOfPortion = (portion: Portion | undefined): number =>
  portion ? portion.amount * (liquidNamed(portion.liquid).weight ?? 1) : 0;

export const wetWith = (liquid: string, thing: Entity, source?: Entity): void =>
  expose(thing, liquidNamed(liquid).stimulus ?? "water", source);

function drawOff(source: Entity, { liquid, amount }: Portion): void {
  if (!source.has(Filled)) tx.record(LiquidDrawn({ source: source.id, liquid, amount }));
  else if (amountIn(source) > amount) tx.patch(source, Filled, { amount: amountIn(source) - amount });
  else tx.remove(source, Filled);
}

/** It gives a refusal if the liquids do not mix, or if the vessel would be too heavy. */
export function add(vessel: Entity, { liquid, amount }: Portion, from?: Entity): Verdict | undefined {
  const old = vessel.maybe(Filled);
  const result = old === undefined || old.liquid === liquid ? liquid : call("mixture", old.liquid, liquid);
  if (result === undefined) return refuse(says.noMix({ liquid, old: old?.liquid }));
  const now = { liquid: result, amount: amountIn(vessel) + amount };
  const borne = delegate("bear", vessel, weightOfPortion(now) - weightOfPortion(old));
  if (borne instanceof Verdict) return borne;
  tx.set(vessel, Filled(now));
  tx.record(VesselFilled({ vessel: vessel.id, from: from?.id, liquid: result, amount }));
  for (const thing of contentsOf(vessel, "in")) wetWith(result, thing, vessel);
  return undefined;
}

/** Moves as much as there is room for, up to `most`. A rule must return the refusal that this may give. */
export function transfer(source: Entity, vessel: Entity, most = Infinity): Verdict | undefined {
  const [liquid, amount] = [liquidIn(source), Math.min(most, availableIn(source), roomIn(vessel))];
  if (liquid === undefined || amount <= 0 || source === vessel) return undefined;
  drawOff(source, { liquid, amount });
  return add(vessel, { liquid, amount }, source);
}

/** Takes up to `most` measures out of the world. */
export function spend(source: Entity, most: number, how: "drunk" | "spilt", to?: Entity): void {
  const [liquid, amount] = [liquidIn(source), Math.min(most, availableIn(source))];
  if (liquid === undefined || amount <= 0) return;
  drawOff(source, { liquid, amount });
  tx.record(LiquidSpent({ liquid, amount, how, to: to?.id }));
  if (how === "spilt" && to) wetWith(liquid, to, source);
}
