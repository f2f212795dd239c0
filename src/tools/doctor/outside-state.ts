// What a game keeps or reads outside its world, where undo, saves and replays miss it.
import type { AnyNode } from "acorn";
import { full } from "acorn-walk";
import { isFunction } from "../common/rule-source.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import type { GameSource } from "./game-source.ts";
import { isCall, keyOf, type Path } from "./syntax.ts";

const CHANGERS = /^(push|pop|shift|unshift|splice|sort|reverse|fill|add|set|delete|clear)$/;
/** These give a part of their object, and not a copy. */
const PICKERS = /^(find|findLast|at|get)$/;
const STAGES = /^(validate|load|calc|mutate|emit|kind)$/;

const CHANCE = "Draw from the game's own generator: random.float(), random.int(1, 6) or random.pick([...]).";
const TIME = "Go by the game's own clock: clock() or timeOfDay().";
const OUTSIDE_INPUT: ReadonlyMap<string, string> = new Map([
  ...["Math.random", "crypto.randomUUID", "crypto.getRandomValues"].map((name) => [name, CHANCE] as const),
  ...["Date", "Date.now", "performance.now"].map((name) => [name, TIME] as const),
]);

export function outsideState({ source, ruleAt }: DoctorContext): Finding[] {
  const playCode = new PlayCode(source);
  return source.paths.flatMap((path): Finding[] => {
    const node = path.at(-1) as AnyNode;
    const input = inputReadBy(node);
    const changed = input ? undefined : changedOutside(path, playCode, source, () => ruleAt(path) !== undefined);
    if (!input && !changed) return [];
    const id = ruleAt(path)?.[0].entry.id;
    const who = id ? `The rule "${id}"` : "This code";
    const message = input
      ? `${who} uses ${input}, so the same seed and commands will not give the same game.`
      : `${who} changes ${changed}, which is outside the world, so UNDO, SAVE and refusals miss it.`;
    const remedy = OUTSIDE_INPUT.get(input ?? "") ?? "Keep it in globals(...) or a component.";
    return source.findingAt(node, { kind: "outside-state", subject: id ?? input ?? changed ?? "", message, remedy });
  });
}

function inputReadBy(node: AnyNode): string | undefined {
  const isNow = (node.type === "NewExpression" || isCall(node)) && node.arguments.length === 0;
  if (isNow && node.callee.type === "Identifier" && node.callee.name === "Date") return "Date";
  const name =
    node.type === "MemberExpression" && node.object.type === "Identifier" ? `${node.object.name}.${keyOf(node)}` : "";
  return OUTSIDE_INPUT.has(name) ? name : undefined;
}

/** Tells the functions that run in play from those that run once, as the game is imported. */
class PlayCode {
  private readonly helpers = new Set<AnyNode | undefined>();

  constructor(private readonly source: GameSource) {
    const uses = source.paths.filter((path) => {
      const node = path.at(-1);
      const value = source.firstValueOf(node);
      return (
        value !== undefined && isFunction(value) && path.at(-2) !== value && path.at(-2)?.type !== "VariableDeclarator"
      );
    });
    for (let count = -1; count < this.helpers.size; ) {
      count = this.helpers.size;
      for (const path of uses) {
        const node = path.at(-1) as AnyNode & { name: string };
        if (this.around(path) || this.isKept(node, path.at(-2))) this.helpers.add(source.variables.get(node.name));
      }
    }
  }

  /** The outermost function around a node that runs in play. */
  around(path: Path): AnyNode | undefined {
    return path.find((node, at) => isFunction(node) && (this.helpers.has(node) || this.isKept(node, path[at - 1])));
  }

  /** Whether a function is kept for later, and not called at once. */
  private isKept(node: AnyNode, parent: AnyNode | undefined): boolean {
    if (isCall(parent)) {
      const isOurs = this.source.importedAs(parent.callee) !== undefined || STAGES.test(keyOf(parent.callee) ?? "");
      return parent.callee !== node && isOurs && this.source.importedAs(parent.callee) !== "derived";
    }
    if (parent?.type === "MethodDefinition") return parent.kind !== "constructor";
    return /^(Property|PropertyDefinition|ReturnStatement|ArrowFunctionExpression)$/.test(parent?.type ?? "");
  }
}

