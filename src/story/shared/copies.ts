// Each character's own copies of the declared player and their belongings, and how an update to the game reaches them.
import * as z from "zod";
import { kernel, stack, tx, world } from "../../rules/ambient.ts";
import { Original } from "../../rules/sharing.ts";
import { Observer } from "../../rules/speech.ts";
import { type ComponentType, component, type Link, type Part } from "../../world/definitions.ts";
import { copyId, type Entity } from "../../world/entity.ts";
import { type Json, sameValue } from "../../world/json.ts";
import { Character } from "./players.ts";

/** On an original: its components when the world was last opened, as JSON. What a copy still shares, play has not changed. */
export const Pattern = component("rulewright:pattern", z.string());

const NOT_COPIED = [Original, Observer, Pattern].map(({ key }) => key);

export const originalsOf = (mould: Entity): Entity[] => [mould, ...stack("belongings", mould).flat()];

function componentsOf({ shape }: Entity): ComponentType[] {
  const { components } = kernel("A character").state;
  return shape.slots.flatMap(({ key }) => (NOT_COPIED.includes(key) ? [] : (components[key] as ComponentType)));
}

/** Copies `wanted`, linked to the character's own copies of any `originals`. One that exists is not made again. */
export function makeCopies(character: Entity, originals: readonly Entity[], wanted = originals): void {
  const ids = new Map(originals.map(({ id }) => [id, copyId(id, character)]));
  const relinked = (to: string): string => ids.get(to) ?? to;
  const copied = (original: Entity, of: ComponentType): Part => {
    const data = original.get(of);
    if (!of.isRelation) return { of, data };
    const { to } = data as Link;
    return { of, data: { ...(data as Link), to: typeof to === "string" ? relinked(to) : to.map(relinked) } };
  };
  for (const original of wanted) {
    if (world.entity(relinked(original.id))) continue;
    tx.spawn(relinked(original.id), ...componentsOf(original).map((of) => copied(original, of)));
  }
}

/** Gives every character what the game now declares: new belongings, and changes to what play has left alone. */
export function updateCopies(originals: readonly Entity[]): void {
  const characters = world.query(Character);
  const added = originals.filter((original) => !original.has(Original));
  if (added.length > 0) for (const character of characters) makeCopies(character, originals, added);
  for (const original of originals) {
    const kinds = componentsOf(original).filter(({ isRelation }) => !isRelation);
    const pattern = JSON.stringify(Object.fromEntries(kinds.map((of) => [of.name, original.get(of)])));
    const old = original.maybe(Pattern);
    if (old === pattern) continue;
    tx.set(original, Original(), Pattern(pattern));
    if (old === undefined) continue;
    for (const character of characters) {
      const copy = world.exactly(copyId(original.id, character));
      if (copy) follow(copy, original, JSON.parse(old));
    }
  }
}

function follow(copy: Entity, original: Entity, old: Readonly<Record<string, Json>>): void {
  for (const of of new Set([...componentsOf(copy), ...componentsOf(original)])) {
    if (of.isRelation || !sameValue(copy.maybe(of), old[of.name])) continue;
    if (original.has(of)) tx.set(copy, { of, data: original.get(of) });
    else tx.remove(copy, of);
  }
}
