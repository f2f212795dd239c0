// The kinds of parameter that a story's hooks and verbs have.
import { grammar } from "../parser/grammar.ts";
import { topic } from "../parser/topics.ts";
import { wordsIn } from "../parser/words.ts";
import { kernel } from "../rules/ambient.ts";
import type { ParamKind } from "../rules/hooks.ts";
import { stockResponses } from "../text/prose.ts";
import { sceneNames } from "./scenes.ts";

/** For a name such as "takeOff" or "light", which is how a verb is typed and not what it is called. */
export function explainTyped(name: string): string {
  const [word = "", ...more] = wordsIn(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "));
  const lines = (grammar().byFirstWord.get(word) ?? []).filter(({ verb }) => verb !== "");
  const literals = (line: (typeof lines)[number]): (readonly string[])[] =>
    line.elements.flatMap((one) => (one.kind === "literal" && !one.isOptional ? [one.words] : []));
  const fitting = lines.filter((line) => more.every((typed) => literals(line).some((words) => words.includes(typed))));
  const fewest = Math.min(...fitting.map((line) => literals(line).length));
  const verbs = new Set(fitting.flatMap((line) => (literals(line).length === fewest ? `"${line.verb}"` : [])));
  return verbs.size > 0 ? ` Typed, that means ${[...verbs].join(" or ")}.` : "";
}

export const storyKinds: Readonly<Record<string, ParamKind>> = {
  // An action needs no grammar, so any function with rules may be one.
  verb: {
    guard: "string",
    known: () => [...grammar().byVerb.keys(), ...kernel("A verb").book.names],
    explain: explainTyped,
  },
  nouns: { guard: "array", items: ["thing", "other"] },
  text: { guard: "string", forString: (phrases) => topic(...phrases.split(/\s*,\s*/)) },
  scene: { guard: "string", known: sceneNames },
  response: { guard: "string", known: () => stockResponses().keys() },
  Message: { guard: "function" },
};
