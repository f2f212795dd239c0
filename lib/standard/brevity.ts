import { type Entity, type ModuleDefinition, rule, say, tx } from "rulewright";
import { responses } from "rulewright/story";
import { Rooms, Verbosity } from "./rooms.ts";

const says = responses("verbosity", {
  always: "Rooms will be described in full each time you come to them.",
  once: "Rooms will be described in full only the first time.",
  never: "Rooms will be described in full only when you LOOK.",
});

const MODES = { verbose: "always", brief: "once", superbrief: "never" } as const;

export const Brevity: ModuleDefinition = {
  name: "brevity",
  requires: [Rooms],
  responses: [says],
  grammar: { verbose: "verbose/long", brief: "brief/normal", superbrief: "superbrief/short" },
  outOfWorld: Object.keys(MODES),
  solving: { notes: ["verbosity"] },
  rules: Object.entries(MODES).map(([verb, describe]) =>
    rule.given(verb, ["entity"], (player: Entity) => {
      tx.set(player, Verbosity({ describe }));
      say(says[describe]());
    }),
  ),
};
