import { type Component, type Entity, relation, tx, world } from "rulewright";
import * as z from "zod";

/** A relation of many to many. List its `component` in your module's `components`. */
export interface Links {
  readonly component: Component<{ to: string[] }>;
  add(from: Entity, to: Entity): void;
  remove(from: Entity, to: Entity): void;
  holds(from: Entity, to: Entity): boolean;
  /** What an entity is linked to, and what is linked to it. For a mutual relation they are the same. */
  from(entity: Entity): Entity[];
  to(entity: Entity): Entity[];
  /** An entity, and all that can be reached from it link by link. */
  reach(entity: Entity): Entity[];
}

export function links(name: string, { mutual = false }: { readonly mutual?: boolean } = {}): Links {
  const component = relation(name, z.object({ to: z.array(z.string()) }));
  const idsOf = (entity: Entity): readonly string[] => entity.maybe(component)?.to ?? [];
  const outward = (entity: Entity): Entity[] => idsOf(entity).flatMap((id) => world.entity(id) ?? []);
  const inward = (entity: Entity): Entity[] => world.related(component, entity);
  // A mutual link is stored on one side only, so that one declared with `with` needs no twin.
  const either = (entity: Entity): Entity[] =>
    entity.has(component) ? [...new Set([...outward(entity), ...inward(entity)])] : inward(entity);
  const [from, to] = mutual ? [either, either] : [outward, inward];
  const cut = (one: Entity, other: Entity): void => {
    if (idsOf(one).includes(other.id)) tx.set(one, component({ to: idsOf(one).filter((id) => id !== other.id) }));
  };
  return {
    component,
    from,
    to,
    holds: (one, other) => from(one).includes(other),
    add(one, other) {
      if (!from(one).includes(other)) tx.set(one, component({ to: [...idsOf(one), other.id] }));
    },
    remove(one, other) {
      cut(one, other);
      if (mutual) cut(other, one);
    },
    reach(entity) {
      const reached = new Set([entity]);
      for (const one of reached) for (const other of from(one)) reached.add(other);
      return [...reached];
    },
  };
}
