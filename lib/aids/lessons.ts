// What the tutorial teaches, each lesson with an example from what the player can see.
import {
  aCallback,
  Closed,
  call,
  canReach,
  contentsOf,
  defineOptions,
  derived,
  didYouMean,
  type Entity,
  hasLight,
  LoadError,
  Locked,
  type Message,
  meets,
  nameOf,
  Openable,
  ownerOf,
  Person,
  responses,
  Scenery,
  text,
  visibleWays,
} from "rulewright/lib/standard";
import * as z from "zod";

export interface Lesson {
  /** A template. */
  readonly text: string;
  /** It is learnt once the player has tried this verb, or one of these. */
  readonly verb: string | readonly string[];
  /** It is offered only while this holds. */
  readonly when?: (player: Entity) => unknown;
}

declare module "rulewright" {
  interface RulesetOptions {
    /** By name, lessons that come before the stock ones, or false to drop a stock one. */
    readonly lessons?: Readonly<Record<string, Lesson | false>>;
  }
}

defineOptions(() => {
  const lesson = z.strictObject({
    text: z.string(),
    verb: z.preprocess((verb) => [verb].flat(), z.array(z.string())),
    when: aCallback().optional(),
  });
  return { lessons: z.object().catchall(z.preprocess((one) => one || undefined, lesson.optional())) };
}, "tutorial");

export const lessonSays = responses("lesson", {
  examine: "To look closely at something, type EXAMINE {example}.",
  take: "Some things can be picked up. Try TAKE {example}.",
  inventory: "To see what you have with you, type INVENTORY, or just I.",
  open: "Some things can be opened. Try OPEN {example}.",
  talk: "You are not alone. Try TALK TO {example}.",
  go: "To go somewhere else, type a direction. From here, try {example}.",
  look: "To read where you are again, type LOOK, or just L.",
});

interface Offer {
  readonly name: string;
  readonly verbs: readonly string[];
  /** Nothing, if it cannot be tried just now. */
  readonly tip: (player: Entity) => Message | undefined;
  readonly template?: string;
}

/** The name of something in view, and not the player's own, that passes the test. */
const inView =
  (test: (thing: Entity, player: Entity) => boolean) =>
  (player: Entity): string | undefined => {
    const things = hasLight(player) ? (call("scope", player) ?? []) : [];
    const fit = things.filter((one) => one !== player && ownerOf(one) === undefined && test(one, player));
    const thing = fit.find((one) => !one.has(Scenery)) ?? fit[0];
    return thing && nameOf(thing);
  };

const EXAMPLES: Record<Extract<keyof typeof lessonSays, string>, (player: Entity) => string | undefined> = {
  examine: inView(() => true),
  take: inView((thing, player) => meets(thing, "portable") && canReach(player, thing)),
  inventory: (player) => (contentsOf(player, "carried", "worn").length > 0 ? "" : undefined),
  open: inView((thing) => thing.has(Openable) && thing.has(Closed) && !thing.has(Locked)),
  talk: inView((thing) => thing.has(Person)),
  go: (player) =>
    hasLight(player) ? visibleWays(player).find(({ door }) => !door?.has(Locked))?.direction : undefined,
  look: () => "",
};

const STOCK: readonly Offer[] = Object.entries(EXAMPLES).map(([name, exampleFor]) => ({
  name,
  verbs: name === "talk" ? ["talk", "askAbout", "greet"] : [name],
  tip: (player) => {
    const example = exampleFor(player)?.toUpperCase();
    return example === undefined ? undefined : lessonSays[name as "look"]({ example });
  },
}));

export const lessons: () => readonly Offer[] = derived((modules) => {
  const own = new Map(modules.flatMap(({ definition }) => Object.entries(definition.lessons ?? {})));
  const offers = [...own].flatMap(([name, lesson]): Offer[] => {
    if (lesson === false) {
      if (Object.hasOwn(EXAMPLES, name)) return [];
      throw new LoadError(`There is no stock lesson "${name}" to drop.${didYouMean(name, Object.keys(EXAMPLES))}`);
    }
    const { text: template, verb, when = () => true } = lesson;
    return [{ name, template, verbs: [verb].flat(), tip: (player) => (when(player) ? text(template) : undefined) }];
  });
  return [...offers, ...STOCK.filter(({ name }) => !own.has(name))];
});
