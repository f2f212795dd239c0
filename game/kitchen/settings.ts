import * as z from "zod";

const Settings = z.strictObject({
  rooms: z.int().min(1).max(10).default(5),
  /** How many foods the recipe calls for. */
  ingredients: z.int().min(1).max(5).default(3),
  /** How many other foods lie about. */
  distractors: z.int().min(0).max(15).default(5),
  /** Whether the recipe has each ingredient cut. */
  cutting: z.boolean().default(true),
  /** Whether the recipe has each ingredient cooked. */
  cooking: z.boolean().default(true),
  /** Whether there is a shut door between each two rooms. */
  doors: z.boolean().default(true),
  /** Whether each room has a shut container, in which things may be. */
  containers: z.boolean().default(true),
  /** The most things that the player can carry. Cutting takes two: the food and the knife. */
  carryLimit: z.int().min(2).optional(),
});

export type KitchenSettings = z.input<typeof Settings>;
export type Settings = z.output<typeof Settings>;

/** Fills in the defaults, and throws if a setting is unknown or out of range. */
export function readSettings(given: KitchenSettings): Settings {
  const { data, error } = Settings.safeParse(given);
  if (error) throw new RangeError(`The kitchen's settings are wrong.\n${z.prettifyError(error)}`);
  return data;
}

/** A point for finding, cutting and cooking each ingredient, one for preparing the meal, and one for eating it. */
export function maxScore({ ingredients, cutting, cooking }: Settings): number {
  return ingredients * (1 + Number(cutting) + Number(cooking)) + 2;
}
