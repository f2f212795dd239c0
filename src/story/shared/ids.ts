// The ids of players' copies. Ann's character is "player@@ann", and her copy of the cloak is "cloak@@ann".
import type { Entity } from "../../world/entity.ts";

const SEPARATOR = "@@";

/** The id of the original, if this is the id of a copy. For an entity, use `declaredId`, which is exact. */
export function declaredIdOf(id: string): string {
  const at = id.indexOf(SEPARATOR);
  return at < 0 ? id : id.slice(0, at);
}

export const characterId = (playerTemplate: Entity, name: string): string => playerTemplate.id + SEPARATOR + name;

/** The id of a character's own copy of something. */
export const copyId = (id: string, character: Entity): string =>
  id + character.id.slice(declaredIdOf(character.id).length);
