import * as z from "zod";
import { derived } from "../rules/derived.ts";
import { defineOptions } from "../rules/module-options.ts";
import { english } from "./english/index.ts";
import type { Language } from "./language.ts";

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** Replaces English. The last module to give one decides. */
    readonly language?: Language;
  }
}

defineOptions(() => ({ language: z.object({ keywords: z.object() }) }));

export const language: () => Language = derived(
  (modules) => modules.findLast(({ definition }) => definition.language)?.definition.language ?? english,
);
