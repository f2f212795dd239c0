import {
  ask,
  banish,
  container,
  createSession,
  door,
  MemoryStorage,
  man,
  refuse,
  room,
  rule,
  Standard,
  say,
  scenery,
  supporter,
  thing,
  verb,
  world,
} from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { gameOf, open } from "../standard/support.ts";

const houseWith = (module = {}, ...more) =>
  gameOf(
    [
      room("hall", "Hall", { exits: { north: { to: "yard", via: "door" }, east: "study" } }),
      room("yard", "Yard", { contains: [thing("spade", "spade")] }),
      room("study", "Study", { exits: { up: "attic" }, contains: [thing("lamp", "lamp")] }),
      room("attic", "Attic", { dark: true }),
      door("door", "oak door"),
      thing("hat", "felt hat", { description: "Grey." }),
      container("bag", "bag", { contains: [thing("key", "key")] }),
      supporter("chair", "chair", { enterable: true, fixed: true }),
      supporter("table", "table", { fixed: true }),
      man("bob", "Bob"),
      ...[1, 2, 3].map((number) => thing(`coin${number}`, "coin")),
      ...more,
    ],
    module,
  );
const HOUSE = houseWith();
const house = (...changes) => open(changes.length > 0 ? houseWith(...changes) : HOUSE);
const lastOf = (game, ...lines) => lines.map(game.text).at(-1);

/** By action, lines that mean it. A model wrote them, and they are no sample of real play. */
const LINES = {
  take: `i want to take the hat | I'd like to take the hat, please. | can i take the hat? | i take the hat |
    i want the hat | I'll take the hat | i am going to take the hat | now take hat | ok, take the hat |
    take the hat now | take hat quickly | quickly take the hat | take hat, thanks |
    i think i should take the hat | why don't you take the hat | take the hat for me |
    would you kindly take the hat | i'd like the hat | i wish to take the hat | i'd love to take the hat |
    can i have the hat | pick hat | pick the hat up carefully | very gently pick up the hat |
    I need to get the hat | let me take the hat | we should grab the hat | try and take the hat |
    take the hat again | nervously take the hat | take the hat cautiously | go get the hat | go and take the hat |
    take the hat from the floor | pull the key out of the bag | retrieve hat`,
  open: `could you please open the door | try to open the door | carefully open the door | open the door very slowly
    | is it possible to open the door? | I'm going to open the door | attempt to open door | how do i open the door`,
  go: `let's go east | i'm gonna go east | go east quickly | run quickly east | walk slowly to the east |
    maybe i should go east | i want to go to the east | move east | sneak east | head towards the east |
    i go east | just go east`,
  putOn: `gently put the hat on the table | put the hat gently on the table | hang hat on table |
    i want to put the hat on the table`,
  examine: `look carefully at the hat | i want to look at the hat | examine hat again | let me see the hat | ex hat |
    have a look at the hat | take a closer look at the hat | check out the hat | examine the hat closely |
    what is bob wearing | what does bob have | look at the hat more closely | regard hat | consider hat | x hat on the floor`,
  look: `look closely | i look around | just look | look again | may i look | where am i | Where am I? |
    where am i now | where are we | what is this place | what room is this | who is here | what can i see |
    what's here | do you know where i am`,
  wait: `i wait | wait here | wait a bit | wait patiently | rest | do nothing`,
  whereIs: `where is the hat | where's the key? | where is bob | where did i leave the hat | is there a key here |
    is bob here | do i have the key | can you tell me where the hat is | i wonder where the key is |
    who has the hat | where can i find the hat | where is the hat, please`,
  whatIs: `what is the hat | what's the hat? | what is a hat | who is bob | what does the hat look like |
    what colour is the hat | what is the hat for | what can i do with the hat`,
  whetherOpen: `is the door open | is the door locked?`,
  whoAmI: `who am i | what do i look like | x my hands`,
  search: `what is in the bag | what's on the table | is there anything in the bag | peek into bag`,
  inventory: `what do i have | what am i carrying | what have i got | check my pockets | show inventory`,
  exits: `where can i go | which way | what are the exits | go left | turn around | left | ahead | aft | go starboard`,
  help: `what can i do | what should i do | what now | help me | i need help | how do i play | i don't know what to do`,
  hint: `hint | i am stuck | i need a hint`,
  lookToward: `x north | examine east | look at north | x n | x up | what is north | what is to the north`,
  examineSurroundings: `x floor | x the ground | look at the ceiling | x walls | x north wall | x sky | look up at the sky | x room
    | x hall | look around the room | search floor | look on floor | x ceiling carefully | what is on the floor`,
  handleSurroundings: `touch wall | knock on wall | take floor | listen to wall | smell air | dig ground | push north wall |
    enter hall`,
  enter: `sit down | take a seat | have a seat | lay down | sit quietly | i want to sit down | jump on the chair | go out the door | walk out through the door`,
  sit: `sit on the floor | sit down on the ground`,
  lie: `lie on the ground`,
  exit: `i want to get up | stand back up | rise`,
  goBack: `go back | back | return | i want to go back | turn back | move back | backwards | retrace my steps`,
  leaveRoom: `leave room | leave the hall | go away | get out of here`,
  needless: `juggle coins | kneel | defuse bomb`,
  unavailable: `map | walkthrough | footnotes`,
  curse: `darn it`,
  thank: `thanks | thank you | thank bob | thanks bob | thank you bob`,
  greet: `hi there | hey bob | good morning | wave at bob`,
  askForSubject: `ask bob for money | ask for help | ask bob for a job`,
  tellAbout: `tell bob that it is raining`,
  drop: `throw away the hat | throw the hat away`,
  eat: `eat up the hat | eat the hat up`,
  unlock: `use the key to unlock the door | use key to open door`,
  askFor: `ask bob for the hat | ask for hat`,
  askAbout: `ask bob how he is | ask bob if it is raining | ask bob where the hat is`,
  find: `look for the hat | search for bob | go find bob`,
  attack: `kick the door down | break down the door | ram door with chair`,
  empty: `empty the bag onto the floor`,
  climb: `go up the table`,
  wear: `put the hat on my head`,
  push: `push hat left | push the hat to the right | move hat aside | push on hat | push over the hat`,
  pull: `pull hat back | pull on hat | pull up hat | pull hat up | pull out hat`,
  turn: `turn hat clockwise | twist hat anticlockwise | turn hat over | turn over hat | flip hat over`,
  switchOn: `flip on hat`,
  cut: `chop off hat | cut hat open | cut up hat with key | snip hat`,
  bend: `fold up hat | fold hat up`,
  tear: `rip open bag | tear hat up`,
  lift: `lift hat up`,
  getOff: `jump off chair | climb off the chair | step out of the chair`,
  goTo: `go bob`,
  jump: `leap`,
  talk: `t bob | interview bob | converse with bob`,
  throwAt: `fling hat at bob`,
  call: `yell at bob`,
  answer: `shout fire | yell let me out`,
  remember: `think about the hat | think of home`,
  yes: `of course | yes, of course`,
  no: `no, of course not`,
};

