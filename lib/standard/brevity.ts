import { type Entity, given, ruleset, say, tx } from "rulewright";
import { responses, verb } from "rulewright/story";
import { Rooms, Verbosity } from "./rooms.ts";

const says = responses("verbosity", {
  always: "Rooms will be described in full each time you come to them.",
  once: "Rooms will be described in full only the first time.",
  never: "Rooms will be described in full only when you LOOK.",
});

const describing =
  (describe: "always" | "once" | "never") =>
  (player: Entity): void => {
    tx.set(player, Verbosity({ describe }));
    say(says[describe]());
  };

export const brevityVerbs = {
  verbose: verb("verbose/long", { outOfWorld: true }),
  brief: verb("brief/normal", { outOfWorld: true }),
  superbrief: verb("superbrief/short", { outOfWorld: true }),
};

@ruleset({
  name: "brevity",
  requires: [Rooms],
  responses: [says],
  verbs: brevityVerbs,
  solving: { notes: ["verbosity"] },
})
export class Brevity {
  @given({}) verbose = describing("always");
  @given({}) brief = describing("once");
  @given({}) superbrief = describing("never");
}