/** In a decorated class, the compiler turns each use of `this.#name` into a call such as `__privateSet(this, _name)`. */
function privateFieldOf(node: AnyNode | null | undefined, use = "__private"): string | undefined {
  const [, field] = isCall(node) && "name" in node.callee && node.callee.name.startsWith(use) ? node.arguments : [];
  return field && "name" in field ? `this.#${field.name.slice(1)}` : undefined;
}

/** What an expression assigns to or changes. Filling a cache with `??=` is no change. */
function targetOf(node: AnyNode): AnyNode | undefined {
  if (privateFieldOf(node, "__privateSet")) return node;
  if (node.type === "UpdateExpression") return node.argument;
  if (node.type === "AssignmentExpression") return node.operator === "??=" ? undefined : node.left;
  if (node.type === "UnaryExpression") return node.operator === "delete" ? node.argument : undefined;
  if (!isCall(node) || node.callee.type !== "MemberExpression") return undefined;
  const [{ callee }, [first]] = [node, node.arguments];
  if (keyOf(callee) === "assign" && first) return { ...callee, object: first } as AnyNode;
  return CHANGERS.test(keyOf(callee) ?? "") ? callee : undefined;
}

/** Whether it makes something that can be changed. A WeakMap can only be a cache, and a call may be to `globals`. */
const isOwnObject = (value: AnyNode | null | undefined): boolean =>
  /^(Object|Array|Class)Expression$/.test(value?.type ?? "") ||
  (value?.type === "NewExpression" && !/^Weak/.test("name" in value.callee ? value.callee.name : ""));

function changedOutside(
  path: Path,
  playCode: PlayCode,
  source: GameSource,
  isInRule: () => boolean,
): string | undefined {
  const target = targetOf(path.at(-1) as AnyNode);
  const inner = target && playCode.around(path);
  if (target === undefined || inner === undefined) return undefined;
  const locals = variablesIn(inner);
  const outers = new Map(
    path
      .slice(0, path.indexOf(inner))
      .filter(isFunction)
      .flatMap((outer) => [...variablesIn(outer)]),
  );
  const followed = new Set<string>();

  function ownerOf(node: AnyNode | null | undefined, isWhole: boolean): string | undefined {
    if (node?.type === "ChainExpression") return ownerOf(node.expression, isWhole);
    if (privateFieldOf(node)) return isInRule() ? privateFieldOf(node) : undefined;
    if (isCall(node)) return PICKERS.test(keyOf(node.callee) ?? "") ? ownerOf(node.callee, false) : undefined;
    if (node?.type === "MemberExpression") {
      if (node.object.type !== "ThisExpression") return ownerOf(node.object, false);
      const members = path.findLast((one) => one.type === "ClassBody")?.body ?? [];
      const field = members.find((one) => keyOf(one) === keyOf(node));
      const isChanged = isWhole || (field?.type === "PropertyDefinition" && isOwnObject(field.value));
      return isChanged && isInRule() ? `this.${keyOf(node)}` : undefined;
    }
    if (node?.type !== "Identifier" || followed.has(node.name)) return undefined;
    followed.add(node.name);
    if (locals.has(node.name)) return isWhole ? undefined : ownerOf(locals.get(node.name), false);
    const isChanged =
      isWhole || node.name === "globalThis" || isOwnObject(outers.get(node.name) ?? source.variables.get(node.name));
    return isChanged ? node.name : undefined;
  }
  return ownerOf(target, !isCall(path.at(-1)));
}

/** By name, each variable that a function declares, with what it starts as or is an item of. */
function variablesIn(root: AnyNode): Map<string, AnyNode | null | undefined> {
  const variables = new Map<string, AnyNode | null | undefined>();
  const declare = (pattern: AnyNode, value?: AnyNode | null): void =>
    full(
      { type: "VariableDeclarator", id: pattern } as AnyNode,
      (one) => one.type === "Identifier" && variables.set(one.name, value),
    );
  full(root, (node) => {
    if (node.type === "VariableDeclarator") declare(node.id, node.init);
    else if ("params" in node) for (const param of node.params) declare(param);
    else if (node.type === "ForOfStatement" && node.left.type === "VariableDeclaration")
      for (const { id } of node.left.declarations) declare(id, node.right);
  });
  return variables;
}
