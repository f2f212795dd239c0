import type { ModuleDefinition } from "rulewright";
import { Appeals } from "./appeal.ts";
import { Brevity } from "./brevity.ts";
import { Clothing } from "./clothing.ts";
import { Conversation } from "./conversation.ts";
import { Devices } from "./devices.ts";
import { Eating } from "./eating.ts";
import { Entering } from "./entering.ts";
import { Gestures } from "./gestures.ts";
import { Handling } from "./handling.ts";
import { Locks } from "./locks.ts";
import { Phrasings } from "./phrasings.ts";
import { Putting } from "./putting.ts";
import { Updates } from "./save-repairs.ts";
import { Absence } from "./shared/absence.ts";
import { Characters } from "./shared/characters.ts";
import { Chat } from "./shared/chat.ts";
import { Neighbours } from "./shared/neighbours.ts";
import { System } from "./system.ts";
import { Viewing } from "./view.ts";
import { Wayfinding } from "./wayfinding.ts";

const PARTS = [
  Gestures,
  Handling,
  Conversation,
  Wayfinding,
  Entering,
  Putting,
  Locks,
  Devices,
  Clothing,
  Eating,
  Brevity,
  System,
  Updates,
  Viewing,
  Appeals,
  Phrasings,
];

/** The whole library. Where two grammar lines fit equally well, the later module's wins. */
export const Standard: ModuleDefinition = {
  name: "standard",
  requires: PARTS,
  whenShared:
    typeof IS_PAGE === "undefined"
      ? [{ name: "standard-shared", requires: [...PARTS, Characters, Absence, Neighbours, Chat] }]
      : [],
  solving: {
    notes: ["clock", "visited", "lastSeen", "discussed"],
    notesUnless: { bearings: "describeRoom" },
    shortcuts: ["goTo", "find", "discuss"],
    plainVerbs: [
      "wait",
      "go",
      "examine",
      "enter",
      "take",
      "drop",
      "open",
      "unlock",
      "switchOn",
      "push",
      "putOn",
      "insert",
    ],
  },
};
