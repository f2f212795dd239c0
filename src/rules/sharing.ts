import { component } from "../world/definitions.ts";
import { copyId, type Entity, isEntity } from "../world/entity.ts";
import type { Line, Speech } from "./speech.ts";

/** Marks the declared player and their belongings, which stay off stage while each player has a copy. */
export const Original = component("rulewright:original");

/** What the runtime knows of a world that many players share. */
export interface Sharing {
  /** Whose turn it is. */
  player: Entity;
  /** Those of the action under way. */
  nouns: readonly unknown[];
  /** Set while a rule runs that has so far paid the player no heed, and whose words are therefore for everyone. */
  heedless: { readonly rule: string | null } | undefined;
  /** Set while the game speaks to the player alone: of their score, say. What others do meanwhile is still seen. */
  isPrivate: boolean;
  /** Called when a rule asks who the player is. */
  heed(): void;
  render(speech: Speech, actor: Entity | undefined, isRefusal: boolean): Line[];
}

/** The entity itself or, for an original, the copy that is being acted on, or else the player's, if that exists. */
export function ownCopy(entity: Entity | undefined, sharing: Sharing): Entity | undefined {
  if (entity === undefined || entity.shape.placeOf(Original.key) < 0) return entity;
  sharing.heed();
  const { id, store } = entity;
  const { player, nouns } = sharing;
  const involved = id === player.declaredId ? undefined : nouns.filter(isEntity).find((noun) => noun.declaredId === id);
  return involved?.exists ? involved : store.find(copyId(id, player));
}
