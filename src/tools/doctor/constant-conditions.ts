// Conditions that TypeScript accepts, and that have the same answer whatever the world is like.
import type { AnyNode } from "acorn";
import { branchesOf, isFunction } from "../common/rule-source.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import type { GameSource } from "./game-source.ts";
import { isCall, isCondition, keyOf, type Path, resultAt } from "./syntax.ts";

/** The options of rules, scenes, tasks and puzzles whose functions are asked for a yes or a no. */
const CONDITIONS = [
  "when",
  "actor",
  "thing",
  "other",
  "begins",
  "ends",
  "while",
  "until",
  "waitsFor",
  "opens",
  "solved",
];

/** By each function that makes a guard, how to ask its question in code. */
const GUARD_MAKERS: ReadonlyMap<string, string> = new Map([
  ["during", "scene(name).isHappening"],
  ["within", "within(place)(actor)"],
  ["having", "having(thing)(actor)"],
  ["seenBy", "seenBy(viewer)(thing)"],
  ["knowing", "knowing(secret)(actor)"],
  ["involving", "involving(thing)(nouns)"],
  ["has", "thing.has(Component)"],
  ["is", "thing === handle()"],
]);

/** The name of the option, if the path ends at a function that is given to Rulewright as a condition. */
function conditionAt(source: GameSource, path: Path): string | undefined {
  const [option, value] = path.slice(-2);
  const name = option?.type === "Property" && value && isFunction(value) ? keyOf(option) : undefined;
  const owner = path.findLast((node) => isCall(node) || keyOf(node) === "scenes");
  const isOurs = isCall(owner) ? source.importedAs(owner.callee) !== undefined : owner !== undefined;
  return isOurs && CONDITIONS.includes(name ?? "") ? name : undefined;
}

/** Such as `if (during("storm"))`, which tests the guard itself and not its answer. */
export function guardsAsTests({ source }: DoctorContext): Finding[] {
  return source.paths.flatMap((path) => {
    const [parent, node] = path.slice(-2);
    const upToFunction = path.slice(0, path.findLastIndex(isFunction) + 1);
    const answer = conditionAt(source, upToFunction) ? resultAt(path) : undefined;
    // `(isHard && within(yard)) || anything` chooses a guard.
    const isChoice = parent?.type === "LogicalExpression" && parent.operator !== "&&";
    const tested = answer ?? (node && isCondition(node, parent) && !isChoice ? node : undefined);
    return (tested ? branchesOf(tested) : []).flatMap((one): Finding[] => {
      const name = (isCall(one) && source.importedAs(one.callee)) || "";
      if (!GUARD_MAKERS.has(name)) return [];
      const message = `${name}(...) is used as a test, but it makes a guard, which always counts as true.`;
      const remedy = `To get its answer, write ${GUARD_MAKERS.get(name)}.`;
      return source.findingAt(one, { kind: "get-as-test", subject: name, message, remedy });
    });
  });
}

/** Such as `when: () => { lamp().has(Lit); }`. */
export function conditionsWithNoAnswer({ source }: DoctorContext): Finding[] {
  const answers = (node: AnyNode | undefined): boolean => /^(Return|Throw)Statement$/.test(node?.type ?? "");
  const answered = new Set(
    source.paths.filter((path) => answers(path.at(-1))).map((path) => path.findLast(isFunction)),
  );
  return source.paths.flatMap((path): Finding[] => {
    const [name, node] = [conditionAt(source, path), path.at(-1) as AnyNode];
    if (name === undefined || resultAt(path) || answered.has(node)) return [];
    const message = `The function for "${name}" returns nothing, so it never holds.`;
    const remedy = "Write return before its answer, or take away its braces.";
    return source.findingAt(node, { kind: "dropped-verdict", subject: name, message, remedy });
  });
}
