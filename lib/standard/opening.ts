import { a, after, check, type Entity, evident, given, non, refuse, ruleset, tx, type Verdict } from "rulewright";
import { ensure, report, responses } from "rulewright/story";
import { Closed, Locked, Openable, Transparent } from "./components.ts";
import { listable } from "./listing.ts";
import { Reach } from "./reach.ts";
import { sees } from "./sight.ts";
import { encloses } from "./tree.ts";

/** For a check to return: opens a thing if it is shut, and goes on. */
export function firstOpen(actor: Entity, thing: Entity): Verdict {
  return ensure(() => !thing.has(Closed), actor, "open", thing);
}

const says = responses("open", {
  cannot: "{The thing} [don't open].",
  already: "{The thing} [are] open already.",
  locked: "{The thing} [are] locked.",
  done: "{The actor} [open] {the thing}{if found}, and [find] {a found}{/if}.",
});

const closeSays = responses("close", {
  cannot: "{The thing} [don't close].",
  already: "{The thing} [are] shut already.",
  done: "{The actor} [shut] {the thing}.",
});

@ruleset({
  name: "opening",
  requires: [Reach],
  responses: [says, closeSays],
  predicates: { shut: a(Openable, Closed) },
  grammar: {
    open: "open/unwrap/uncover (up) [thing:shut]",
    close: ["close/shut/cover (up/off) [thing:open]", "close/shut/cover [thing:open] up"],
  },
})
export class Opening {
  @check("entity", Locked)
  "open: can't open what is locked"(_: Entity, thing: Entity): Verdict {
    return refuse(says.locked({ thing }));
  }

  @check("entity", non("shut"))
  @evident()
  "open: can only open what is shut"(_: Entity, thing: Entity): Verdict {
    return refuse(thing.has(Openable) ? says.already({ thing }) : says.cannot({ thing }));
  }

  @given("entity", "entity")
  "open: open it"(_: Entity, thing: Entity): void {
    tx.remove(thing, Closed);
  }

  @after("entity", "entity")
  "open: report"(actor: Entity, thing: Entity): Verdict {
    const wasHidden = !thing.has(Transparent) && !encloses(thing, actor);
    const found = wasHidden && listable(thing, actor, "in").filter((inside) => sees(actor, inside));
    return report(says.done({ actor, thing, found }));
  }

  @check("entity", non("open"))
  @evident()
  "close: can only close what is open"(_: Entity, thing: Entity): Verdict {
    return refuse(thing.has(Openable) ? closeSays.already({ thing }) : closeSays.cannot({ thing }));
  }

  @given("entity", "entity")
  "close: close it"(_: Entity, thing: Entity): void {
    tx.set(thing, Closed());
  }

  @after("entity", "entity")
  "close: report"(actor: Entity, thing: Entity): Verdict {
    return report(closeSays.done({ actor, thing }));
  }
}