test.each(Object.entries(LINES))("casual lines for %s", (name, lines) => {
  for (const line of lines.split(/\s+\|\s+/)) {
    const { actions, text } = house().play(line);
    expect(
      actions.map((one) => one.name),
      `${line}: ${text}`,
    ).toEqual([name]);
  }
});

test.each([
  ["pick unicorn", "You see nothing like that here."],
  ["wave hat under bob", 'I followed you as far as "wave hat", but no further.'],
  ["get under the table", "I know that verb, but not that way of using it."],
  ["get under the unicorn", "You see nothing like that here."],
  ["touch at", "You see nothing like that here."],
  ["go nroth", 'I can\'t read "nroth" as a direction. Did you mean "north"?'],
])("the error for %s names the part at fault", (line, error) => {
  expect(house().text(line)).toBe(error);
});

test("words shouted with nobody to hear them are only a shout", () => {
  expect(lastOf(house(), "east", "shout hello")).toBe("You call out, to no effect.");
});

test("a game's own line for a way of turning is not taken for plain turning", () => {
  const game = house({ verbs: { tighten: verb("turn [thing] clockwise", { reply: "Tight." }) } });
  expect(["turn hat clockwise", "turn hat over"].map(game.text)).toEqual([
    "Tight.",
    "You turn the felt hat, to no effect.",
  ]);
});

test("a word that begins one of the game's own lines is not called needless", () => {
  const game = house({ verbs: { kneel: verb("kneel down", { reply: "You kneel." }) } });
  expect(game.text("kneel")).toBe("I know that verb, but not that way of using it.");
});

test("a next room can be named once it has been visited, or if it is signposted", () => {
  expect(house().text("go into the study")).toBe(house().text("go into the unicorn"));
  const signposted = () => house({ rules: [rule.given("isSignposted", {}, true)] });
  for (const line of ["go to the study", "enter study", "go into the study", "go east to the study"]) {
    const game = signposted();
    game.do(line);
    expect(game.where("player"), line).toBe("in study");
  }
  expect(signposted().play("enter attic").actions).toEqual([]);
  expect(lastOf(house(), "e", "look in the hall")).toBe("That way lies Hall.");
  expect(lastOf(house(), "e", "enter the hall")).toMatch(/^Hall/);
});

