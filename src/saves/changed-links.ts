// An update may take from an entity the very thing that play linked to it for. Only the rules know what that means.
import { stack, world } from "../rules/ambient.ts";
import type { Entity } from "../world/entity.ts";
import type { Snapshot } from "../world/snapshot.ts";
import { type EntityChange, targetsIn } from "./entity-changes.ts";

declare module "../rules/signatures.ts" {
  interface Signatures {
    /** On a restore, for each link that play made to an entity from which an update has taken these components. */
    mendLink(from: Entity, to: Entity, lost: readonly string[]): void;
  }
}

export interface ChangedLink {
  readonly from: string;
  readonly to: string;
  readonly lost: readonly string[];
}

export function changedLinks(
  saved: readonly EntityChange[],
  restored: Snapshot["entities"],
  relations: ReadonlySet<string>,
): ChangedLink[] {
  const had = new Map(saved.map(({ id, now = {} }) => [id, Object.keys(now)]));
  const has = new Map(restored.flatMap(({ id, components }) => (had.has(id) ? [[id, components]] : [])));
  return saved.flatMap(({ id: from, now = {} }) =>
    [...new Set(targetsIn(now, relations))].flatMap((to) => {
      const lost = had.get(to)?.filter((name) => !Object.hasOwn(has.get(to) ?? {}, name)) ?? [];
      return lost.length > 0 ? { from, to, lost } : [];
    }),
  );
}

export function mendLinks(links: readonly ChangedLink[]): void {
  for (const link of links) {
    const [from, to] = [world.exactly(link.from), world.exactly(link.to)];
    if (from && to) stack("mendLink", from, to, link.lost);
  }
}
