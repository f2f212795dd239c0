// Each character's own copies of the declared player and their belongings, and how an update to the game reaches them.
import * as z from "zod";
import { kernel, stack, tx, world } from "../../rules/ambient.ts";
import { Observer } from "../../rules/speech.ts";
import { type ComponentType, component, type Link, type Part } from "../../world/definitions.ts";
import type { Entity } from "../../world/entity.ts";
import { type Json, sameValue } from "../../world/json.ts";
import { copyId } from "./ids.ts";
import { Character } from "./players.ts";

/** Marks the declared player and their belongings, which stay out of the world while each player has a copy. */
export const Original = component("rulewright:original");

/** On an original: its components when the world was last opened, as JSON. A copy that differs was changed in play. */
export const LastDeclared = component("rulewright:pattern", z.string());

const NOT_COPIED = [Original, Observer, LastDeclared].map(({ key }) => key);

export const originalsOf = (playerTemplate: Entity): Entity[] => [
  playerTemplate,
  ...stack("belongings", playerTemplate).flat(),
];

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
    const copy = tx.spawn(relinked(original.id), ...componentsOf(original).map((of) => copied(original, of)));
    kernel("A copy").store.alias(copy, original.id);
  }
}

/** Gives each stored copy its declared id again. Any other entity whose id merely looks like a copy's is left alone. */
export function aliasCopies(): void {
  const originals = world.query(Original);
  for (const character of world.query(Character)) {
    for (const { id } of originals) {
      const copy = world.exactly(copyId(id, character));
      if (copy) kernel("A copy").store.alias(copy, id);
    }
  }
}

/** Gives every character what the game now declares: new belongings, and changes to what play has left alone. */
export function updateCopies(originals: readonly Entity[]): void {
  const characters = world.query(Character);
  const added = originals.filter((original) => !original.has(Original));
  if (added.length > 0) for (const character of characters) makeCopies(character, originals, added);
  for (const original of originals) {
    const kinds = componentsOf(original).filter(({ isRelation }) => !isRelation);
    const current = JSON.stringify(Object.fromEntries(kinds.map((of) => [of.name, original.get(of)])));
    const old = original.maybe(LastDeclared);
    if (old === current) continue;
    tx.set(original, Original(), LastDeclared(current));
    if (old === undefined) continue;
    for (const character of characters) {
      const copy = world.exactly(copyId(original.id, character));
      if (copy) updateCopy(copy, original, JSON.parse(old));
    }
  }
}

function updateCopy(copy: Entity, original: Entity, old: Readonly<Record<string, Json>>): void {
  for (const of of new Set([...componentsOf(copy), ...componentsOf(original)])) {
    if (of.isRelation || !sameValue(copy.maybe(of), old[of.name])) continue;
    if (original.has(of)) tx.set(copy, { of, data: original.get(of) });
    else tx.remove(copy, of);
  }
}
