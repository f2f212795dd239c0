import { defineOptions, derived, LoadError } from "rulewright";
import { oneOf, type TokenReader } from "rulewright/story";
import * as z from "zod";

export interface Direction {
  readonly opposite: string;
  readonly aka?: readonly string[];
  /** How someone who comes from this way arrives. The default is "from the NAME". */
  readonly from?: string;
}

declare module "rulewright" {
  interface RulesetOptions {
    readonly directions?: Readonly<Record<string, Direction>>;
  }
}

defineOptions(() => ({
  directions: z
    .object()
    .catchall(
      z.strictObject({ opposite: z.string(), aka: z.array(z.string()).optional(), from: z.string().optional() }),
    ),
}));

export const COMPASS: Record<string, Direction> = {
  north: { opposite: "south", aka: ["n"] },
  northeast: { opposite: "southwest", aka: ["ne", "north east"] },
  east: { opposite: "west", aka: ["e"] },
  southeast: { opposite: "northwest", aka: ["se", "south east"] },
  south: { opposite: "north", aka: ["s"] },
  southwest: { opposite: "northeast", aka: ["sw", "south west"] },
  west: { opposite: "east", aka: ["w"] },
  northwest: { opposite: "southeast", aka: ["nw", "north west"] },
  up: { opposite: "down", aka: ["u", "upstairs"], from: "from above" },
  down: { opposite: "up", aka: ["d", "downstairs"], from: "from below" },
  inside: { opposite: "outside", aka: ["in"], from: "from inside" },
  outside: { opposite: "inside", aka: ["out"], from: "from outside" },
};

/** Where each leads on a map. Up and down are slanted, to tell them from north and south. */
export const STEPS: ReadonlyMap<string, readonly [number, number]> = new Map([
  ["north", [0, -1]],
  ["northeast", [1, -1]],
  ["east", [1, 0]],
  ["southeast", [1, 1]],
  ["south", [0, 1]],
  ["southwest", [-1, 1]],
  ["west", [-1, 0]],
  ["northwest", [-1, -1]],
  ["up", [0.4, -1]],
  ["down", [-0.4, 1]],
]);

export const directions: () => ReadonlyMap<string, Direction> = derived((modules) => {
  const all = new Map(modules.flatMap(({ definition }) => Object.entries(definition.directions ?? {})));
  for (const [name, { opposite }] of all) {
    if (!all.has(opposite))
      throw new LoadError(`The opposite of the direction "${name}" is "${opposite}", which is not one.`);
  }
  return all;
});

/** For a rule that gives a direction as a player might type it. */
export function explainDirection(wrong: string): string {
  const [meant] = [...directions()].find(([, { aka }]) => aka?.includes(wrong)) ?? [];
  return meant ? ` Did you mean "${meant}"?` : "";
}

const reader = derived(() =>
  oneOf(
    Object.fromEntries([...directions()].flatMap(([name, { aka = [] }]) => [name, ...aka].map((word) => [word, name]))),
  ),
);

export const readDirection: TokenReader = (words, typed, actor) =>
  reader()(words[0] === "the" ? words.slice(1) : words, typed, actor);

readDirection.suggestions = () => directions().keys();
