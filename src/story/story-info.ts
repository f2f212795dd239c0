import { finderOf, kernel, world } from "../rules/ambient.ts";
import { derived } from "../rules/derived.ts";
import { Observer } from "../rules/speech.ts";
import type { Picture } from "../text/media.ts";
import { STORY_ID } from "../text/slot-values.ts";
import type { Entity } from "../world/entity.ts";
import { sharing, sharingOf } from "./shared/players.ts";

export interface StoryInfo {
  readonly title?: string;
  readonly author?: string;
  /** A line under the title. */
  readonly headline?: string;
  /** A template, said before all else. */
  readonly intro?: string;
  /** A PNG or JPEG file, shown above the opening and given to archives. */
  readonly cover?: Picture;
  readonly release?: number;
  /** What marks a save as this game's. The default is the title: to change that, set this to the old one. */
  readonly id?: string;
  /** What archives know the game by. An `id` that is a UUID serves as this. */
  readonly ifid?: string;
  /** For a release's iFiction record: a blurb, in plain text, with blank lines between its paragraphs. */
  readonly description?: string;
  /** For the record: such as "Mystery". */
  readonly genre?: string;
  /** For the record: such as "fr" or "en-GB". The default is "en". */
  readonly language?: string;
  /** For the record: such as "2027" or "2027-10-01". */
  readonly firstPublished?: string;
  readonly maxScore?: number;
  /** By the least score that earns it, each rank. */
  readonly ranks?: Readonly<Record<number, string>>;
  /** Such as "9:30 pm". The default is 9 am. */
  readonly startTime?: string;
  readonly minutesPerTurn?: number;
  /** For a game of several players, their ids. At one keyboard, PASS hands it to the next. */
  readonly seats?: readonly string[];
  /** Whether a server puts all its players in one world. By default each has a story of their own. */
  readonly shared?: boolean;
  /** Keeps the seed out of the banner, where it would give away a shuffle. */
  readonly hasSecretSeed?: boolean;
}

/** What a library promises the solver, of its own rules and those of all that it requires. */
interface SolverHints {
  /** The names of components, and "clock", that these rules read only to word their text or to take shortcuts. */
  readonly notes?: readonly string[];
  /** More notes, each of which counts as one only in a game that has no code of its own for the hook that it names. */
  readonly notesUnless?: Readonly<Record<string, string>>;
  /** Verbs that do nothing that a series of other actions could not. */
  readonly shortcuts?: readonly string[];
  /** The names of components that an action sets, and that the rest of its turn may take off again. */
  readonly fleeting?: readonly string[];
  /** Of actions with one effect, a walkthrough uses the earliest of these verbs. */
  readonly plainVerbs?: readonly string[];
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    readonly solving?: SolverHints;
    readonly story?: StoryInfo;
  }
}

/** What the modules say of the story; where two differ, the later. */
export const storyInfo: () => StoryInfo & { readonly id: string } = derived((modules) => {
  const info: StoryInfo = Object.assign({}, ...modules.map(({ definition }) => definition.story));
  return { ...info, id: info.id ?? info.title ?? modules.at(-1)?.name ?? "story" };
});

export { STORY_ID };

const findStory = finderOf(STORY_ID);

/** The entity that holds the clock, the score and the like. */
export function storyState(): Entity {
  return findStory() ?? world.require(STORY_ID);
}

/** What holds the score and the ending: the story or, in a shared world, the player's character. */
export function ownState(): Entity {
  return sharing()?.player ?? storyState();
}

/** In a shared world, the one whose turn it is. */
export function thePlayer(): Entity {
  const running = kernel("thePlayer");
  const player = sharingOf(running)?.player ?? running.store.holders(Observer.key).list()[0];
  if (player) return player;
  throw new Error(
    'The story has no player. Require rulewright/lib/standard, or spawn an Observer() in a "build" rule.',
  );
}

/** `known`, unless a rule has since made someone else the player. */
export function playerSince(known: Entity): Entity {
  return known.has(Observer) ? known : thePlayer();
}
