import { a, call, type Entity, given, non, restoreOnStop, ruleset } from "rulewright";
import { responses } from "rulewright/story";
import {
  Closed,
  Container,
  type How,
  Openable,
  Person,
  Scenery,
  Supporter,
  Undescribed,
  Wearable,
} from "./components.ts";
import { isOpaque, Sight } from "./sight.ts";
import { contentsOf, holderOf, howHeld, usualHow } from "./tree.ts";

const says = responses("notes", { worn: "worn", lit: "lit", shut: "shut", empty: "empty" });

/** A room's description, while it is being written. */
export interface Look {
  /** Lists pass over these, because the text has told of them. */
  readonly mentioned: Set<Entity>;
  /** What is directly in the place, the most prominent first. */
  around: Entity[] | undefined;
  hasParagraphs: boolean;
}

export const writing: {
  look: Look | undefined;
  /** The holder that a sentence is being written about, and the ways of holding that it is to tell of. */
  asked: { readonly holder: Entity; readonly hows: readonly How[] } | undefined;
} = { look: undefined, asked: undefined };
restoreOnStop(
  () => ({ ...writing }),
  (was) => Object.assign(writing, was),
);

/** While a room is being described, keeps these things out of the rest of its description. */
export function mention(...things: Entity[]): void {
  for (const thing of things) writing.look?.mentioned.add(thing);
}

export const isListed = (thing: Entity): boolean =>
  !thing.has(Scenery) && !thing.has(Undescribed) && !writing.look?.mentioned.has(thing);

/** What an observer could be told of, among the things that a holder holds in these ways. */
export function listable(holder: Entity, observer: Entity | undefined, ...hows: How[]): Entity[] {
  return contentsOf(holder, ...hows).filter(
    (thing) => thing !== observer && isListed(thing) && !(observer && call("isHidden", thing, observer)),
  );
}

/** As `listable`, but `contentsShown` rules have the last word. */
export function shownIn(holder: Entity, observer: Entity, ...hows: How[]): Entity[] {
  const outer = writing.asked;
  writing.asked = { holder, hows };
  try {
    const howOf = (thing: Entity): How => (holderOf(thing) === holder && howHeld(thing)) || usualHow(holder);
    const shown = call("contentsShown", holder, observer) ?? [];
    return shown.filter((thing) => hows.includes(howOf(thing)) && !writing.look?.mentioned.has(thing));
  } finally {
    writing.asked = outer;
  }
}

/** In a room's description, someone on a chair gets a sentence and not a parenthesis. */
const withoutSitters = (things: Entity[]): Entity[] =>
  writing.look ? things.filter((thing) => !thing.has(Person)) : things;

/** What lists say about the things in them. */
@ruleset({ name: "listing", requires: [Sight], responses: [says] })
export class Listing {
  @given({ thing: a(Container, non(Closed), (box) => contentsOf(box, "in").length === 0) }) "notes: empty" = says.empty;
  @given({ thing: a(Container, Openable, Closed) }) "notes: shut" = says.shut;
  @given({ thing: a(Wearable, (thing) => howHeld(thing) === "worn") }) "notes: worn" = says.worn;
  @given({ thing: (thing) => call("shines", thing) }) "notes: lit" = says.lit;

  @given({ thing: Supporter }) "contentsShown: what is on it" = (holder: Entity, observer?: Entity) =>
    withoutSitters(listable(holder, observer, "on"));

  @given({ thing: a(Container, non(isOpaque)) }) "contentsShown: what can be seen in it" = (
    box: Entity,
    observer?: Entity,
  ) => withoutSitters(listable(box, observer, "in", "on"));

  @given({ thing: (holder) => holder === writing.asked?.holder })
  "contentsShown: all that a sentence about it asks for" = (holder: Entity, observer?: Entity) =>
    listable(holder, observer, ...(writing.asked?.hows ?? []));
}
