import {
  a,
  after,
  call,
  check,
  type Entity,
  given,
  isNeeded,
  type Message,
  non,
  refuse,
  ruleset,
  stack,
  stackedHook,
  world,
} from "rulewright";
import { act, report, responses, tell, text, textFor, verb } from "rulewright/story";
import { Concealed, Container, Device, type How, Person, Supporter, Writing } from "./components.ts";
import { listable, shownIn } from "./listing.ts";
import { Reach } from "./reach.ts";
import { Rooms } from "./rooms.ts";
import { isOpaque } from "./sight.ts";
import { toAllBut } from "./stock.ts";
import { encloses, isHeld, reveal } from "./tree.ts";

const says = responses("look", {
  around: "{The actor} [look] around.",
  examined: "{The actor} [study] {the thing}.",
  plain: "{The actor} [find] nothing remarkable about {the thing}.",
  switched: "{The thing} [are] switched {if thing is on}on{else}off{/if}.",
  contents: "{How} {the thing} [are:things] {listed things}.",
  belongings: "{The thing} [have] {listed things}.",
  nothingThere: "{The actor} [find] nothing {how} {the thing}.",
  shut: "{The thing} [are] shut.",
  unsearchable: "{The actor} [look] {the thing} over, and [find] nothing.",
  found: "{How} {the thing} {the actor} [find] {listed things}.",
});

/** Tells an actor what a thing can be seen to hold, and whether there was anything. */
function tellContents(actor: Entity, thing: Entity): boolean {
  if (!isNeeded()) return true;
  const hows: How[] = isOpaque(thing) && !encloses(thing, actor) ? ["on"] : ["on", "in"];
  const messages: Message[] = [];
  for (const how of hows) {
    const things = shownIn(thing, actor, how);
    if (things.length > 0) messages.push(says.contents({ thing, how, things }));
  }
  const things = thing.has(Person) && thing !== actor ? shownIn(thing, actor, "carried", "worn") : [];
  if (things.length > 0) messages.push(says.belongings({ thing, things }));
  for (const message of messages) tell(actor, message);
  return messages.length > 0;
}

function uncover(actor: Entity, thing: Entity, how: How): void {
  for (const hidden of world.query(Concealed)) if (isHeld(hidden, how, thing)) reveal(hidden);
  if (!isNeeded()) return;
  const things = listable(thing, actor, how);
  tell(actor, says[things.length > 0 ? "found" : "nothingThere"]({ actor, thing, how, things }));
}

@ruleset({ name: "consulting", requires: [Reach] })
export class Consulting {
  consult = verb(["consult [thing] about/on [text]"], {
    needs: ["sight"],
    reply: "{The actor} [find] nothing on that subject in {the thing}.",
  });
}

const BY_SIGHT = { needs: ["sight"] } as const;

@ruleset({
  name: "looking",
  requires: [Rooms, Consulting],
  responses: [says],
  grammar: {
    consult: ["look up [text] in [thing]", "look [text] up in [thing]", "read (about) [text] in [thing]"].map(
      (line) => ({ line, reversed: true }),
    ),
  },
})
export class Looking {
  look = verb("look/l (around)");

  @given({}) "look: describe the room" = (actor: Entity) => call("describeRoom", actor, false);
  @after({}) "look: report" = (actor: Entity) => report(toAllBut(actor, says.around({ actor })));

  examine = verb(["examine/x/watch/describe/check/inspect/study [thing]", "look/l (at) [thing]"], BY_SIGHT);
  /** A further line for EXAMINE, after the description. */
  details = stackedHook("thing: entity, actor: entity -> Speech");

  @given({}) "examine: its description, contents and state"(actor: Entity, thing: Entity): void {
    const description = textFor(actor, call("description", thing, actor) ?? "");
    if (description !== "") tell(actor, description);
    const details = stack("details", thing, actor);
    for (const detail of details) tell(actor, detail);
    const hasContents = tellContents(actor, thing) || details.length > 0;
    if (description !== "" || hasContents) return;
    if (thing.has(Writing)) tell(actor, text(thing.get(Writing).text, { thing, actor }));
    else tell(actor, says.plain({ actor, thing }));
  }

  @given({ thing: Device }) "details: on or off" = says.switched;
  @after({}) "examine: report" = (actor: Entity, thing: Entity) =>
    report(toAllBut(actor, says.examined({ actor, thing })));

  read = verb("read [thing]", BY_SIGHT);

  @given({}) "read: what has no writing is examined" = (actor: Entity, thing: Entity) => act(actor, "examine", thing);
  @given({ thing: Writing }) "read: its writing" = (actor: Entity, thing: Entity) =>
    tell(actor, text(thing.get(Writing).text, { thing, actor }));

  search = verb(["search [thing]", "look/l in/inside/into/through/on [thing]"], BY_SIGHT);

  @given({}) "search: most things hold nothing" = (actor: Entity, thing: Entity) =>
    refuse(says.unsearchable({ actor, thing }));

  @given({ thing: [Container, Supporter, Person] }) "search: what it holds"(actor: Entity, thing: Entity): void {
    if (!tellContents(actor, thing))
      tell(actor, says.nothingThere({ actor, thing, how: thing.has(Container) ? "in" : "on" }));
  }

  @check({ thing: a(Container, non(Supporter), isOpaque), when: (actor, thing) => !encloses(thing, actor) })
  "search: can't see into what is shut" = says.shut;

  lookUnder = verb("look/l under/underneath/beneath [thing]", BY_SIGHT);
  lookBehind = verb("look/l behind [thing]", BY_SIGHT);

  @given({}) "lookUnder: uncover what is there" = (actor: Entity, thing: Entity) => uncover(actor, thing, "under");
  @given({}) "lookBehind: uncover what is there" = (actor: Entity, thing: Entity) => uncover(actor, thing, "behind");
}
