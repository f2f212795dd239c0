import { given, ruleset } from "rulewright";
import { Menus } from "./menus.ts";
import type { Partners } from "./partners.ts";
import { proofreadDialogue } from "./proofreading.ts";
import { SHORTHAND, type Shorthand } from "./shorthand.ts";
import type { Suggesting } from "./suggesting.ts";
import type { Talking } from "./talking.ts";
import { unreachableTopics } from "./unreachable.ts";

/** The whole library. */
@ruleset({
  name: "dialogue",
  requires: [Menus],
  solving: { notes: ["linesHeard"], shortcuts: [...SHORTHAND, "chooseFromMenu"], fleeting: ["justSpoke"] },
})
export class Dialogue {
  @given({}) "proofread: the replies" = proofreadDialogue;
  @given({}) "audit: replies that can never come up" = unreachableTopics;
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/conversation": Partners | Talking | Shorthand | Suggesting | Menus;
  }
}
