import * as z from "zod";
import { tx, world } from "../rules/ambient.ts";
import type { Pronoun } from "../text/language.ts";
import { Named } from "../text/names.ts";
import { component, type DataOf } from "../world/definitions.ts";
import { byFields, type Entity } from "../world/entity.ts";

const id = z.string().optional();

// They live in the world, on whoever speaks, so that undo and saves cover them.
export const Pronouns = component("rulewright:pronouns", z.object({ it: id, him: id, her: id, back: id }));
export const Them = component("rulewright:them", z.object({ ids: z.array(z.string()) }));

/** What a pronoun means to a speaker: nothing if it is unset, and an empty list if what it meant is no more. */
export function referents(speaker: Entity, pronoun: Pronoun | "back"): Entity[] | undefined {
  const ids = pronoun === "them" ? speaker.maybe(Them)?.ids : speaker.maybe(Pronouns)?.[pronoun];
  return ids === undefined ? undefined : [ids].flat().flatMap((one) => world.entity(one) ?? []);
}

/** Makes the fitting pronoun mean these things. */
export function notice(speaker: Entity, ...things: readonly Entity[]): void {
  const [thing] = things;
  if (thing === undefined || (thing === speaker && things.length === 1) || !speaker.exists) return;
  const { gender, plural } = thing.maybe(Named) ?? {};
  if (things.length > 1 || plural || gender === "nonbinary") {
    byFields(speaker, Them, [], () => tx.set(speaker, Them({ ids: things.map((one) => one.id) })));
  } else setPronoun(speaker, gender === "male" ? "him" : gender === "female" ? "her" : "it", thing);
}

/** Makes "back" mean a place that the speaker is leaving. */
export function noticeLeaving(speaker: Entity, place: Entity): void {
  setPronoun(speaker, "back", place);
}

/** Nothing that follows depends on what the pronouns were, so they are kept out of footprints. */
function setPronoun(speaker: Entity, pronoun: "it" | "him" | "her" | "back", { id }: Entity): void {
  byFields(speaker, Pronouns, [], () => {
    const known = speaker.maybe(Pronouns);
    if (known?.[pronoun] === id) return;
    // V8 is slow to make a literal whose key varies.
    const meaning: DataOf<typeof Pronouns> = {};
    meaning[pronoun] = id;
    if (known === undefined) tx.set(speaker, Pronouns(meaning));
    else tx.patch(speaker, Pronouns, meaning);
  });
}
