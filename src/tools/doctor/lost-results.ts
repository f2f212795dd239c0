// Verdicts and messages that are made and then dropped, and templates that are left as plain strings.
import type { AnyNode } from "acorn";
import { LoadError } from "../../rules/errors.ts";
import { type Node, parseTemplate } from "../../text/template.ts";
import { withoutBeforehand } from "../common/catalogue.ts";
import { branchesOf, isFunction } from "../common/rule-source.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import { isCall, resultAt, stringIn } from "./syntax.ts";

const MUST_BE_USED = /^(refuse|stop|domainFail|first|ensure|firstInHand|firstOpen|pass|overrule|text|list)$/;

/** By function, which of its arguments is speech. */
const SPEECH: ReadonlyMap<string, number> = new Map([
  ..."say refuse stop report narrate endStory toActor toOnlookers toEveryone toThoseIn"
    .split(" ")
    .map((name) => [name, 0] as const),
  ..."tell notify confirm ask textFor".split(" ").map((name) => [name, 1] as const),
]);

export function droppedVerdicts({ source }: DoctorContext): Finding[] {
  return source.paths.flatMap((path) => {
    const statement = path.at(-1);
    if (statement?.type !== "ExpressionStatement") return [];
    return branchesOf(statement.expression).flatMap((node): Finding[] => {
      const name = source.importedAs(isCall(node) ? node.callee : node) ?? "";
      if (!MUST_BE_USED.test(name)) return [];
      const written = isCall(node) ? `${name}(...)` : name;
      const remedy =
        name === "text" || name === "list"
          ? `To have it read, write say(${written}).`
          : `Have the rule give it: return ${written}.`;
      const message = `Nothing is done with ${written}.`;
      return source.findingAt(node, { kind: "dropped-verdict", subject: name, message, remedy });
    });
  });
}

/** Brackets are common in plain text, as in "[Saved]" and "{G}", so only what is hardly ever plain counts. */
function isTemplate(words: string): boolean {
  const isTelling = (node: Node, at: number, nodes: readonly Node[]): boolean => {
    if (typeof node === "string") return false;
    if (node.kind === "verb") return /\b(you|it) $/i.test(String(nodes[at - 1]));
    return node.kind !== "slot" || node.form !== "bare" || /^[a-z][\w.-]{2,}$/.test(node.name ?? "");
  };
  try {
    return /[{[]/.test(words) && parseTemplate(words).some(isTelling);
  } catch (error) {
    if (error instanceof LoadError) return /\{(if|[Tt]he) \w/.test(words);
    throw error;
  }
}

export function plainTemplates({ source, ruleAt, book: { signatures } }: DoctorContext): Finding[] {
  const spoken: AnyNode[] = [];
  for (const [name, { arguments: given }] of source.calls())
    spoken.push(...given.slice(SPEECH.get(name) ?? Infinity).slice(0, 1));
  for (const path of source.paths) {
    const result = resultAt(path);
    const [rule, body] = (result && ruleAt(path)) || [];
    const declared = signatures.all(rule?.entry.function ?? "");
    const isSpeech = declared.length > 0 && declared.every((signature) => signature.result !== "Template");
    if (result && isSpeech && path.findLast(isFunction) === body) spoken.push(result);
  }
  return spoken.flatMap(branchesOf).flatMap((node): Finding[] => {
    const value = node.type === "Identifier" ? source.variables.get(node.name) : node;
    const words =
      value?.type === "TemplateLiteral" ? value.quasis.map((part) => part.value.cooked).join("…") : stringIn(value);
    if (words === undefined || !isTemplate(words)) return [];
    const message = `This is a plain string, so the player will read its brackets: "${words}"`;
    const remedy = "Make it a template, with its slots: text(..., { thing }).";
    return source.findingAt(node, { kind: "plain-template", subject: words, message, remedy });
  });
}

/** Text that a rule returns for a verb, or for a hook with no result. */
export function returnedTexts({ source, ruleAt, book: { signatures } }: DoctorContext): Finding[] {
  const isText = (node: AnyNode): boolean =>
    isCall(node)
      ? /^(text|list)$/.test(source.importedAs(node.callee) ?? "")
      : node.type === "TemplateLiteral" || Boolean(stringIn(node));
  return source.paths.flatMap((path): Finding[] => {
    const returned = resultAt(path);
    const words = returned && branchesOf(returned).find(isText);
    const [rule, body] = (words && ruleAt(path)) || [];
    if (!words || !rule || path.findLast(isFunction) !== body) return [];
    const declared = signatures.all(withoutBeforehand(rule.entry.function));
    if (declared.length === 0 || declared.some(({ result }) => result !== "void")) return [];
    const message = `The rule "${rule.entry.id}" returns text, which nobody will read.`;
    const remedy = "Pass it to say(...), report(...) or refuse(...), or make the rule that text with no function.";
    return source.findingAt(words, { kind: "dropped-verdict", subject: rule.entry.id, message, remedy });
  });
}
