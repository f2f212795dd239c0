// What to type where any text or number would be accepted, and whether the game's own code gets to see it.
import type { Form } from "../../agents/action-forms.ts";
import { namedValues, SMALL_NUMBERS } from "../../agents/exact/named-values.ts";
import type { Option } from "../../agents/exact/options.ts";
import type { Filler } from "../../agents/slot-fillers.ts";
import type { Engine } from "../../commands/engine.ts";
import type { Slot } from "../../parser/grammar-lines.ts";
import type { Rule } from "../../rules/table.ts";
import { typings } from "../../story/command-grammar.ts";
import { Changes } from "../../world/changes.ts";
import { lazy } from "../../world/lazy.ts";
import { type GameRules, isShortPhrase, literalsIn } from "./game-rules.ts";
import { callerOf, isGameFile } from "./outside/callers.ts";

/** By kind of slot, what stands for all that no rule names. A wait is a short one. */
const SAMPLES: Readonly<Record<string, string>> = { number: "7919", duration: "2 minutes", time: "9:02 am" };
export const ANY_TEXT = "zyzzyva";
const MAX_NUMBERS = 100;

export const takesAnything = (verb: string): string => `"${verb}" takes any text or number, and only some were tried.`;

export class FreeText {
  /** The verbs whose text has turned out to reach the game's code by way of a rule for every verb. */
  private readonly revealed = new Set<string>();
  /** What the game's rules have in their variables. */
  constants: readonly string[] = [];
  private readonly typedCommands: ReadonlyMap<string, unknown>;
  /** Those that the world's own text and data mention, as a combination would be. */
  private readonly numbers: () => string[];

  constructor(
    private readonly engine: Engine,
    private readonly gameRules: GameRules,
  ) {
    this.typedCommands = engine.transact(typings);
    const entities = [...engine.kernel.store.everything.list()].map((entity) => entity.components());
    this.numbers = lazy(() => [...new Set(JSON.stringify(entities).match(/\b\d{2,9}\b/g))].slice(0, MAX_NUMBERS));
  }

  /** The words and numbers that these rules might be looking for. */
  guessesFor(rules: readonly Rule[] = this.gameRules.rules): string[] {
    return [
      ...new Set([
        ...literalsIn(rules),
        ...this.constants.filter(isShortPhrase).slice(0, MAX_NUMBERS),
        ...this.numbers(),
        ...SMALL_NUMBERS,
      ]),
    ];
  }

  guesses(form: Form, slot: Slot, earlier: readonly unknown[]): string[] {
    const { gameRules } = this;
    const { verb } = form;
    // The game's own token may well read more than it suggests.
    if (slot.kind === "value" && (slot.read.phrases || (slot.read.suggestions && !gameRules.tokens.has(slot.name))))
      return [];
    const rules = gameRules.readersOfText(form, earlier);
    const isRead = rules.length > 0 || this.typedCommands.has(verb) || this.revealed.has(verb);
    return [
      ...namedValues(this.engine.kernel.book, form, slot, earlier),
      ...(isRead ? this.guessesFor(rules.length > 0 ? rules : undefined) : []),
      (slot.kind === "value" && SAMPLES[slot.name]) || ANY_TEXT,
    ];
  }

  /** Takes note that the game's code has seen an option's text. True if that means that there is more to try. */
  reveal({ form, verb, actor, nouns, fillers }: Option): boolean {
    const earlier = [actor, ...nouns.slice(0, fillers.findIndex(isSample))];
    if (
      this.revealed.has(verb) ||
      this.typedCommands.has(verb) ||
      this.gameRules.readersOfText(form, earlier).length > 0
    )
      return false;
    this.revealed.add(verb);
    return true;
  }

  /** Runs an option's action. True if it has a sample that a rule of the game's is passed, reads from a list, or stores. */
  isSeenIn(option: Option, act: () => void): boolean {
    const sample = option.fillers.find(isSample);
    if (sample === undefined) {
      act();
      return false;
    }
    const { kernel } = this.engine;
    const { noun } = sample;
    let isSeen = this.typedCommands.has(option.verb);
    const get = (list: unknown[], key: string | symbol): unknown => {
      const value = Reflect.get(list, key);
      isSeen ||= value === noun && key !== "length" && isGameFile(callerOf(get));
      return value;
    };
    const watched = (arg: unknown): unknown =>
      Array.isArray(arg) && arg.includes(noun) ? new Proxy(arg, { get }) : arg;
    const inspect = (name: string, args: readonly unknown[]): unknown[] => {
      isSeen ||= args.includes(noun) && this.gameRules.mayRead(name, args, args.indexOf(noun));
      return args.map(watched);
    };
    kernel.intercepting(inspect, act);
    const written = Changes.of(kernel.journal.since(null)).flatMap(({ components }) => components);
    return isSeen || (noun === ANY_TEXT && written.some(({ after }) => JSON.stringify(after)?.includes(noun)));
  }
}

export const isSample = (filler: Filler | undefined): boolean =>
  filler !== undefined && !filler.entry && [ANY_TEXT, ...Object.values(SAMPLES)].includes(filler.phrase);
