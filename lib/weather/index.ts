import {
  type Chance,
  Closed,
  call,
  chanceTable,
  check,
  clock,
  contentsOf,
  Door,
  type Entity,
  evident,
  type Fact,
  fact,
  given,
  globals,
  hook,
  horizonOf,
  type Message,
  non,
  Observer,
  on,
  priority,
  Reach,
  responses,
  roll,
  ruleset,
  tell,
  tx,
  verb,
  world,
  worldTurn,
} from "rulewright/lib/standard";
import { expose, Roofless, Skies, Substances, sky } from "rulewright/lib/vocabulary";
import * as z from "zod";

/** How many turns a spell of weather, and a phase of the moon, lasts. With 0 it never changes by itself. */
export const climate = globals("climate", {
  spell: z.int().nonnegative().default(20),
  phase: z.int().nonnegative().default(50),
});

const Change = z.object({ from: z.string(), to: z.string() });
type Change = z.output<typeof Change>;
export const WeatherChanged = fact("weatherChanged", Change, { keep: 100 });
export const MoonChanged = fact("moonChanged", Change, { keep: 100 });

const NEXT_PHASE = { new: "waxing", waxing: "full", full: "waning", waning: "new" } as const;

export function setWeather(to: string): void {
  if (to === sky.weather) return;
  tx.record(WeatherChanged({ from: sky.weather, to }));
  sky.weather = to;
}

export function setMoon(to: keyof typeof NEXT_PHASE): void {
  if (to === sky.moon) return;
  tx.record(MoonChanged({ from: sky.moon, to }));
  sky.moon = to;
}

/** `after` is the weight that it gains from each kind of present weather. */
function spellOf(id: string, base: number, after: Readonly<Record<string, number>>): Chance<[now: string]> {
  return { id, weight: (now) => ({ base, [`after ${now}`]: after[now] ?? 0 }), apply: () => setWeather(id) };
}

export const NextWeather = chanceTable<[now: string]>("nextWeather", [
  spellOf("clear", 3, { clear: 3 }),
  spellOf("cloudy", 3, { storm: 2 }),
  spellOf("rain", 1, { cloudy: 3, rain: 2, storm: 3 }),
  spellOf("storm", 0, { cloudy: 1, rain: 2 }),
]);

const says = responses("weather", {
  clear: "The sky [clear].",
  cloudy: "Cloud [settle] over the sky{if wasWet}, and the rain [stop]{/if}.",
  rain: "{if wasWet}The storm [ease] to a steady rain{else}Rain [begin] to fall{/if}.",
  storm: "A storm [break] overhead.",
  other: "The weather [turn] to {weather}.",
  moon: "The moon [are] now {moon}.",
  indoors: "{The actor} [can't] see the sky from here.",
  sky: "The weather [are] {weather}, and the moon [are] {moon}.",
  rainy: "wet",
  stormy: "wild",
});

const ONSETS = new Map([
  ["clear", says.clear],
  ["cloudy", says.cloudy],
  ["rain", says.rain],
  ["storm", says.storm],
]);
const ADJECTIVES = new Map([
  ["rain", says.rainy],
  ["storm", says.stormy],
]);

const isWet = (weather: string): boolean => weather === "rain" || weather === "storm";
const isEvery = (turns: number): boolean => turns > 0 && (clock().turns + 1) % turns === 0;
export const seesSky = (one: Entity): boolean => horizonOf(one).has(Roofless);

function tellOutdoors(message: Message): void {
  for (const observer of world.query(Observer)) if (seesSky(observer)) tell(observer, message);
}

/** All that lies open to the sky. What a creature has about it is left to whoever reacts to the creature's exposure. */
function exposeOutdoors(stimulus: string): void {
  const things = new Set(world.query(Roofless).flatMap((room) => [...contentsOf(room), ...world.related(Door, room)]));
  for (const thing of things) {
    expose(thing, stimulus);
    for (const inner of contentsOf(thing, "on", "part")) things.add(inner);
    if (!thing.has(Closed)) for (const inner of contentsOf(thing, "in")) things.add(inner);
  }
}

@ruleset({
  name: "weather",
  requires: [Reach, Skies, Substances],
  globals: [climate],
  facts: [WeatherChanged, MoonChanged],
  idsIn: { weatherChanged: "none", moonChanged: "none" },
  chances: [NextWeather],
  responses: [says],
})
export class Weather {
  watchSky = verb(["look/l (at) (the) sky", "examine/x/watch (the) sky", "weather"]);
  /** Moves the weather and the moon on, each turn. */
  changeSky = hook();

  // Early, so that the turn's other rules see one sky whatever the load order.
  @given({ player: worldTurn }) @priority(20) "everyTurn: the sky changes"(): void {
    // A dispatch of its own, so that the reactions to it come before those rules too.
    call("changeSky");
  }

  @given({}) "changeSky: when a spell or a phase is over"(): void {
    if (isEvery(climate.spell)) roll(NextWeather, sky.weather);
    if (isEvery(climate.phase)) setMoon(NEXT_PHASE[sky.moon]);
  }

  @on(WeatherChanged)
  "the weather is felt outdoors"({ data: { from, to } }: Fact<Change>): void {
    tellOutdoors((ONSETS.get(to) ?? says.other)({ weather: to, wasWet: isWet(from) }));
    if (isWet(to) && !isWet(from)) exposeOutdoors("water");
  }

  @on(MoonChanged)
  "the moon is seen outdoors"({ data: { to } }: Fact<Change>): void {
    tellOutdoors(says.moon({ moon: to }));
    if (to === "full") exposeOutdoors("moonlight");
  }

  @check({ actor: non(seesSky) }) @evident() "watchSky: only from under it" = says.indoors;

  @given({}) "watchSky: the weather and the moon"(actor: Entity): void {
    tell(actor, says.sky({ actor, weather: ADJECTIVES.get(sky.weather)?.() ?? sky.weather, moon: sky.moon }));
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/weather": Weather;
  }
}
