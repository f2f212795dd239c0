// Checks, as a game loads, that all that a template names is there to be found.
import { kernel, world } from "../rules/ambient.ts";
import { testFor } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import type { LoadedModule } from "../rules/module.ts";
import { namesOfKind, noteSlip, type SlipSite } from "../rules/slips.ts";
import type { ComponentType } from "../world/definitions.ts";
import { didYouMean } from "../world/suggest.ts";
import { mediaCalled } from "./media.ts";
import { STORY_ID } from "./slot-values.ts";
import { type Node, parseTemplate } from "./template.ts";

interface TemplateSite extends SlipSite {
  /** The slots that it will be given. Without this, only its guards are checked. */
  readonly slots?: readonly string[] | undefined;
  /** Those that may have no value, and so must be tested with {if}. */
  readonly optionalSlots?: readonly string[];
  /** @internal How to make sure of an optional slot, if not by a guard. */
  readonly remedy?: string | undefined;
  /** @internal */
  readonly module?: LoadedModule;
}

/** These slots are entities, so their fields are components. */
const ENTITIES = ["actor", "observer", "thing", "other"];

/** In a `proofread` rule: reports a template that is malformed, or that names what there is not. */
export function proofreadTemplate(template: string, site: TemplateSite): void {
  if (typeof IS_PAGE === "undefined" && /[{[]/.test(template)) check(template, site);
}

function check(template: string, site: TemplateSite): void {
  try {
    visit(parseTemplate(template), site, []);
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    noteSlip("unknown-name", template, `has faulty text. ${error.message}`, site);
  }
}

/** `tested` are the names that an enclosing {if} has found to have a value. */
function visit(nodes: readonly Node[], site: TemplateSite, tested: readonly string[]): void {
  for (const node of nodes) {
    if (typeof node === "string") continue;
    const isTest = node.kind === "if" && node.guard === undefined && node.comparison === undefined;
    if (node.kind === "if" && node.guard !== undefined) testFor(node.guard, "It", site.module);
    if ("called" in node) mediaCalled(node.tag, node.called);
    if (site.slots) for (const name of namesIn(node)) if (!tested.includes(name)) checkName(name, isTest, site);
    if (!("branches" in node)) continue;
    for (const [at, branch] of node.branches.entries())
      visit(branch, site, isTest && at === Number(node.isNegated) ? [...tested, node.name] : tested);
  }
}

function namesIn(node: Exclude<Node, string>): string[] {
  const names = node.kind === "verb" ? [node.subject] : "name" in node ? [node.name] : [];
  return [...names, node.kind === "if" ? node.comparison?.other : undefined].filter((name) => typeof name === "string");
}

export const allNamesIn = (nodes: readonly Node[]): string[] =>
  nodes.flatMap((node) =>
    typeof node === "string"
      ? []
      : [...namesIn(node), ...("branches" in node ? node.branches.flatMap(allNamesIn) : [])],
  );

function checkName(name: string, isTest: boolean, site: TemplateSite): void {
  const { slots = [], optionalSlots = [] } = site;
  if (optionalSlots.includes(name) && !slots.includes(name)) {
    const remedy = `Write {if ${name}}...{/if} around it, or ${site.remedy ?? `give the rule the guard ${name}: anything`}.`;
    if (!isTest)
      noteSlip("unknown-name", name, `has {${name}} in its text, which is not always there. ${remedy}`, site);
    return;
  }
  const given = ["actor", "observer", ...slots, ...optionalSlots];
  const flaw = flawIn(name, given);
  if (flaw === undefined) return;
  // {if ghost} may be waiting for something that is made in play.
  const isSure = (site.isSure ?? true) && (!isTest || flaw.isField);
  noteSlip("unknown-id", name, `has {${name}} in its text, but ${flaw.problem}`, { ...site, isSure });
}

function flawIn(name: string, slots: readonly string[]): { problem: string; isField: boolean } | undefined {
  const isKnown = (one: string): boolean => slots.includes(one) || world.exactly(one) !== undefined;
  const steps = name.split(".");
  const length = steps.findLastIndex((_, at) => isKnown(steps.slice(0, at + 1).join("."))) + 1;
  if (length === steps.length) return undefined;
  const { state } = kernel("A template");
  const components = new Map(state.components.flatMap((one) => (one ? [[one.name, one] as const] : [])));
  const [root = "", field = ""] = steps;
  const globals = components.get(root);
  const isGlobal = globals !== undefined && steps.length > 1 && world.require(STORY_ID).has(globals);
  const problem = isGlobal ? flawInField(globals, field) : undefined;
  if (isGlobal && (problem === undefined || length === 0)) return problem ? { problem, isField: true } : undefined;
  if (length === 0) {
    const known = [...slots, ...(namesOfKind("entity") ?? [])];
    // An id may have a dot in it, as a footnote's does.
    const hint = didYouMean(root, known) || didYouMean(name, known);
    return { problem: `there is no slot or thing of that name.${hint}`, isField: false };
  }
  if (slots.includes(root) && !ENTITIES.includes(root)) return undefined;
  const [wanted = "", inner] = steps.slice(length);
  const component = components.get(wanted);
  const missing =
    state.keyOf(wanted) === undefined && `there is no component "${wanted}".${didYouMean(wanted, components.keys())}`;
  const found = missing || (component && inner !== undefined && flawInField(component, inner));
  return found ? { problem: found, isField: true } : undefined;
}

function flawInField({ name, schema }: ComponentType, field: string): string | undefined {
  const { shape, catchall } = (schema?._zod.def ?? { shape: {} }) as { shape?: object; catchall?: unknown };
  if (shape === undefined || catchall !== undefined || Object.hasOwn(shape, field)) return undefined;
  return `"${name}" has no field "${field}".${didYouMean(field, Object.keys(shape))}`;
}
