// Of two grammar lines that read the same command, the later wins. Between strangers, the game must choose.
import { kernel } from "../rules/ambient.ts";
import { PHASES } from "../rules/dispatch.ts";
import { LoadError } from "../rules/errors.ts";
import type { LoadedModule } from "../rules/module.ts";
import { areStrangers, preferredAmong, refuseRivals } from "../rules/rivals.ts";
import { type CompiledLine, type Element, isThingSlot } from "./grammar-lines.ts";

export function settleRivalLines(byFirstWord: Map<string, CompiledLine[]>, modules: readonly LoadedModule[]): void {
  const byName = new Map(modules.map((module) => [module.name, module]));
  const moduleOf = (line: CompiledLine): LoadedModule => byName.get(line.module) as LoadedModule;
  for (const [word, lines] of byFirstWord) {
    const preferred = preferredAmong(word, lines.map(moduleOf))?.name;
    if (preferred !== undefined)
      lines.sort((one, other) => Number(other.module === preferred) - Number(one.module === preferred));
    lines.forEach((line, at) => {
      // Only the first line that hides it ever wins.
      const winner = lines.find((other, place) => place < at && other.module !== line.module && hides(other, line));
      if (winner === undefined || line.givesWay || winner.givesWay || !areStrangers(moduleOf(winner), moduleOf(line)))
        return;
      if (winner.verb === line.verb) refuseRivalAnswers(line.verb, moduleOf(line), moduleOf(winner));
      else if (winner.module !== preferred)
        refuseRivals(
          word,
          `understand "${word}", as "${line.line}" and "${winner.line}"`,
          moduleOf(line),
          moduleOf(winner),
        );
    });
  }
}

const isNeeded = (element: Element): boolean => element.kind !== "literal" || !element.isOptional;

/** Whether there is a command that both read, and which `later` takes whatever the circumstances. */
function hides(later: CompiledLine, earlier: CompiledLine): boolean {
  const [ones, others] = [later.elements.filter(isNeeded), earlier.elements.filter(isNeeded)];
  const readsAlike = (one: Element, other: Element): boolean => {
    if (one.kind === "literal") return other.kind === "literal" && one.words.some((word) => other.words.includes(word));
    if (other.kind === "literal") return false;
    if (isThingSlot(one)) return isThingSlot(other) && one.filter === undefined && other.filter === undefined;
    return one.kind === other.kind && (one.kind !== "value" || one.name === (other as typeof one).name);
  };
  return (
    !later.when && ones.length === others.length && ones.every((one, at) => readsAlike(one, others[at] as Element))
  );
}

/** Strangers may share an action and each add cases to it, but only one can have the last word on all of them. */
function refuseRivalAnswers(verb: string, earlier: LoadedModule, later: LoadedModule): void {
  const { book } = kernel("A grammar");
  const [first, second] = [earlier, later].map((module) =>
    book.rules.find(
      ([{ module: owner }, { phase, conditions }, table]) =>
        owner === module &&
        PHASES[phase] === "given" &&
        conditions.every(({ pattern }) => pattern.op === "kind") &&
        [1, 2, 3].some((arity) => table === book.table(verb, arity)),
    ),
  );
  if (first === undefined || second === undefined || first[2] !== second[2]) return;
  throw new LoadError(
    `The unrelated modules "${earlier.name}" and "${later.name}" both declare "${verb}" and answer it. Choose in your game's options, by taking one out: remove: ["${first[0].id}"]`,
  );
}
