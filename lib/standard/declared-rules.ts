// What a module's `world` stands for besides entities: its own components, and the replies of its rooms and things.
import { a, declared, is, type ModuleDefinition, type RuleDefinition, rule } from "rulewright";
import { proofreadTemplate } from "rulewright/story";
import { type Entry, entryFor, exitsOf, ownPartsOf, withDescendants } from "./create.ts";
import { REPLY_PHASES, you } from "./kinds.ts";
import { within } from "./tree.ts";

export const entriesOf = ({ world = [] }: ModuleDefinition, module: string): Entry[] =>
  world.flat().map((declaration) => entryFor(declaration, module));

function repliesOf({ sort, id, options }: Entry): RuleDefinition[] {
  return REPLY_PHASES.flatMap((phase) =>
    Object.entries(options[phase] ?? {}).map(([key, body]) => {
      const verbs = key.replace(/ *\(other\)$/, "");
      const noun = verbs === key ? "thing" : "other";
      const guards =
        sort === "room" || sort === "region" ? { actor: a(you, within(id)) } : { actor: you, [noun]: is(id) };
      const name = `${verbs}: ${phase}, for ${id}${noun === "other" ? " as the other" : ""}`;
      return declared(rule[phase as "after"](name, guards as never, body as never), options);
    }),
  );
}

/** The replies come first, so that the module's own rules outrank them. */
export function withDeclaredRules(definition: ModuleDefinition, module: string): ModuleDefinition {
  if (definition.world === undefined) return definition;
  const entries = entriesOf(definition, module).flatMap(withDescendants);
  const own = new Set(entries.flatMap((entry) => ownPartsOf(entry).flatMap((part) => part?.of ?? [])));
  return {
    ...definition,
    components: [...new Set([...(definition.components ?? []), ...own])],
    rules: [...entries.flatMap(repliesOf), ...(definition.rules ?? [])],
  };
}

export function proofreadEntry(entry: Entry): void {
  const { sort, id, module, options } = entry;
  const proofread = (template: string | undefined, ...slots: string[]): void => {
    if (template)
      proofreadTemplate(template, { about: `The ${sort} "${id}" in module "${module}"`, declaration: options, slots });
  };
  for (const template of [options.description, options.initial, options.writing]) proofread(template, "thing");
  for (const { answer, repeat } of options.topics ?? [])
    for (const one of [answer, repeat]) proofread(one, "thing", "at");
  for (const [, { blocked }] of exitsOf(entry)) proofread(blocked);
}
