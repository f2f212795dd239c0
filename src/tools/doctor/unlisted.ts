// What a game declares or uses, and forgets to list in a module.
import { world } from "../../rules/ambient.ts";
import { firstListers } from "../../rules/decorators.ts";
import { STORY_ID } from "../../story/story-info.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import { isCall, keyOf, type Path, stringIn } from "./syntax.ts";

export function unlisted({ source, rules, book }: DoctorContext): Finding[] {
  const uses = new Map<string, Path[]>();
  for (const path of source.paths) {
    const [parent, node] = path.slice(-2);
    const isUse = node?.type === "Identifier" && !(parent?.type === "VariableDeclarator" && parent.id === node);
    if (isUse) getOrCreate(uses, node.name, () => []).push(path);
  }
  const story = world.require(STORY_ID).components();
  const loaded = new Set(rules.map(({ definition }) => definition.name));
  const sharedOnly = book.modules.some(({ definition }) => definition.whenShared && definition.story);

  return [...source.variables].flatMap(([variable, value]): Finding[] => {
    const found = (subject: string, message: string, remedy: string): Finding[] =>
      value ? source.findingAt(value, { kind: "unlisted", subject, message, remedy }) : [];
    if (value?.type === "ClassExpression") {
      const names = value.body.body.flatMap((member) => keyOf(member) ?? []).filter((name) => name.includes(": "));
      const isLeftOut = names.length > 0 && !names.some((name) => loaded.has(name)) && !sharedOnly;
      const isListed = uses.get(variable)?.some((path) => path.at(-2)?.type === "ArrayExpression");
      return isLeftOut && !isListed
        ? found(
            variable,
            `The class ${variable} has rules, but the game does not load it.`,
            `Add it to a module: requires: [${variable}].`,
          )
        : [];
    }
    const option = isCall(value) && LISTED_IN.get(source.importedAs(value.callee) ?? "");
    if (option && !uses.has(variable))
      return found(variable, `${variable} is declared, but no module lists it.`, `List it: ${option}: [${variable}].`);
    const [name, second] = isCall(value) ? value.arguments.map(stringIn) : [];
    if (!isCall(value) || name === undefined) return [];
    if (source.importedAs(value.callee) === "globals" && !Object.hasOwn(story, name))
      return found(name, `The globals "${name}" belong to no module.`, `List them in yours: globals: [${variable}].`);
    if (second === undefined || !isKind(value.callee) || world.exactly(name)) return [];
    // Anything else that is done with it may lead to `create`.
    const isOnlyCalled = (uses.get(variable) ?? []).every((path) => {
      const [parent, node] = path.slice(-2);
      return isCall(parent) && parent.callee === node;
    });
    return isOnlyCalled
      ? found(name, `"${name}" is declared, but is in no module's world.`, `List it: world: [${variable}, ...].`)
      : [];
  });

  function isKind(node: Path[number]): boolean {
    const value = source.firstValueOf(node);
    if (isCall(value)) return keyOf(value.callee) === "kind";
    return KIND_MAKERS.test(source.importedAs(node) ?? "");
  }
}

/** Components whose library has been imported for them, but is not loaded. */
export function unloadedLibraries({ source, book, inspected }: DoctorContext): Finding[] {
  return [...book.vocabulary.components.values()].flatMap((component): Finding[] => {
    const library = firstListers.get(component);
    if (library === undefined || book.modules.some(({ name }) => name === library)) return [];
    const { entity, declaration } = inspected.find((one) => one.entity.has(component)) ?? {};
    const site = entity && source.siteOf(declaration, entity.id);
    const message = `"${entity}" has the component "${component.name}", but the module "${library}", which gives it meaning, is not loaded.`;
    const remedy = "Add its library to your module's requires.";
    return site ? [{ kind: "unlisted", subject: component.name, ...site, message, remedy }] : [];
  });
}

/** By the function that makes a declaration, the option without which it does nothing. */
const LISTED_IN: ReadonlyMap<string, string> = new Map([
  ["speaker", "dialogue"],
  ["character", "characters"],
  ["achievement", "achievements"],
]);

const KIND_MAKERS =
  /^(room|region|thing|door|container|supporter|scenery|backdrop|device|holdall|vehicle|person|man|woman|animal)$/;
