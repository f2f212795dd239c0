import type { JsonAction } from "../commands/json-actions.ts";
import type { Choice } from "../story/questions.ts";
import type { View } from "../story/view.ts";

/** Everything that a bot is given to decide on. */
export interface Seen {
  readonly view: View;
  /** These two are since a person's last command. */
  readonly notifications: readonly string[];
  readonly moves: readonly { readonly input: string | JsonAction; readonly text: string }[];
}

/** Plays a seat. It must keep no state and use no chance, or a replay would go differently. */
export interface Bot {
  /** Its next move, or nothing while it has none to make. */
  act(seen: Seen): string | JsonAction | undefined;
  /** A choice or its index. Anything else takes the default. */
  choose?(choice: Choice, seen: Seen): string | number | undefined;
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** Plays each of `story.seats` that no person has taken. */
    readonly bots?: Bot;
  }
}
