import type { About } from "./about.ts";
import type { Achievements } from "./achievements.ts";
import type { Footnotes } from "./footnotes.ts";
import type { FullScore } from "./full-score.ts";
import type { Tutorial } from "./tutorial.ts";

export { About } from "./about.ts";
export { type Achievement, Achievements, achieve, achievement } from "./achievements.ts";
export { Footnotes } from "./footnotes.ts";
export { FullScore } from "./full-score.ts";
export type { Lesson } from "./lessons.ts";
export { Tutorial } from "./tutorial.ts";

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/aids": About | Achievements | Footnotes | FullScore | Tutorial;
  }
}
