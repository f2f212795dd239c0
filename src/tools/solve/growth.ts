// Tells an author what made a search too large to finish, and what would make it smaller.
import type { Option } from "../../agents/exact/options.ts";
import type { Entity } from "../../world/entity.ts";
import { groupedBy } from "../../world/grouped-by.ts";
import { firstFew } from "../common/wording.ts";

/** Orders to one character are mentioned if they are this share of the actions, and have more than this many verbs. */
const MANY_ORDERS = { share: 0.2, verbs: 5 };
const MAX_NAMED = 8;

/** `actions` are those that changed anything, and `valueCounts` has how many values each part of a state took. */
export function describeGrowth(
  player: Entity,
  actions: ReadonlySet<Option>,
  valueCounts: ReadonlyMap<string, number>,
): string[] {
  const orders = [...groupedBy([...actions], ({ actor }) => actor)].flatMap(([actor, own]) => {
    const [share, verbs] = [own.length / actions.size, new Set(own.map(({ verb }) => verb)).size];
    if (actor === player || share < MANY_ORDERS.share || verbs <= MANY_ORDERS.verbs) return [];
    return `Orders to ${actor.id}, with ${verbs} verbs, are ${Math.round(100 * share)}% of the actions that change anything. Have ${actor.id} obey only the verbs that the story needs.`;
  });
  const parts = [...valueCounts].sort((one, other) => other[1] - one[1]).map(([name, count]) => `${name} (${count})`);
  if (parts.length === 0)
    return [...orders, "The proof had not followed a turn yet. Looking for a win and learning the rules come first."];
  return [
    ...orders,
    `The states multiply with the values of each thing that changes: ${firstFew(parts, MAX_NAMED)}. Have fewer things move or count turns, or name chapters.`,
  ];
}
