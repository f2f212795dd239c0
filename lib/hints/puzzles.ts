// The `puzzles` option, and which of them are open.
import {
  aCallback,
  type Concern,
  checkName,
  defineOptions,
  derived,
  didYouMean,
  type Entity,
  idOf,
  isHandle,
  LoadError,
  proofreadTemplate,
  type Reference,
  Room,
  type SourceReader,
  world,
} from "rulewright/lib/standard";
import * as z from "zod";

/** It is given the player, so a guard such as `having(key)` will serve. */
type Condition = (player: Entity) => unknown;

/** A template, or one that is left out unless `when` holds. */
export type Clue = string | { readonly text: string; readonly when: Condition };

/** A line to type, perhaps in a certain room. It is left out once `until` holds. */
export interface Move {
  readonly type: string;
  readonly in?: Reference;
  readonly until?: Condition;
}

export interface Puzzle {
  /** A template, as the player might ask it. It is needed unless hints are given in order. */
  readonly question?: string;
  /** Words for HINT ABOUT, beside those of the question. */
  readonly aka?: readonly string[];
  readonly opens?: Condition;
  /** It opens only once these puzzles are solved. */
  readonly after?: string | readonly string[];
  readonly solved: Condition;
  /** The gentlest first. */
  readonly clues: readonly Clue[];
  /** For a last hint that says just what to type next: things to fetch, and moves to make. */
  readonly solution?: readonly (Reference | Move)[];
}

declare module "rulewright" {
  interface RulesetOptions {
    readonly puzzles?: Readonly<Record<string, Puzzle>>;
    /** HINT is always for the first open puzzle, and never asks which. */
    readonly hintsInOrder?: boolean;
  }
}

defineOptions(() => {
  const condition = aCallback();
  const reference = z.custom((value) => typeof value === "string" || isHandle(value), "must be a handle or an id");
  // Unions would not say which option was wrong.
  const longForm = (toLong: (short: unknown) => unknown, schema: z.ZodType): z.ZodType =>
    z.preprocess((value) => (typeof value === "object" ? value : toLong(value)), schema);
  const clue = z.strictObject({ text: z.string(), when: condition });
  const move = z.strictObject({ type: z.string().min(1), in: reference.optional(), until: condition.optional() });
  const puzzle = z.strictObject({
    question: z.string().optional(),
    aka: z.array(z.string()).optional(),
    opens: condition.optional(),
    after: longForm((name) => [name], z.array(z.string())).optional(),
    solved: condition,
    clues: z.array(longForm((text) => ({ text, when: () => true }), clue)),
    solution: z.array(longForm((thing) => ({ type: "take", in: thing }), move)).optional(),
  });
  return { puzzles: z.object().catchall(puzzle), hintsInOrder: z.boolean() };
}, "hinting");

const declared: () => { puzzles: ReadonlyMap<string, Puzzle>; isInOrder: boolean } = derived((modules) => {
  const puzzles = new Map<string, Puzzle>();
  for (const [name, puzzle] of modules.flatMap(({ definition }) => Object.entries(definition.puzzles ?? {}))) {
    if (puzzles.has(name)) throw new LoadError(`Two modules have a puzzle called "${name}".`);
    puzzles.set(name, puzzle);
  }
  return { puzzles, isInOrder: modules.some(({ definition }) => definition.hintsInOrder) };
});

export const puzzleNamed = (name: string): Puzzle => declared().puzzles.get(name) as Puzzle;

const earlierThan = ({ after = [] }: Puzzle): readonly string[] => [after].flat();

/** The names of the puzzles that HINT would help with now. */
export function openPuzzles(player: Entity): string[] {
  const { puzzles, isInOrder } = declared();
  const isOpen = (puzzle: Puzzle): boolean =>
    earlierThan(puzzle).every((name) => puzzleNamed(name).solved(player)) &&
    Boolean(puzzle.opens?.(player) ?? true) &&
    !puzzle.solved(player);
  const open = [...puzzles].flatMap(([name, puzzle]) => (isOpen(puzzle) ? name : []));
  return isInOrder ? open.slice(0, 1) : open;
}

function refuseCycles(name: string, path: readonly string[], sound: Set<string>): void {
  if (sound.has(name)) return;
  if (path.includes(name))
    throw new LoadError(
      `The puzzle "${name}" can never open, as it comes after itself: ${[...path, name].join(" -> ")}.`,
    );
  for (const earlier of earlierThan(puzzleNamed(name))) refuseCycles(earlier, [...path, name], sound);
  sound.add(name);
}

const isEndless = (step: Reference | Move): step is Move => typeof step === "object" && step.until === undefined;

export function proofreadPuzzles(): void {
  const { puzzles, isInOrder } = declared();
  for (const [name, puzzle] of puzzles) {
    const { question, clues, solution = [] } = puzzle;
    const about = `The puzzle "${name}"`;
    const unknown = earlierThan(puzzle).find((one) => !puzzles.has(one));
    if (unknown !== undefined)
      throw new LoadError(
        `${about} comes after "${unknown}", which is no puzzle.${didYouMean(unknown, puzzles.keys())}`,
      );
    if (clues.length + solution.length === 0) throw new LoadError(`${about} has no clues.`);
    if (question === undefined && !isInOrder)
      throw new LoadError(`${about} needs a question for the player to choose it by, or hintsInOrder: true.`);
    for (const one of [question ?? "", ...clues])
      proofreadTemplate(typeof one === "string" ? one : one.text, { about, slots: [] });
    const endless = solution.slice(0, -1).find(isEndless);
    if (endless)
      throw new LoadError(
        `${about} needs an until for the move "${endless.type}", or its hint would never go on to the next step.`,
      );
    for (const one of solution) {
      if (typeof one !== "object" && world.exactly(idOf(one))?.has(Room))
        throw new LoadError(
          `${about} has the room "${idOf(one)}" as a thing to fetch. For a move there, write { in, type }.`,
        );
      // A thing may be made in play, but a move's place must be there from the start.
      if (typeof one !== "object") checkName("entity", one, { about });
      else if (one.in !== undefined && !world.exactly(idOf(one.in))) {
        const near = didYouMean(idOf(one.in), world.query(Room).map(String));
        throw new LoadError(`${about} has a move in "${idOf(one.in)}", which is in no module's world.${near}`);
      }
    }
  }
  const sound = new Set<string>();
  for (const name of puzzles.keys()) refuseCycles(name, [], sound);
}

/** A thing or a verb may come about only in play, so a move that cannot be read is no load error. */
export function unreadableMoves(source: SourceReader): Concern[] {
  return [...declared().puzzles].flatMap(([name, { solution = [] }]) =>
    solution.flatMap((step) => {
      if (typeof step !== "object") return [];
      const word = source.misreadWord(step.type);
      if (word === undefined) return [];
      return {
        kind: "unreadable-line",
        subject: step.type,
        message: `The puzzle "${name}" tells the player to type "${step.type}", but the parser stops at "${word}".`,
        remedy: "Correct the line or, if it can be read only later in play, list it as intended.",
      };
    }),
  );
}
