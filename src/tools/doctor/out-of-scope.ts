// Reads words against things that need not be in scope.
import { Interpreter } from "../../parser/interpreter.ts";
import { type Entry, entriesFor, Lexicon } from "../../parser/lexicon.ts";
import type { Entity } from "../../world/entity.ts";
import type { DoctorContext } from "./context.ts";

/** Has these things in scope, and in every range. */
export class FixedLexicon extends Lexicon {
  constructor(
    player: Entity,
    private readonly fixed: readonly Entry[],
  ) {
    super(player);
  }

  override entries(): readonly Entry[] {
    return this.fixed;
  }
}

export function misreadWord({ player, inspected }: DoctorContext, line: string): string | undefined {
  const lexicon = new FixedLexicon(player, entriesFor(inspected.map(({ entity }) => entity)));
  const interpreter = new (class extends Interpreter {
    protected override lexiconFor = () => lexicon;
  })();
  let step = interpreter.first(line, player);
  while (interpreter.hasMore) step = interpreter.next(player);
  const [, word] = ("problem" in step && step.problem?.split(" ")) || [];
  // An order is read in the listener's own scope, and a thing may suit its slot only later.
  return word === undefined || lexicon.words().has(word) ? undefined : word;
}
