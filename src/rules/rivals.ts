// Modules that know nothing of each other may claim the same thing. The game must then say which it means.
import { didYouMean } from "../world/suggest.ts";
import { derived } from "./derived.ts";
import { LoadError } from "./errors.ts";
import type { LoadedModule } from "./module.ts";

export const areStrangers = (one: LoadedModule, other: LoadedModule): boolean =>
  one !== other && !one.required.has(other) && !other.required.has(one);

/** By a verb's word or a response's id, the name of the module whose claim to it is to count. */
export const preferences: () => ReadonlyMap<string, string> = derived(
  (modules) => new Map(modules.flatMap(({ definition }) => Object.entries(definition.prefer ?? {}))),
);

export function preferredAmong(key: string, claimants: readonly LoadedModule[]): LoadedModule | undefined {
  const name = preferences().get(key);
  const chosen = claimants.find((module) => module.name === name);
  if (chosen || name === undefined) return chosen;
  const names = [...new Set(claimants.map((module) => module.name))];
  const hint = didYouMean(name, names) || ` Those that do: ${names.join(", ")}.`;
  throw new LoadError(`The game prefers "${name}" for "${key}", but no module of that name claims it.${hint}`);
}

export function refuseRivals(key: string, claim: string, one: LoadedModule, other: LoadedModule): never {
  throw new LoadError(
    `The unrelated modules "${one.name}" and "${other.name}" both ${claim}. Choose in your game's options: prefer: { "${key}": "${other.name}" }`,
  );
}

/** The last of the claimants, unless a stranger to it wants something else and the game has not chosen. */
export function chooseAmong(
  key: string,
  claim: string,
  claimants: readonly LoadedModule[],
  wantedBy: (module: LoadedModule) => unknown,
): LoadedModule {
  const last = claimants.at(-1) as LoadedModule;
  const isOverruled = (module: LoadedModule): boolean => claimants.some(({ required }) => required.has(module));
  const rival = claimants.find(
    (one) => !isOverruled(one) && !one.definition.isFallback && wantedBy(one) !== wantedBy(last),
  );
  return preferredAmong(key, claimants) ?? (rival ? refuseRivals(key, claim, rival, last) : last);
}
