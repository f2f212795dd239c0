import { LoadError, rule, say, world } from "rulewright";
import { carries } from "rulewright/lib/standard";
import { clock, during, endStory, scene, thePlayer } from "rulewright/story";
import { expect, test } from "vitest";
import { play, read, start } from "./support.ts";

/** What began (+) and ended (-), and after how many turns. */
function story(scenes, turns, options = {}) {
  const log = [];
  const rules = [
    rule.given("sceneBegins", ["string"], (name) => void log.push(`${clock().turns}+${name}`)),
    rule.given("sceneEnds", ["string", "string"], (name) => void log.push(`${clock().turns}-${name}`)),
  ];
  play(start({ scenes, ...options, rules: [...rules, ...(options.rules ?? [])] }), ...Array(turns).fill("z"));
  return log.join(" ");
}
const from = (turn) => () => clock().turns >= turn;

test("scenes begin and end by their conditions, overlap, and happen once", () => {
  expect(story({ a: { ends: from(2) }, b: { begins: from(1), ends: from(3) } }, 5)).toBe("0+a 1+b 2-a 3-b");
});

test("a scene lasts for so many turns or minutes", () => {
  const scenes = { a: { lasts: { turns: 2 } }, b: { lasts: { minutes: 25 } } };
  expect(story(scenes, 4, { story: { minutesPerTurn: 10 } })).toBe("0+a 0+b 2-a 3-b");
});

test("a scene comes after another, or after one of its endings, whatever their order", () => {
  const scenes = {
    any: { after: "storm" },
    rescue: { after: { scene: "storm", ending: "wrecked" } },
    calm: { after: { scene: "storm", ending: "timeUp" } },
    later: { after: "storm", begins: from(3) },
    storm: { ends: () => from(1)() && "wrecked", lasts: { turns: 2 } },
  };
  expect(story(scenes, 4)).toBe("0+storm 1-storm 1+any 1+rescue 3+later");
});

test("recurring scenes take turns, one of them from the start", () => {
  const phase = (after, turns) => ({ after, lasts: { turns }, recurring: true });
  const scenes = { day: { ...phase("night", 2), atStart: true }, night: phase("day", 1) };
  expect(story(scenes, 5)).toBe("0+day 2-day 2+night 3-night 3+day 5-day 5+night");
});

test("a follower begins once for each end, even of a scene that starts again at once", () => {
  const scenes = {
    beat: { recurring: true, lasts: { turns: 2 } },
    echo: { after: "beat", recurring: true, ends: () => true },
  };
  expect(story(scenes, 5).match(/\d\+echo/g)).toEqual(["2+echo", "4+echo"]);
});

test("a scene that always begins and always ends does not hang", () => {
  expect(story({ blip: { recurring: true, ends: () => true } }, 0)).toBe("0+blip 0-blip");
});

test("nothing begins once a scene has ended the story", () => {
  const rules = [rule.given("sceneEnds: fatally", ["string", "string"], () => endStory("Over"))];
  expect(story({ a: { lasts: { turns: 1 } }, b: { after: "a" } }, 2, { rules })).toBe("0+a 1-a");
});

test("a while scene is the history of a condition, and during guards on it", () => {
  const session = start({
    scenes: { ["__proto__"]: { while: () => carries(thePlayer(), world.require("lamp")) } },
    rules: [rule.given("everyTurn", [during("__proto__")], () => say("Heavy."))],
  });
  const history = () => read(session, () => scene("__proto__"));
  expect(history()).toMatchObject({ isHappening: false, times: 0, hasJustEnded: false });
  expect(play(session, "take lamp", "drop lamp", "take lamp", "z").text).toContain("Heavy.");
  expect(history()).toMatchObject({ isHappening: true, times: 2, turns: 2, minutes: 2 });
  expect(session.play("drop lamp").text).not.toContain("Heavy.");
});

test("a misspelt scene is a load error", () => {
  const load = () => start({ scenes: { storm: {}, calm: { after: "strom" } } });
  expect(load).toThrow(LoadError);
  expect(load).toThrow(/no scene "strom".*storm/);
});
