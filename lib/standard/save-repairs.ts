import {
  a,
  any,
  type ComponentType,
  type Entity,
  given,
  non,
  Observer,
  priority,
  ruleset,
  say,
  tx,
  world,
} from "rulewright";
import { type EntityUpdate, responses } from "rulewright/story";
import * as C from "./components.ts";
import { withDescendants } from "./create.ts";
import { declarations, Places } from "./places.ts";
import { banish, holderOf, howHeld, keepPlace, move } from "./tree.ts";

const changed = (news: string): string =>
  `{note}[[The game has changed since this save was made, and ${news}.]]{/note}`;

const says = responses("updates", {
  turnedOut: changed("{the holder} can no longer hold {the thing}"),
  opened: changed("{the thing} can no longer be shut"),
  unlocked: changed("{the thing} can no longer be locked"),
  putBack: changed("{the thing} can no longer be moved"),
});

const isLockedByRules = (thing: Entity): boolean =>
  declarations()
    .flatMap(withDescendants)
    .some(({ id, options }) => id === thing.declaredId && options.locked && options.lockable === false);

/** For each way of being held, the components of which a holder needs one. */
const HOLDERS: Record<C.How, readonly ComponentType[]> = {
  in: [C.Container, C.Room],
  on: [C.Supporter],
  carried: [C.Person],
  worn: [C.Person],
  under: [C.SpaceUnder],
  behind: [C.SpaceBehind],
  part: [],
};
const PLACELESS = [C.Room, C.Door, C.Backdrop];
const OUT_OF_PLAY = [C.Concealed, C.Scenery, C.Undescribed, C.Distant];

const isAmong = (names: readonly string[], ...components: readonly ComponentType[]): boolean =>
  components.some(({ name }) => names.includes(name));

function putBeside(thing: Entity, holder: Entity): void {
  let whole = holder;
  while (howHeld(whole) === "part") whole = holderOf(whole) as Entity;
  const [outer, how] = [holderOf(whole), howHeld(whole)];
  if (outer) move(thing, outer, how === "worn" ? "carried" : how);
  else if (thing.has(Observer)) move(thing, world.query(C.Room)[0] as Entity);
  else banish(thing);
}

/** Keeps the world sound when a save is restored in a later release of its game. */
@ruleset({ name: "updates", requires: [Places], responses: [says] })
export class Updates {
  @given({}) @priority(100) "begin: the player's place is theirs from now on" = keepPlace;

  @given({ thing: a(C.Openable, C.Locked, non(C.Closed)) })
  "mend: nothing is both open and locked"(thing: Entity, { lost, gained }: EntityUpdate): void {
    // Whichever of the two play did stands.
    if (isAmong(gained, C.Locked)) tx.remove(thing, C.Locked);
    else if (isAmong(lost, C.Closed)) tx.set(thing, C.Closed());
  }

  @given({})
  "mend: turn out what it can no longer hold"(holder: Entity, { lost, linked }: EntityUpdate): void {
    for (const thing of linked.filter((one) => holderOf(one) === holder)) {
      const needs = HOLDERS[thing.get(C.Location).how];
      if (!isAmong(lost, ...needs) || needs.some((component) => holder.has(component))) continue;
      putBeside(thing, holder);
      say(says.turnedOut({ thing, holder }));
    }
  }

  @given({ thing: C.Closed })
  "mend: open what can no longer be opened"(thing: Entity, { lost, gained }: EntityUpdate): void {
    if (!isAmong(lost, C.Openable) || isAmong(gained, C.Closed)) return;
    tx.remove(thing, C.Closed);
    say(says.opened({ thing }));
  }

  @given({ thing: C.Locked })
  "mend: unlock what has lost its lock"(thing: Entity, { lost }: EntityUpdate): void {
    if (!isAmong(lost, C.Lockable) || isLockedByRules(thing)) return;
    tx.remove(thing, C.Locked);
    say(says.unlocked({ thing }));
  }

  // The author meant these for where the thing is declared. Anywhere else, it might never be found.
  @given({ thing: any(C.Handled, non(C.Person, C.Enterable, C.Fixed)) })
  "mend: what has been moved stays within reach"(thing: Entity, { gained, written }: EntityUpdate): void {
    if (!isAmong(written, C.Location)) return;
    for (const tag of OUT_OF_PLAY) if (isAmong(gained, tag)) tx.remove(thing, tag);
  }

  @given({ thing: PLACELESS })
  "mend: nothing holds a room, a door or a backdrop"(thing: Entity, { gained }: EntityUpdate): void {
    if (!thing.has(C.Location) || !isAmong(gained, ...PLACELESS)) return;
    tx.remove(thing, C.Location);
    say(says.putBack({ thing }));
  }
}
