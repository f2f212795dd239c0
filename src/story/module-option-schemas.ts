// The options of modules that tell a story. They are here, and not where each is read, so that no bundle leaves one out.
import * as z from "zod";
import { aFunction, anyList, byName, defineOptions, names } from "../rules/module-options.ts";
import { STYLES } from "../text/marks.ts";
import { defineOwnVerbOptions } from "./verbs.ts";

const optional = (shape: z.ZodRawShape): z.ZodType => z.strictObject(shape).partial();

export function defineStoryOptions(): void {
  defineOwnVerbOptions();
  defineOptions(() => {
    const [text, number, flag] = [z.string(), z.number(), z.boolean()];
    const renames = byName(text);
    const picture = z.strictObject({ file: text, alt: text.optional() });
    return {
      story: optional({
        title: text,
        author: text,
        headline: text,
        intro: text,
        cover: picture,
        release: number,
        id: text,
        ifid: text,
        description: text,
        genre: text,
        language: text,
        firstPublished: text,
        maxScore: number,
        ranks: byName(text),
        startTime: text,
        minutesPerTurn: number,
        seats: names(),
        shared: flag,
        hasSecretSeed: flag,
      }),
      media: optional({
        pictures: byName(picture),
        sounds: byName(z.strictObject({ file: text, caption: text.optional() })),
        styles: byName(z.array(z.enum(STYLES))),
        styleSheet: text,
      }),
      scenes: byName(
        optional({
          begins: aFunction(),
          after: z.union([text, z.strictObject({ scene: text, ending: text })]),
          atStart: flag,
          ends: aFunction(),
          lasts: optional({ turns: number, minutes: number }),
          recurring: flag,
          while: aFunction(),
        }),
      ),
      globals: anyList(),
      counted: names(),
      options: byName(),
      cheats: byName(),
      whenShared: anyList(),
      bots: z.object({ act: aFunction(), choose: aFunction().optional() }),
      idsIn: byName(z.enum(["values", "keys", "none", "unknown"])),
      migrations: z.array(
        optional({
          dropComponents: names(),
          renameComponents: renames,
          dropFacts: names(),
          renameFacts: renames,
          dropFields: byName(names()),
          renameFields: byName(renames),
          addFields: byName(byName()),
          dropEntities: names(),
          renameEntities: renames,
          dropScenes: names(),
          renameScenes: renames,
          dropTimers: names(),
          renameTimers: renames,
          update: aFunction(),
        }),
      ),
      solving: optional({
        notes: names(),
        notesUnless: byName(text),
        shortcuts: names(),
        fleeting: names(),
        plainVerbs: names(),
      }),
      intended: byName(names()),
      chapters: byName(aFunction()),
      meantDeadEnds: names(),
    };
  });
}
