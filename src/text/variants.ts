import * as z from "zod";
import { random, tx, world } from "../rules/ambient.ts";
import { perEngine } from "../rules/derived.ts";
import { component } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import { mark, marksIn } from "./marks.ts";
import type { VariantNode, Variation } from "./template.ts";

const HOLDER = "rulewright:text";

/** By variant, how far it has got: a count or, for a shuffled one, a bit for each alternative used, negated between rounds. */
export const Variants = component("rulewright:variants", z.record(z.string(), z.int()));

/** Saves searching the text of the many turns that have no variant. */
let mayBeShown = false;

interface Choice {
  readonly branch: number;
  readonly mark: string;
}

type Choices = Map<string, Choice & { readonly readers: Set<Entity | undefined> }>;

const choices = perEngine(() => new WeakMap<object, Choices>());

/** All who read one message get the same alternative. When one of them reads it again, it is a new telling. */
export function variantFor(message: object, reader: Entity | undefined, node: VariantNode): Choice {
  const made: Choices = choices().get(message) ?? new Map();
  choices().set(message, made);
  let choice = made.get(node.key);
  if (choice === undefined || choice.readers.has(reader)) {
    const { branch, mark } = choose(node.variation, node.key, node.branches.length);
    choice = { branch, mark, readers: new Set() };
    made.set(node.key, choice);
  }
  choice.readers.add(reader);
  return choice;
}

function choose(variation: Variation, key: string, count: number): Choice {
  if (variation === "random") return { branch: random.int(0, count - 1), mark: "" };
  const [branch, state] = advance(variation, world.entity(HOLDER)?.field(Variants, key) ?? 0, count);
  store(key, state);
  mayBeShown = true;
  return { branch, mark: mark(`${key}=${state}`) };
}

function advance(variation: Variation, state: number, count: number): [branch: number, state: number] {
  if (variation === "cycle") return [state % count, (state + 1) % count];
  if (variation === "first") return [Math.min(state, count), Math.min(state + 1, count)];
  if (variation === "stopping") return [Math.min(state, count - 1), Math.min(state + 1, count - 1)];
  const all = Array.from({ length: count }, (_, branch) => branch);
  const unused = all.filter((branch) => (Math.abs(state) & (1 << branch)) === 0);
  const branch = random.pick(unused.length > 0 ? unused : all);
  // A round does not begin with the alternative that ended the last one.
  if (state < 0) return [branch, 1 << branch];
  return [branch, unused.length > 1 ? state | (1 << branch) : -(1 << branch)];
}

function store(key: string, state: number): void {
  const holder = world.entity(HOLDER) ?? tx.spawn(HOLDER, Variants({}));
  if (holder.field(Variants, key) !== state) tx.patch(holder, Variants, { [key]: state });
}

/** A refusal undoes its own variants along with all else, but its words were read, so they must still move on. */
export function keepVariantsShownIn(text: string): void {
  if (!mayBeShown) return;
  mayBeShown = false;
  for (const content of marksIn(text)) {
    const sign = /^[+!]/.test(content) ? -1 : content.lastIndexOf("=");
    if (sign > 0) store(content.slice(0, sign), Number(content.slice(sign + 1)));
  }
}
