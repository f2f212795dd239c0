import { rule } from "rulewright";
import { Fountain, Fountains, fountain } from "rulewright/lib/fountain";
import { container, room, Standard, supporter, thing } from "rulewright/lib/standard";
import { Exposed, Roofless, sky } from "rulewright/lib/vocabulary";
import { climate, MoonChanged, NextWeather, setWeather, Weather, WeatherChanged } from "rulewright/lib/weather";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

function outdoors(settings, things = [], requires = [Standard, Weather], chances = []) {
  const rooms = [room("hall", "Yard", { with: [Roofless()], exits: { north: "shed" } }), room("shed", "Shed")];
  const rules = [rule.given("begin", ["entity"], () => void Object.assign(climate, settings))];
  const game = start([...rooms, ...things], { rules, chances }, requires);
  const { engine } = game.session;
  return {
    ...game,
    engine,
    turn: (weather, line = "weather") => engine.force(NextWeather, weather, () => game.text(line)),
    data: (type) => engine.facts(type).map(({ data }) => data),
  };
}

test.each([[[Weather]], [[Standard, Weather]], [[Weather, Standard]]])(
  "it changes at the end of each spell (%#)",
  (requires) => {
    const game = outdoors({ spell: 2 }, [], requires);
    expect(game.turn("rain", "look at the sky")).toBe("The weather is clear, and the moon is new.");
    expect(game.turn("rain")).toContain("Rain begins to fall.");
    expect(game.turn("cloudy")).toBe("The weather is wet, and the moon is new.");
    expect(game.turn("cloudy")).toContain("Cloud settles over the sky, and the rain stops.");
    expect(game.data(WeatherChanged)).toEqual([
      { from: "clear", to: "rain" },
      { from: "rain", to: "cloudy" },
    ]);
  },
);

test("a storm never comes out of a clear sky", () => {
  const { engine } = outdoors({});
  const storm = (now) => engine.odds(NextWeather, now).find(({ id }) => id === "storm")?.weight ?? 0;
  expect(["clear", "cloudy", "rain"].map(storm)).toEqual([0, 1, 2]);
});

test("nothing is told indoors", () => {
  const game = outdoors({ spell: 2 });
  game.do("n");
  expect(game.turn("rain")).toBe("You can't see the sky from here.");
  expect(game.inRule(() => sky.weather)).toBe("rain");
});

test("rain wets what is in the open, once, as it starts", () => {
  const game = outdoors({ spell: 1 }, [
    supporter("bench", "bench", { contains: [thing("cup", "cup")] }),
    container("box", "box", { openable: true, contains: [thing("map", "map")] }),
    container("pail", "pail", { contains: [thing("nail", "nail")] }),
    thing("saw", "saw", { in: "shed" }),
  ]);
  game.turn("rain");
  game.turn("storm");
  expect(
    game
      .data(Exposed)
      .map(({ thing, stimulus }) => `${thing} ${stimulus}`)
      .sort(),
  ).toEqual(["bench", "box", "cup", "nail", "pail", "player"].map((id) => `${id} water`));
});

test("the moon goes round, and shines when full", () => {
  const game = outdoors({ spell: 0, phase: 1 });
  expect(game.do("z", "z")).toContain("The moon is now full.");
  game.do("z", "z");
  expect(game.data(MoonChanged).map(({ to }) => to)).toEqual(["waxing", "full", "waning", "new"]);
  expect(game.data(Exposed)).toEqual([{ thing: "player", stimulus: "moonlight" }]);
  expect(game.data(WeatherChanged)).toEqual([]);
});

test("another module can add a kind of weather", () => {
  const snow = NextWeather.add({ id: "snow", weight: 1, apply: () => setWeather("snow") });
  expect(outdoors({ spell: 1 }, [], [Weather], [snow]).turn("snow")).toContain("The weather turns to snow.");
});

test.each([[[Weather, Fountains]], [[Fountains, Weather]]])(
  "rain refills a fountain on the turn that it starts (%#)",
  (requires) => {
    const game = outdoors({ spell: 1 }, [fountain("font", "fountain", { with: [Fountain({ charges: 0 })] })], requires);
    expect(game.turn("rain")).toMatch(/Rain begins to fall.*begins to run again/s);
  },
);
