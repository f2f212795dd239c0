import { expect, test } from "vitest";
import Town from "../../game/town/index.ts";
import { share } from "../shared/support.ts";

const SQUARE_TO = { church: "ne. n", belfry: "ne. n. u", lock: "s. w", mill: "nw. w" };
const PLACES = {
  "Market Square": ["z", "z"],
  "Town Hall": ["n", "s"],
  "The Patient Heron": ["e", "w"],
  Bakery: ["w", "e"],
  "The Green": ["ne", "sw"],
  "St Swithin's": ["ne. n", "s. sw"],
  Quay: ["s", "n"],
  "The Lock": ["s. w", "e. n"],
};
const placeIn = (reply: string) => PLACES[Object.keys(PLACES).find((name) => reply.includes(name))];

/** From the square, asks Dot where someone is, types a line there, and comes back. They may have moved on meanwhile. */
function visit(player, who: string, line: string): string {
  for (let tries = 0; tries < 5; tries++) {
    const answer = player.play("e") && player.play(`ask dot about ${who}`);
    const [there, back] = answer.includes("look round") ? PLACES["The Patient Heron"] : placeIn(answer);
    player.play(`w. ${there}`);
    const reply = player.play(line);
    player.play(back);
    if (!/isn't here|nothing like that/.test(reply)) return reply;
  }
  throw new Error(`Nobody found ${who}.`);
}

/** The four good turns that one player can do, from the square and by asking the way, and then the sash. */
function earnFreedom(player): string {
  const [there, back] = placeIn(visit(player, "canon", "ask canon about spectacles"));
  player.play(there);
  for (const thing of ["bench", "settle", "hassock", "dinghy"]) player.play(`look under ${thing}`);
  player.play(`take spectacles. ${back}`);
  visit(player, "canon", "give spectacles to canon");
  visit(player, "baker", "ask baker for crust");
  player.play("s. s. fish. n. n");
  visit(player, "cat", "give sprat to cat");
  player.play("e. take newspaper. w. s. w. w. take reed. e. take rake. e. e. make kite. w. n");
  player.play("nw. w. rake weed. e. n. shake tree. s. se. w. bake pie. e. ne. u. fly kite. d. sw");
  visit(player, "sedge", "give pie to sedge");
  return visit(player, "mayor", "talk to mayor");
}

test("one who comes a week late, to a reopened world, can do all that the first did", { tags: ["long"] }, () => {
  const first = share(Town);
  const [ann] = first.gather("Ann");
  expect(earnFreedom(ann)).toContain("You are free of Little Tarrying");
  for (let turns = 0; turns < 7 * 288; turns += 10) ann.play("wait 50 minutes");
  const { join, faults } = share(Town, { save: first.host.save() });
  const bob = join("Bob");
  expect(bob.heard()).toContain("you have missed nothing");
  expect(bob.play("read board")).not.toContain("You have done");
  expect(earnFreedom(bob)).toContain("You are free of Little Tarrying");
  expect(bob.play("score")).toContain("5 out of 6");
  expect(visit(bob, "mayor", "talk to mayor")).not.toContain("presents you");
  expect([first.faults, faults]).toEqual([[], []]);
});

test("the bell takes two, credits both, and can be rung again", () => {
  const [ann, bob, cy] = share(Town).gather("Ann", "Bob", "Cy");
  expect(ann.play(`${SQUARE_TO.belfry}. hold lever. d. pull rope`)).toContain("will not budge");
  bob.play(`${SQUARE_TO.belfry}. hold lever`);
  expect(ann.play("pull rope")).toMatch(/for Ann and Bob[\s\S]*You gain one point/);
  expect(bob.heard()).toContain("You gain one point");
  expect(cy.heard()).toMatch(/^(?![\s\S]*point)[\s\S]*BONG/);
  bob.play("hold lever");
  expect(cy.play(`${SQUARE_TO.church}. ring bell`)).toMatch(/for Cy and Bob[\s\S]*You gain one point/);
  bob.play("hold lever");
  bob.leave();
  expect(cy.play("pull rope")).toContain("will not budge");
});

test("one who logs out leaves the rake, and keeps what the town made for them", () => {
  const { gather, join } = share(Town);
  const [ann, bob] = gather("Ann", "Bob");
  ann.play(`${SQUARE_TO.lock}. take rake. w. take reed. e. e. n`);
  ann.leave();
  expect(bob.heard()).toContain("The long rake is left behind by Ann.");
  expect(bob.play(`take rake. ${SQUARE_TO.mill}. rake weed`)).toContain("bag of flour");
  expect(join("Ann").play("i")).toMatch(/^You have:\s+a reed(\n\n|$)/);
});

test("the jackdaw takes the rake back from one who sits on it", () => {
  const [ann, bob] = share(Town).gather("Ann", "Bob");
  ann.play(`${SQUARE_TO.lock}. take rake. w`);
  expect(bob.play(`${SQUARE_TO.lock}. ask sedge about rake`)).toContain("Ann had it, last I heard. Try Marsh.");
  for (let wait = 0; wait < 7; wait++) expect(bob.play("wait 50 minutes")).not.toContain("makes off");
  expect(ann.heard()).toContain("makes off with the long rake");
  expect(bob.play("take rake")).toContain("You take the long rake.");
});

test("makings outlast a restart of the server, and what is made can be given and bears its maker's name", () => {
  const first = share(Town);
  first.gather("Ann")[0].play("e. take newspaper. w. s. w. w. take reed. e. e");
  const [ann, bob] = share(Town, { save: first.host.save() }).gather("Ann", "Bob");
  ann.play("e. make kite. w. n. give kite to bob");
  expect(bob.play("x kite")).toContain("It was made by Ann.");
  expect(bob.play("ne. u. fly kite")).toContain("You gain one point");
});

test("dusk is seen only out of doors, and litter is gone by morning", () => {
  const [ann, bob] = share(Town).gather("Ann", "Bob");
  ann.play("e. take newspaper. drop newspaper");
  const day = Array.from({ length: 30 }, () => bob.play("wait 50 minutes")).join("\n");
  expect(day).toMatch(/^(?![\s\S]*barrow)[\s\S]*The sun goes down[\s\S]*It is morning/);
  expect(ann.heard()).toMatch(/^(?![\s\S]*street lamps)[\s\S]*clears away the newspaper/);
});

test("the board keeps words as typed, one notice each, within its limits", () => {
  const { gather, faults } = share(Town);
  const [ann, bob] = gather("Ann", "Bob");
  const words = "Bell at 9. Meet me, then I pull it! {b}{the rake}{/b} [go] {link quit}<b>x</b>{/link}";
  ann.play("pin An old one");
  ann.play(`pin ${words}`);
  const read = bob.play("read board");
  expect([read.includes(`Ann has pinned up: "${words}"`), read.includes("old one")]).toEqual([true, false]);
  expect(bob.messages.findLast(({ type }) => type === "reply").spans.filter(({ link }) => link)).toEqual([]);
  expect(bob.play(`pin ${"x".repeat(201)}`)).toContain("room for 200 characters, and that is 201");
  expect(bob.play("unpin")).toContain("You have no notice up.");
  for (const guest of gather(...Array.from({ length: 12 }, (_, at) => `Guest${at}`))) guest.play("pin Hello");
  expect(bob.play("read board").match(/\w+(?= has pinned)/g)).toEqual(
    Array.from({ length: 12 }, (_, at) => `Guest${at}`),
  );
  expect(faults).toEqual([]);
});

test.each([
  ["s. w. w", "reed", ["take reed", "take a reed", "pull reed"]],
  ["e", "newspaper", ["take newspaper", "take paper", "take newspaper from rack", "take a paper from the pile"]],
])("one who goes %j gets a %s of her own, though another holds one", (way, thing, lines) => {
  for (const line of lines) {
    const [ann, bob] = share(Town).gather("Ann", "Bob");
    bob.play(`${way}. take ${thing}`);
    ann.play(`${way}. ${line}`);
    for (const one of [ann, bob]) expect(one.play("i"), line).toContain(thing);
    expect(ann.play(`take bob's ${thing}`)).toContain(`Bob has the ${thing}.`);
  }
});

test.each(["let go of lever", "release lever"])("%j puts the brake back on", (line) => {
  const [ann, bob] = share(Town).gather("Ann", "Bob");
  expect(ann.play(`${SQUARE_TO.belfry}. ${line}`)).toContain("You are not holding the lever.");
  expect(ann.play("hold lever. hold lever")).toContain("You are holding it already.");
  expect(ann.play(line)).toContain("You let go of the lever");
  expect(bob.play(`${SQUARE_TO.church}. pull rope`)).toContain("It will not budge.");
});

test("a gift that is not wanted is turned down as a gift, and kept", () => {
  const [ann] = share(Town).gather("Ann");
  ann.play("s. w. take rake. e. n. nw. w. rake weed. e. n. shake tree. s. se. w. bake pie");
  expect(ann.play("give rake to baker")).toContain("You keep it");
  expect(ann.play("e. e. give pie to dot")).toContain("Mr Sedge");
  expect(ann.play("give rake to dot")).toContain("You keep it");
  expect(ann.play("i")).toMatch(/rake.*pie|pie.*rake/s);
});

test("Will, May and Sally can play, and their names spoil no command", () => {
  const [ann, ...others] = share(Town).gather("Ann", "Will", "May", "Sally");
  for (const one of others) one.play("e");
  expect(ann.play("e. may I take a newspaper")).toContain("You help yourself");
  expect(ann.play("give newspaper to will")).toContain("to Will");
  expect(others[0].play("give may the newspaper")).toContain("to May");
  expect(ann.play("will, go west")).toBe(ann.play("sally, go west").replace("sally", "will"));
  expect(ann.play("I will examine may")).toContain("A visitor");
  expect(ann.play("x sally")).toContain("A visitor");
});

test("the belfry says how the brake stands, and only one can hold it off", () => {
  const { gather, join } = share(Town);
  const [ann, bob] = gather("Ann", "Bob");
  expect(ann.play(`${SQUARE_TO.belfry}. hold lever. look`)).toMatch(/brake on[\s\S]*brake off/);
  expect(bob.play(`${SQUARE_TO.belfry}. hold lever`)).toContain("Ann is holding it already.");
  ann.leave();
  expect(bob.play("look")).toContain("brake on");
  const back = join("Ann");
  expect(back.play("look")).toContain("brake off");
  bob.play("d. pull rope");
  expect(back.heard()).toContain("the brake is on again");
});

test("one who reaches for an apple is told how to get it, and then means the one in their hand", () => {
  const [ann] = share(Town).gather("Ann");
  ann.play("nw. n");
  for (const line of ["pick apple", "take an apple", "pick apples"]) expect(ann.play(line)).toContain("easy to SHAKE");
  expect(ann.play("shake tree. x apple")).toContain("one red cheek");
  expect(ann.play("drop apple. take apple")).toContain("You take the apple.");
});

test("nobody is sent to the room that they are in", () => {
  const [ann] = share(Town).gather("Ann");
  expect(ann.play(`${SQUARE_TO.lock}. ask sedge about rake`)).toContain("You need only look round.");
  expect(ann.play("take rake. ask sedge about rake")).toContain("You have it yourself.");
});
