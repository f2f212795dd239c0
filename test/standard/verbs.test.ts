import { anything, rule, say } from "rulewright";
import {
  checkTemplate,
  container,
  device,
  man,
  player,
  room,
  stockResponses,
  supporter,
  thing,
} from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { gameOf, open } from "./support.ts";

const hallWith = (module) =>
  gameOf(
    [
      room("hall", "Hall", { exits: { north: "study", inside: "study" } }),
      room("study", "Study"),
      thing("cup", "cup", { wearable: true }),
      container("box", "box", { enterable: true }),
      supporter("bed", "bed", { enterable: true }),
      device("fan", "fan"),
      man("bob", "Bob"),
      player({ contains: [thing("pen", "pen")] }),
    ],
    module,
  );

const HALL = hallWith();
const fresh = (module) => open(module ? hallWith(module) : HALL);

// An action and its nouns, then the ways to type it. A slash gives a choice of first word.
const FORMS = {
  inventory: ["i/inv/inventory", "take inventory"],
  "take cup": ["take/get/carry/hold cup", "pick up cup", "pick cup up"],
  "drop pen": ["drop/discard/throw pen", "put down pen", "put pen down"],
  "putOn pen bed": ["put/drop pen on bed", "put pen onto bed"],
  "insert pen box": ["put/insert/drop pen in box", "put pen into box", "put pen inside box"],
  "putUnder pen bed": ["put pen under bed"],
  "putBehind pen bed": ["put pen behind bed"],
  "eat cup": ["eat cup"],
  "go north": ["n/north", "go/walk/run north"],
  "go inside": ["in", "go in"],
  "enter box": ["enter/cross box", "get/go in box", "get into box", "go through box"],
  "enter bed": ["sit/stand/get on bed", "lie down on bed"],
  exit: ["exit/leave/out/stand", "get out", "get up", "get off", "get down"],
  "getOff bed": ["get off bed"],
  look: ["l/look"],
  "examine cup": ["x/examine/watch/describe/check/look cup", "look at cup"],
  "read cup": ["read cup"],
  "lookUnder bed": ["look under bed"],
  "lookBehind bed": ["look behind bed"],
  "lookToward north": ["look north"],
  "search box": ["search box", "look in box", "look through box", "look on box"],
  "consult box old cups": ["consult box about old cups", "look up old cups in box", "read about old cups in box"],
  "lock box pen": ["lock box with pen"],
  "unlock box pen": ["unlock/open box with pen"],
  "open box": ["open/unwrap/uncover box"],
  "close box": ["close/shut/cover box", "close up box", "close off box"],
  "switchOn fan": ["switch/turn on fan", "switch/turn fan on", "switch fan"],
  "switchOff fan": ["switch/turn off fan", "switch/turn fan off"],
  "wear cup": ["wear/don cup", "put on cup", "put cup on"],
  "doff cup": ["remove/doff/shed/disrobe cup", "take off cup", "take cup off"],
  "give pen bob": ["give/offer/pay/feed pen to bob", "give/feed bob pen"],
  "show pen bob": ["show/present/display pen to bob", "show bob pen"],
  "throwAt pen bob": ["throw/drop pen at bob"],
  "throwToward pen north": ["throw pen north"],
  "wake bob": ["wake/awake/awaken bob", "wake bob up"],
  "attack bob": ["attack/hit/break/kill/smash/fight/punch/thump/crack/wreck/destroy/murder/torture bob"],
  "attack bob pen": ["attack bob with pen"],
  "kiss bob": ["kiss bob"],
  "hug bob": ["hug/embrace bob"],
  "answer bob rhubarb": ["answer/say/shout/speak rhubarb to bob", "bob, rhubarb"],
  "tellAbout bob cups": ["tell bob about cups"],
  "askAbout bob cups": ["ask bob about cups"],
  "askFor bob cup": ["ask bob for cup"],
  "talk bob": ["talk to bob"],
  "greet bob": ["greet bob", "bob, hello", "say hello to bob"],
  "call bob": ["call bob"],
  wait: ["z/wait"],
  "wait 10": ["wait ten minutes"],
  "touch cup": ["touch/feel cup"],
  "squeeze cup": ["squeeze/squash cup"],
  "brandish pen": ["wave pen"],
  "pull cup": ["pull/drag cup"],
  "push cup": ["push/move/press/shift/clear cup"],
  "turn cup": ["turn/rotate/twist/screw/unscrew cup"],
  "pushTo cup north": ["push cup north"],
  "smell cup": ["smell/sniff cup"],
  "listen cup": ["listen to cup", "hear cup"],
  "taste cup": ["taste cup"],
  "drink cup": ["drink/sip/swallow cup"],
  "burn cup": ["burn/light cup"],
  "cut cup": ["cut/slice/chop/prune cup"],
  "cut cup pen": ["cut cup with pen"],
  "rub cup": ["rub/clean/polish/shine/wipe/scrub/sweep/dust cup"],
  "swing cup": ["swing cup", "swing on cup"],
  "climb cup": ["climb/scale cup", "climb up cup", "climb over cup"],
  "buy cup": ["buy/purchase cup"],
  "tie cup bed": ["tie/attach/fasten cup to bed"],
  "untie cup": ["untie cup"],
  "setTo fan high": ["set/adjust fan to high"],
  "use cup": ["use cup"],
  "bite cup": ["bite cup"],
  "fix cup": ["fix cup"],
  "flush cup": ["flush cup"],
  "goTo hall": ["go to hall"],
  "find cup": ["find cup"],
  yes: ["yes/y"],
  jump: ["jump/hop/skip"],
  sleep: ["sleep/nap"],
  wakeUp: ["wake up"],
  scriptOn: ["script/transcript", "script on"],
  scriptOff: ["script off"],
  superbrief: ["superbrief/short"],
  brief: ["brief/normal"],
  verbose: ["verbose/long"],
  notifyOn: ["notify on"],
  notifyOff: ["notify off"],
  pronouns: ["pronouns/nouns"],
  quit: ["quit/q"],
  ...Object.fromEntries(
    "no sorry think wave smell listen swim fly sing dance pray curse shrug exits save restore restart version score help"
      .split(" ")
      .map((verb) => [verb, [verb]]),
  ),
};

test.each(Object.entries(FORMS))("%s", (action, forms) => {
  let game = fresh();
  for (const form of forms) {
    const [verbs, ...rest] = form.split(" ");
    for (const line of verbs.split("/").map((verb) => [verb, ...rest].join(" "))) {
      const { actions, text } = game.play(line);
      expect(
        actions.map(({ name, args }) => [name, ...args].join(" ")),
        `${line}: ${text}`,
      ).toEqual([action]);
      expect(text, line).not.toMatch(/^(|Done\.|Nothing comes of it\.)$/);
      if (game.session.hasQuit) game = fresh();
      else game.play("undo");
    }
  }
});

test("every stock response is a sound template", () => {
  const templates = fresh().inRule(() => [...stockResponses().values()]);
  expect(templates.length).toBeGreaterThan(200);
  for (const template of templates) expect(() => checkTemplate(template)).not.toThrow();
});

test("any given of a game's takes the place of a stock reply or refusal", () => {
  const game = fresh({ rules: [rule.given("pull: a bell", [anything, anything], () => say("Dong."))] });
  expect(game.do("pull bed")).toBe("Dong.");
});

test("bare go and enter ask, or infer", () => {
  const game = fresh();
  expect(game.play("go").question).not.toBeNull();
  expect(game.play("north").actions[0]).toMatchObject({ name: "go", ok: true });
  game.do("s");
  expect(game.play("enter").question).not.toBeNull();
});
