import {
  a,
  anything,
  call,
  type Entity,
  given,
  type Message,
  non,
  pass,
  restoreOnStop,
  ruleset,
  type Verdict,
  when,
} from "rulewright";
import { responses } from "rulewright/story";
import {
  Closed,
  Container,
  type How,
  Location,
  Openable,
  Person,
  Scenery,
  Supporter,
  Undescribed,
  Wearable,
} from "./components.ts";
import { isOpaque, Sight } from "./sight.ts";
import { contentsOf, howHeld } from "./tree.ts";

/** In a room's description, someone on a chair gets a sentence and not a parenthesis. */
const withoutSitters = (things: Entity[]): Entity[] =>
  told.things ? things.filter((thing) => !thing.has(Person)) : things;

const says = responses("notes", { worn: "worn", lit: "lit", shut: "shut", empty: "empty" });

/** Things that lists should pass over, because the text that is being written has told of them. */
export const told: { things: ReadonlySet<Entity> | undefined } = { things: undefined };
restoreOnStop(
  () => told.things,
  (was) => {
    told.things = was;
  },
);

export const isListed = (thing: Entity): boolean =>
  !thing.has(Scenery) && !thing.has(Undescribed) && !told.things?.has(thing);

/** What a list for `observer` shows of the things that a holder holds in these ways. */
export function listable(holder: Entity, observer: Entity | undefined, ...hows: How[]): Entity[] {
  return contentsOf(holder, ...hows).filter(
    (thing) => thing !== observer && isListed(thing) && !(observer && call("isHidden", thing, observer)),
  );
}

/** What lists say about the things in them. */
@ruleset({ name: "listing", requires: [Sight], responses: [says] })
export class Listing {
  @given(a(Container, non(Closed)), anything)
  @when((box: Entity) => contentsOf(box, "in").length === 0)
  "notes: empty"(): Message {
    return says.empty();
  }

  @given(a(Container, Openable, Closed), anything)
  "notes: shut"(): Message {
    return says.shut();
  }

  @given(
    a(Wearable, Location, (thing: Entity) => howHeld(thing) === "worn"),
    anything,
  )
  "notes: worn"(): Message {
    return says.worn();
  }

  @given((thing: Entity) => call("shines", thing), anything)
  "notes: lit"(): Message {
    return says.lit();
  }

  @given(Supporter, anything)
  "contentsShown: what is on it"(holder: Entity, observer: Entity | undefined): Entity[] {
    return withoutSitters(listable(holder, observer, "on"));
  }

  @given(Container, anything)
  "contentsShown: what can be seen in it"(box: Entity, observer: Entity | undefined): Entity[] | Verdict {
    return isOpaque(box) ? pass : withoutSitters(listable(box, observer, "in", "on"));
  }
}