test("a reread rule gets only what nothing else fits, and only once", () => {
  const game = house({
    rules: [rule.given("reread", {}, (_, line) => (line === "frob" ? "take hat" : `${line} more`))],
  });
  expect(game.text("quickly take key")).toContain("You take the key");
  expect(game.play("frob. drop it").actions.map(({ name }) => name)).toEqual(["take", "drop"]);
  expect(game.text("blorp")).toMatch(/^I don't know how to do that/);
});

describe("words around a command", () => {
  test("get a note of what would have done", () => {
    expect(house().text("I want to take the hat quickly")).toBe(
      '("take the hat" is all that you need to type)\nYou take the felt hat.',
    );
  });

  test.each([
    "i don't want to take the hat",
    "take holly",
    "take butterfly",
    "x ghostly hat",
    "talk to beverly",
    "i really",
    "should i take the hat?",
  ])("are not found in %s", (line) => expect(house().play(line)).toMatchObject({ actions: [], question: null }));

  test("get no such note if what is left would not have done either", () => {
    expect(house().text("i want to juggle")).toBe("That is not something that you need to do here.");
  });

  test.each(["don't take the hat", "do not take the hat"])("%s does nothing", (line) => {
    expect(house().play(line)).toMatchObject({ actions: [], text: "All right. Type what you do want to do." });
  });

  test("are never a thing's own", () => {
    const game = house({}, thing("doll", "ghostly doll"), thing("rag", "rag doll"));
    expect(game.play("i want to take the doll ghostly").actions[0].args).toEqual(["doll"]);
  });

  test("leave errors, questions, OOPS and AGAIN to the command inside", () => {
    expect(house().text("i want to take the unicorn")).toBe("You see nothing like that here.");
    expect(lastOf(house(), "i want to take", "hat")).toBe("You take the felt hat.");
    expect(lastOf(house(), "i want to tkae hat", "oops take")).toBe("You take the felt hat.");
    expect(lastOf(house(), "i want to take a coin", "g")).toBe("You take the coin.");
  });
});

describe("a question", () => {
  test("is answered from what the player knows, at no cost", () => {
    const game = house({
      verbs: { spirit: verb("spirit") },
      rules: [rule.given("spirit: away", {}, () => banish(world.require("lamp")))],
    });
    expect(game.text("where is the lamp")).toBe(game.text("where is the unicorn"));
    expect(game.text("where is the key")).toBe("The key is in the bag.");
    expect(lastOf(game, "e", "w", "spirit", "where is the lamp")).toBe("You last saw the lamp in Study.");
    expect(game.text("what is the lamp")).toBe("You last saw the lamp in Study.");
    expect(lastOf(game, "take hat", "where is my hat")).toBe("You have the felt hat.");
    expect(lastOf(game, "undo", "where is it")).not.toBe("You have the felt hat.");
  });

  test.each([
    ["tell me about the hat", "Grey."],
    ["is the door open", "The oak door is shut."],
    ["why is the sky blue", "I can't answer that. Try a command, or HELP to see some."],
    ["where is", "I can't answer that. Try a command, or HELP to see some."],
  ])("%s", (line, text) => expect(house().text(line)).toBe(text));
});

describe("the surroundings", () => {
  test("need light", () => expect(lastOf(house(), "e", "u", "x floor")).toBe("It is too dark for that."));

  test("give way to an author's floor, even once a rule has refined them", () => {
    const floor = scenery("floor", "marble floor", { description: "Cold." });
    const game = house(
      { rules: [rule.given("examineSurroundings: mine", { surroundings: "floor" }, "Dusty.")] },
      floor,
    );
    expect(["x floor", "e", "x floor"].map(game.text)).toEqual(["Cold.", expect.any(String), "Dusty."]);
  });

  test("can be sat on where there is no seat, and have things put on them", () => {
    expect(lastOf(house(), "e", "sit down")).toMatch(/^You sit down for a moment/);
    expect(lastOf(house(), "take hat", "put hat on the floor")).toBe("You put the felt hat down.");
  });
});

test("a greeting with nobody to hear it says so", () => {
  expect(house({}, man("al", "Al")).play("hello").question).toMatch(/^Who/);
  expect(lastOf(house(), "e", "hello")).toBe("There is nobody here to talk to.");
});

test("going back retraces one move, by the rules for going", () => {
  const game = house();
  expect(game.refused("go back")).toBe("You haven't come from anywhere yet.");
  const roomAfter = (line) => game.play(line) && game.where("player");
  expect(["e. u", "go back", "back", "undo", "undo", "undo", "return"].map(roomAfter)).toEqual(
    ["attic", "study", "attic", "study", "attic", "study", "hall"].map((id) => `in ${id}`),
  );
  const barred = house({ rules: [rule.check("go: no return", { direction: "west" }, "Barred.")] });
  expect(lastOf(barred, "e", "go back")).toBe("Barred.");
});

test("leaving a room takes its only way out, or lists the ways", () => {
  const game = house();
  expect(game.text("leave the room")).toMatch(/^You can go north/);
  expect(lastOf(game, "n", "leave the yard")).toMatch(/^Hall/);
});

describe("a comment", () => {
  test.each(["* take hat. n", "*", ' *"so then, undo', `* ${"long ".repeat(400)}`])("%.20s changes nothing", (line) => {
    const game = house();
    const before = JSON.stringify(game.session.engine.snapshot());
    expect(game.play(line)).toMatchObject({ actions: [], text: expect.stringContaining("Noted") });
    expect(JSON.stringify(game.session.engine.snapshot())).toBe(before);
  });

  test.each([
    ["take coin", "g"],
    ["take hta", "oops hat"],
    ["take", "hat"],
    ["take hat", "undo"],
    ["name", "Rex"],
  ])("between %s and %s makes no difference", (first, second) => {
    const module = {
      verbs: { christen: verb("name") },
      rules: [rule.given("christen: ask", {}, (actor) => say(ask(actor, "Who?")))],
    };
    const [plain, noted] = [house(module), house(module)];
    noted.play(first);
    expect(noted.play("* hmm").question).toBe(plain.play(first).question);
    expect(noted.text(second)).toBe(plain.text(second));
  });

  test("is kept whole in a transcript", () => {
    const written = [];
    const storage = Object.assign(new MemoryStorage(), {
      startTranscript: () => ({ place: "here", append: (text) => written.push(text) }),
    });
    const session = createSession({
      modules: [{ requires: [Standard], world: [room("den", "Den")] }],
      storage: () => storage,
    });
    const comment = `* ${"A typo. ".repeat(200)}End`;
    for (const line of ["script", comment]) session.play(line);
    expect(written.join("")).toContain(`> ${comment}\n`);
  });

  test("is left to a game that has its own use for the line", () => {
    const rules = [rule.given("rewrite: stars", { line: (line) => line.startsWith("*") }, () => refuse("Mine."))];
    expect(house({ rules }).text("* hello")).toBe("Mine.");
  });
});

describe("like things", () => {
  test("share a line, and are still an action each", () => {
    const game = house();
    expect(game.play("take coins")).toMatchObject({
      text: "coin: You take it. The same goes for two more.",
      actions: { length: 3 },
    });
    expect(lastOf(game, "take hat", "put all in bag").split("\n").sort()).toEqual([
      "coin: You put it in the bag. The same goes for two more.",
      "felt hat: You put it in the bag.",
    ]);
  });

  test("have lines of their own where they fare differently", () => {
    const game = house({}, container("cup", "cup", { capacity: 2 }));
    expect(lastOf(game, "take coins", "put coins in cup")).toBe(
      "coin: You put it in the cup. The same goes for one more.\ncoin: There is no room left in the cup.",
    );
  });
});

test.each(["try again", "do it again", "once more", "please try again"])("%s is AGAIN", (line) => {
  expect(house().text(line)).toBe(house().text("again"));
  expect(lastOf(house(), "x hat", line, line)).toBe("Grey.");
});

test("GIVE ME asks whoever is there", () => {
  const pen = thing("pen", "pen", { carriedBy: "bob" });
  expect(house({}, pen).text("give me the pen")).toBe(house({}, pen).text("ask bob for the pen"));
  const game = house({ rules: [rule.given("obeys", {}, true)] }, pen);
  expect(game.text("give me the pen")).toBe("Bob gives the pen to you.");
  expect(game.text("give me the pen")).toBe("You would be no better off.");
});

test("WHO ARE YOU asks the only person there about themselves", () => {
  const topics = [{ about: "cook, who are you", answer: "I cook." }];
  const game = house({}, man("cook", "cook", { in: "study", topics }));
  expect(game.text("who are you?")).toBe("Bob gives no answer.");
  expect(lastOf(game, "e", "who are you")).toBe("I cook.");
  expect(game.text("cook, who are you")).toBe("I cook.");
});
