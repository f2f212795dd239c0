// A game whose every command leaves a mark that can be looked for: NOTE 7, then LEDGER.
import { component, type Entity, fact, given, ruleset, tx, type Verdict, world } from "rulewright";
import { report, responses, room, Standard } from "rulewright/lib/standard";
import { z } from "zod";

const Slip = component("slip", z.object({ number: z.int() }));
/** Bulk, so that a few dozen notes call for a new snapshot. */
const Blotter = component("blotter", z.string());
const Noted = fact("noted", z.int(), { keep: 5 });

const says = responses("ledger", { noted: "Noted {number}.", listed: "Ledger: {numbers} end." });

@ruleset({
  name: "ledger",
  story: { id: "ledger", title: "Ledger", shared: true },
  requires: [Standard],
  components: [Slip, Blotter],
  facts: [Noted],
  responses: [says],
  grammar: { note: ["note [number]"], ledger: ["ledger"] },
  world: [room("office", "Office")],
})
export default class Ledger {
  @given("entity", "number")
  "note: write a slip"(_: Entity, number: number): Verdict {
    tx.spawn(Slip({ number }));
    tx.set(world.require("office"), Blotter(String(number).padEnd(30_000, "é")));
    tx.record(Noted(number));
    return report(says.noted({ number: String(number) }));
  }

  @given("entity")
  "ledger: read the slips"(): Verdict {
    const numbers = world.query(Slip).map((slip) => slip.get(Slip).number);
    return report(says.listed({ numbers: ["start", ...numbers].join(" ") }));
  }
}
