import { loadOrder } from "../rules/load-order.ts";
import type { Module, ModuleDefinition } from "../rules/module.ts";
import { Story } from "../session/sequence.ts";
import type { SessionOptions } from "../session/session.ts";

/** In their usual wording, these quote a fault, a file's path or the author's ids. */
const DISCREET_WORDING = {
  "session.failed": "{note}[[The game has a fault, so nothing happened.]]{/note}",
  "session.lost": "{note}[[The game has changed since this save was made, and some of it is left out.]]{/note}",
  "session.notSaved": "Nothing was saved.",
  "session.notRestored":
    '"{name}" was not restored, and the game goes on as it was. It does not fit this game, or is from before something that has since been revealed.',
  "session.transcriptOn": "From here on, a transcript is kept.",
  "session.transcriptFailed": "The transcript has stopped.",
};

/** The options for a session whose text holds only what its player may know, and who keeps to one seat. */
export function discreetly(options: SessionOptions): SessionOptions {
  const { modules, seat = true } = options;
  return { ...options, modules: [...modules, discretionAfter(modules)], seat, hideSeed: true };
}

/** It comes last, to outrank the game's own wording. A story without a title must not take its id from it. */
function discretionAfter(modules: readonly Module[]): ModuleDefinition {
  const loaded = loadOrder([Story, ...modules], (definition) => definition);
  const isNamed = loaded.some(({ definition: { story } }) => (story?.id ?? story?.title) !== undefined);
  return { name: "rulewright:discretion", reword: DISCREET_WORDING, story: isNamed ? {} : { id: loaded.at(-1)?.name } };
}
