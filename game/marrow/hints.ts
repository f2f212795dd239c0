import { knows } from "rulewright/lib/conversation";
import { Hints } from "rulewright/lib/hints";
import type { ModuleDefinition } from "rulewright/lib/standard";
import { Clues, outing, pipe, proposal, rule, shot, slippers } from "./clues.ts";

export const Puzzles: ModuleDefinition = {
  name: "puzzles",
  requires: [Clues, Hints],
  hintsInOrder: true,
  puzzles: {
    body: {
      solved: (player) => knows(player, shot),
      clues: ["A detective usually begins with the body.", "The glasshouse is east of the garden."],
      solution: [{ in: "glasshouse", type: "examine marrow" }],
    },
    pipe: {
      solved: (player) => knows(player, pipe),
      clues: ["Ask everyone about last night. Dunnock has lost something: where?", "Two people sat up in the kitchen."],
      solution: [{ in: "kitchen", type: "examine chairs" }],
    },
    dunnock: {
      solved: (player) => knows(player, proposal),
      clues: ["Whose name begins with D?", "SHOW PIPE TO DUNNOCK, and answer him YES or NO."],
    },
    budge: {
      solved: (player) => knows(player, slippers),
      clues: ["Dunnock was not alone in the kitchen.", "TELL MRS BUDGE ABOUT THE PROPOSAL."],
    },
    colonel: {
      solved: (player) => knows(player, outing),
      clues: [
        "What Mrs Budge found does not fit one person's story.",
        "ASK THE COLONEL ABOUT THE SLIPPERS. He is on the terrace.",
      ],
    },
    letter: {
      solved: (player) => knows(player, rule),
      clues: ["Something happened yesterday evening to upset the Colonel.", "His study is empty while he is outside."],
      solution: [{ in: "study", type: "read letter" }],
    },
    culprit: {
      solved: () => false,
      clues: [
        "Read your NOTES. Who had something to fear from the new rule?",
        "ACCUSE THE COLONEL. When he asks why, SHOW him the SHOT.",
      ],
    },
  },
};
