// The liquids that a game has, and what comes of mixing them.
import {
  checkTemplate,
  defineOptions,
  derived,
  didYouMean,
  LoadError,
  type ParamKind,
  wordsIn,
} from "rulewright/lib/standard";
import * as z from "zod";

export interface Liquid {
  /** More words for it. */
  readonly aka?: readonly string[];
  /** Templates, for TASTE and DRINK, and for SMELL. */
  readonly taste?: string;
  readonly smell?: string;
  /** Nobody will drink it if this is false. */
  readonly drinkable?: boolean;
  /** Of one measure. The default is 1. */
  readonly weight?: number;
  /** What a thing that it touches is exposed to. The default is "water"; "fuel" feeds a fire. */
  readonly stimulus?: string;
  /** The pairs of liquids that make this one when they meet. */
  readonly mixedFrom?: readonly (readonly [string, string])[];
}

declare module "rulewright" {
  interface KindTypes {
    liquid: string;
  }
  interface RulesetOptions {
    /** By name. Water is there already. */
    readonly liquids?: Readonly<Record<string, Liquid>>;
  }
}

defineOptions(
  () => ({
    liquids: z.object().catchall(
      z
        .strictObject({
          aka: z.array(z.string()),
          taste: z.string(),
          smell: z.string(),
          drinkable: z.boolean(),
          weight: z.int().nonnegative(),
          stimulus: z.string(),
          mixedFrom: z.array(z.tuple([z.string(), z.string()])),
        })
        .partial(),
    ),
  }),
  "liquids",
);

const liquids = derived((modules) => {
  const all = new Map<string, Liquid>();
  for (const { definition } of modules)
    for (const [name, one] of Object.entries(definition.liquids ?? {})) all.set(name, { ...all.get(name), ...one });
  return all;
});

/** As a kind of parameter, so that a rule for a misspelt liquid is caught. */
export const LIQUID: ParamKind = { guard: "string", known: () => liquids().keys() };

export const isLiquid = (name: string): boolean => liquids().has(name);

/** `about` begins the error for a name that no module has declared. */
export function liquidNamed(name: string, about = "A rule names"): Liquid {
  const liquid = liquids().get(name);
  if (liquid) return liquid;
  throw new LoadError(`${about} "${name}", which is in no module's liquids.${didYouMean(name, liquids().keys())}`);
}

export const namesOfLiquid = (name: string): string[] => [name, ...(liquidNamed(name).aka ?? [])];

/** `phrase` is in the parser's form, as `wordsIn` gives it. */
export const liquidsCalled = (phrase: string): string[] =>
  [...liquids().keys()].filter((liquid) => namesOfLiquid(liquid).some((name) => wordsIn(name).join(" ") === phrase));

export function declaredMixture(one: string, other: string): string | undefined {
  const isOfThese = (pair: readonly string[]): boolean => pair.includes(one) && pair.includes(other);
  return [...liquids()].find(([, { mixedFrom }]) => mixedFrom?.some(isOfThese))?.[0];
}

export function proofreadLiquids(): void {
  for (const [name, { mixedFrom = [], taste = "", smell = "" }] of liquids()) {
    for (const part of mixedFrom.flat()) liquidNamed(part, `The liquid "${name}" is mixed from`);
    [taste, smell].forEach((template) => void checkTemplate(template));
  }
}
