// What a fountain's water may do. A new outcome is an entry that some module adds to one of these tables.
import { chanceTable, type Entity, random, say } from "rulewright";
import { animal, contentsOf, createAnother, move, outermost, responses } from "rulewright/lib/standard";
import {
  afflict,
  Blessed,
  Cursed,
  Health,
  Hostile,
  heal,
  isAlive,
  Strikes,
  setBeatitude,
  statusOf,
} from "rulewright/lib/vocabulary";

export const outcomeSays = responses("fountainOutcome", {
  plain: "The water [are] cold, and no more than that.",
  healed: "The water [put] new life into {the actor}.",
  foul: "{The actor} [gag] on a taste of old drains.",
  luck: "A small rainbow [hang] over {the actor} for a moment.",
  snake: "{A snake} [pour] over the rim of {the fountain}, hissing.",
  wet: "A ripple [spread], and [settle].",
  bright: "A bead of light [run] along {the thing}.",
  washed: "A stain like ink [drift] away from {the thing}.",
  dark: "A shadow [rise] from the water, and [sink] into {the thing}.",
});

export const waterSnake = animal("snake", "water snake", {
  description: "It is as long as an arm, and in a foul temper.",
  with: [Health({ now: 4, max: 4 }), Strikes({ min: 1, max: 2 }), Hostile()],
});

const ifStatus = (actor: Entity, status: string, weight: number): number => (statusOf(actor, status) ? weight : 0);
const isHurt = (actor: Entity): boolean => isAlive(actor) && actor.get(Health).now < actor.get(Health).max;
const cursable = (actor: Entity): Entity[] => contentsOf(actor, "carried", "worn").filter((one) => !one.has(Cursed));

function releaseSnake(actor: Entity, fountain: Entity): void {
  const snake = createAnother(waterSnake);
  move(snake, outermost(actor));
  say(outcomeSays.snake({ actor, fountain, snake }));
}

function curse(actor: Entity, thing: Entity): void {
  say(outcomeSays.dark({ actor, thing }));
  setBeatitude(thing, "cursed", "fountain");
}

export const FountainDrink = chanceTable<[actor: Entity, fountain: Entity]>("fountainDrink", [
  { id: "nothing", weight: 40, apply: (actor) => say(outcomeSays.plain({ actor })) },
  {
    id: "heal",
    when: isHurt,
    weight: (actor) => ({
      base: 20,
      badlyHurt: actor.get(Health).now * 2 <= actor.get(Health).max ? 20 : 0,
      lucky: ifStatus(actor, "lucky", 10),
    }),
    apply: (actor) => {
      say(outcomeSays.healed({ actor }));
      heal(actor, random.int(3, 8));
    },
  },
  {
    id: "poison",
    weight: (actor) => ({ base: 15, unlucky: ifStatus(actor, "unlucky", 15) }),
    apply: (actor) => {
      say(outcomeSays.foul({ actor }));
      afflict(actor, "poisoned", 4);
    },
  },
  {
    id: "luck",
    when: (actor) => !statusOf(actor, "unlucky"),
    weight: 10,
    apply: (actor) => {
      say(outcomeSays.luck({ actor }));
      afflict(actor, "lucky", 30);
    },
  },
  {
    id: "curse",
    when: (actor) => cursable(actor).length > 0,
    weight: (actor) => ({ base: 5, unlucky: ifStatus(actor, "unlucky", 10) }),
    apply: (actor) => curse(actor, random.pick(cursable(actor))),
  },
  { id: "snake", weight: (actor) => ({ base: 10, unlucky: ifStatus(actor, "unlucky", 10) }), apply: releaseSnake },
]);

export const FountainDip = chanceTable<[actor: Entity, fountain: Entity, thing: Entity]>("fountainDip", [
  { id: "nothing", weight: 50, apply: (actor) => say(outcomeSays.wet({ actor })) },
  {
    id: "bless",
    when: (_actor, _fountain, thing) => !thing.has(Blessed) && !thing.has(Cursed),
    weight: (actor) => ({ base: 15, lucky: ifStatus(actor, "lucky", 15) }),
    apply: (actor, _, thing) => {
      say(outcomeSays.bright({ actor, thing }));
      setBeatitude(thing, "blessed", "fountain");
    },
  },
  {
    id: "uncurse",
    when: (_actor, _fountain, thing) => thing.has(Cursed),
    weight: (actor) => ({ base: 25, lucky: ifStatus(actor, "lucky", 15) }),
    apply: (actor, _, thing) => {
      say(outcomeSays.washed({ actor, thing }));
      setBeatitude(thing, "uncursed", "fountain");
    },
  },
  {
    id: "curse",
    when: (_actor, _fountain, thing) => !thing.has(Cursed),
    weight: (actor, _, thing) => ({
      base: 10,
      unlucky: ifStatus(actor, "unlucky", 15),
      blessed: thing.has(Blessed) ? 10 : 0,
    }),
    apply: (actor, _, thing) => curse(actor, thing),
  },
  { id: "snake", weight: (actor) => ({ base: 10, unlucky: ifStatus(actor, "unlucky", 10) }), apply: releaseSnake },
]);
