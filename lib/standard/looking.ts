import {
  a,
  after,
  any,
  call,
  check,
  type Entity,
  given,
  non,
  pass,
  refuse,
  ruleset,
  type Speech,
  stack,
  type Verdict,
} from "rulewright";
import { act, report, responses, tell, text, textFor } from "rulewright/story";
import { Container, Device, type How, Person, Supporter, Writing } from "./components.ts";
import { listable } from "./listing.ts";
import { Reach } from "./reach.ts";
import { Rooms } from "./rooms.ts";
import { isOpaque } from "./sight.ts";
import { stockVerbs, toAllBut } from "./stock.ts";
import { contentsOf, encloses, reveal } from "./tree.ts";

declare module "rulewright" {
  interface Signatures {
    /** A further line for EXAMINE, after the description. Every given adds one. */
    details(thing: Entity, actor: Entity): Speech;
  }
}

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
  const hows: How[] = isOpaque(thing) && !encloses(thing, actor) ? ["on"] : ["on", "in"];
  const messages = hows.flatMap((how) => {
    const things = listable(thing, actor, how);
    return things.length > 0 ? [says.contents({ thing, how, things })] : [];
  });
  const things = thing.has(Person) && thing !== actor ? listable(thing, actor, "carried", "worn") : [];
  if (things.length > 0) messages.push(says.belongings({ thing, things }));
  for (const message of messages) tell(actor, message);
  return messages.length > 0;
}

function uncover(actor: Entity, thing: Entity, how: How): void {
  contentsOf(thing, how).forEach(reveal);
  const things = listable(thing, actor, how);
  tell(actor, says[things.length > 0 ? "found" : "nothingThere"]({ actor, thing, how, things }));
}

const Consulting = stockVerbs("consulting", [Reach], {
  consult: {
    grammar: ["consult [thing] about/on [text]"],
    needs: ["sight"],
    reply: "{The actor} [find] nothing on that subject in {the thing}.",
  },
});

@ruleset({
  name: "looking",
  requires: [Rooms, Consulting],
  responses: [says],
  grammar: {
    look: "look/l (around)",
    examine: ["examine/x/watch/describe/check/inspect/study [thing]", "look/l (at) [thing]"],
    read: "read [thing]",
    search: ["search [thing]", "look/l in/inside/into/through/on [thing]"],
    lookUnder: "look/l under/underneath/beneath [thing]",
    lookBehind: "look/l behind [thing]",
    consult: ["look up [text] in [thing]", "look [text] up in [thing]", "read (about) [text] in [thing]"].map(
      (line) => ({ line, reversed: true }),
    ),
  },
  needs: { examine: ["sight"], read: ["sight"], search: ["sight"], lookUnder: ["sight"], lookBehind: ["sight"] },
})
export class Looking {
  @given("entity")
  "look: describe the room"(actor: Entity): void {
    call("describeRoom", actor, false);
  }

  @after("entity")
  "look: report"(actor: Entity): Verdict {
    return report(toAllBut(actor, says.around({ actor })));
  }

  @given("entity", "entity")
  "examine: its description, contents and state"(actor: Entity, thing: Entity): void {
    const description = textFor(actor, call("description", thing, actor) ?? "");
    if (description !== "") tell(actor, description);
    const details = stack("details", thing, actor);
    for (const detail of details) tell(actor, detail);
    const hasContents = tellContents(actor, thing) || details.length > 0;
    if (description !== "" || hasContents) return;
    if (thing.has(Writing)) tell(actor, text(thing.get(Writing).text, { thing, actor }));
    else tell(actor, says.plain({ actor, thing }));
  }

  @given(Device, "entity")
  "details: on or off"(thing: Entity): Speech {
    return says.switched({ thing });
  }

  @after("entity", "entity")
  "examine: report"(actor: Entity, thing: Entity): Verdict {
    return report(toAllBut(actor, says.examined({ actor, thing })));
  }

  @given("entity", "entity")
  "read: what has no writing is examined"(actor: Entity, thing: Entity): Verdict | undefined {
    return act(actor, "examine", thing);
  }

  @given("entity", Writing)
  "read: its writing"(actor: Entity, thing: Entity): void {
    tell(actor, text(thing.get(Writing).text, { thing, actor }));
  }

  @given("entity", "entity")
  "search: most things hold nothing"(actor: Entity, thing: Entity): Verdict {
    return refuse(says.unsearchable({ actor, thing }));
  }

  @given("entity", any(Container, Supporter, Person))
  "search: what it holds"(actor: Entity, thing: Entity): void {
    if (!tellContents(actor, thing))
      tell(actor, says.nothingThere({ actor, thing, how: thing.has(Container) ? "in" : "on" }));
  }

  @check("entity", a(Container, non(Supporter), isOpaque))
  "search: can't see into what is shut"(actor: Entity, thing: Entity): Verdict {
    return encloses(thing, actor) ? pass : refuse(says.shut({ thing }));
  }

  @given("entity", "entity")
  "lookUnder: uncover what is there"(actor: Entity, thing: Entity): void {
    uncover(actor, thing, "under");
  }

  @given("entity", "entity")
  "lookBehind: uncover what is there"(actor: Entity, thing: Entity): void {
    uncover(actor, thing, "behind");
  }
}
