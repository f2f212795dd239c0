/** What a page's first fragments take for granted. It is put on one line, so it may hold no line comment. */
export const preludes: Readonly<Record<string, string>> = {
  "docs/guide/changing-actions.md": `
    import { a, after, award, beforehand, Closed, container, during, type Entity, given, instead, inTheDark, involving,
      non, report, text, within, you } from "rulewright/lib/standard";`,
  "docs/reference/games/delve.md": `
    import { a, component, type Entity, fact, given, non, say, tx } from "rulewright";
    import { afflict, Spoilt } from "rulewright/lib/vocabulary";
    import * as z from "zod";
    const Haunted = component("haunted");
    const Whispered = fact("whispered", z.object({ actor: z.string(), mirror: z.string() }));`,
};

/** The names by which pages import the packages that they show, from `src/index.ts`. */
export const packageNames: Readonly<Record<string, string>> = { "docs/guide/writing-a-library.md": "rulewright-wells" };

/** The reader's own `game.ts`, which any page may load. */
export const readersGame = `
  import { room, Standard, thing } from "rulewright/lib/standard";
  export default {
    requires: [Standard],
    world: [room("forge", "Forge", { contains: [thing("anvil", "anvil", { fixed: true })] })],
  };`;
