import { createSession } from "rulewright/story";
import { expect, test } from "vitest";
import Scry from "../../game/scry/index.ts";
import { Seat } from "../../game/scry/table.ts";

const start = () => createSession({ modules: [Scry], seed: 1 });
const loadDeck = (cards) => ({ type: "LOAD_DECK", payload: { player: "A", cards } });
const times = (count, name) => Array(count).fill(name);

function deckOf(session) {
  const { library, mulliganHand } = session.engine.require("A").get(Seat);
  return [...library, ...mulliganHand].sort();
}

/** The deck and the first paragraph of the reply, which must be the same however the list is given. */
function loaded(text) {
  const lines = text.split(/\r?\n/);
  const [pasted, whole, listed] = [start(), start(), start()];
  for (const line of lines) pasted.play(line);
  const replies = [pasted.play("done"), whole.act(loadDeck(text)), listed.act(loadDeck(lines))];
  const [told, ...others] = replies.map((reply) => reply.text.split("\n\n")[0]);
  expect([deckOf(whole), deckOf(listed), ...others]).toEqual([deckOf(pasted), deckOf(pasted), told, told]);
  const [summary, ...doubts] = told.split("\n");
  return { deck: deckOf(pasted), summary, doubts: doubts.join(" ") };
}

test.each([
  ...["4 Forest", "4x Forest", "4X FOREST", "4 x forest", "x4 Forest", "4× Forest", "4xForest", "  4\tForest\r\n\r\n"],
  ...["Forest x4", "Forest\t4", "4,Forest", "Forest,4", "4;Forest", '4,"Forest"', '"4","Forest"', "- 4 Forest"],
  ...["\uFEFF4 Forest", "4\u00a0Forest", "4 Forest (M21) 274", "4 Forest (PLST) M21-274 *F*", "4 [M21] Forest"],
  ...["4x Forest (m21) 274 [Land] ^Have,#37d67a^", "4 Forest # basics, 2 foil", "4 Forest // basics"],
  ...["2 Forest\n\n2 forest", "Forest\nForest; Forest\nForest", "2 Forest, 2 Forest", "2 Forest 2 Forest"],
  ...["Count,Name\n4,Forest", "// Mine; 2 copies\n# v2\n-----\n4 Forest\nTotal: 4 cards", "4 Forest\nSB: 2 Duress"],
  ...["４ Forest", "```\n4 Forest\n```"],
  "About\nName Mono Green\n\nDeck\n4 Forest\n\nSideboard\n2 Duress",
])("%j is four Forests", (text) => {
  expect(loaded(text).deck).toEqual(times(4, "Forest"));
});

test.each([
  ...["Jace, the Mind Sculptor", "Mr. House, President and CEO", "Fire // Ice", "Lim-Dûl's Vault", "Æther Vial"],
  ...['Kongming, "Sleeping Dragon"', "Ach! Hans, Run!", "Borrowing 100,000 Arrows", "Circle of Protection: Red"],
  ...["Vault 13: Dweller's Journey", "+2 Mace", "Spider-Man 2099", "B.F.M. (Big Furry Monster)", "Now and Then"],
  ...["Return to Nature", "Land Tax", "Siege-Gang Commander", "{b}100%0020", "稲妻", "constructor"],
])("%s can be listed, with a count or without, and returned and tutored in any case", (name) => {
  expect(loaded(`2 ${name} (M21) 7\n${name}`).deck).toEqual(times(3, name));
  const session = start();
  for (const line of [`load 1 Opt, 1 ${name}`, "keep", `return ${name.toLowerCase()} to top`]) session.play(line);
  expect(session.play(`TUTOR ${name.toUpperCase()}`).text).toBe(`You take ${name}, and shuffle. Library: 0 cards.`);
});

test.each([
  ["Lands (2)\n2 Bayou\nCreatures (1)\n1 Elf", "3 cards with 2 lands."],
  ["Land\n2 Bayou\nRamp:\n1 Elf", "3 cards with 2 lands."],
  ["// Lands\n2 Bayou\n// Ramp\n1 Elf", "3 cards with 2 lands."],
  ["2 Bayou [Land]\n1 Snow-Covered Swamp\n1 Wastes\n1 Island Sanctuary", "5 cards with 4 lands."],
  ["Commander\n1 Tymna\n1 Thrasios\nDeck\n5 Opt", "5 cards with 0 lands, and 2 outside the deck."],
  ["Commander\n1 Krenko\n\n1 Shock\n5 Mountain", "6 cards with 5 lands, and 1 outside the deck."],
  ["5 Opt\nSIDEBOARD:\n// blue\n3 Island", "5 cards with 0 lands, and 3 outside the deck."],
])("%j is %s", (text, summary) => {
  expect(loaded(text).summary).toBe(`Loaded and shuffled: ${summary}`);
});

test.each([
  ...[
    "About\nName Top 16 Elves",
    "About\nName Lands",
    "About\n\nName 4 Colours; v2 #1",
    "Name Elves 2",
    "Deck name: Elves",
  ],
  ...["Companion\n1 Kaheera", "Companion: Kaheera", "Companion: 1 Kaheera", "1 Kaheera [Companion]"],
  "About\nName Top 4\n\nCommander\n1 Tymna\n1 Thrasios\n\nCompanion\n1 Kaheera",
])("%j stays out of the library, with or without a heading after it", (start) => {
  for (const heading of ["Deck\n", ""]) {
    expect(loaded(`${start}\n\n${heading}4 Forest`)).toMatchObject({ deck: times(4, "Forest"), doubts: "" });
  }
});

const [SIDEBOARD, DECK] = ["taken as a sideboard", "taken as part of the deck"];
const ONE_A_LINE = (...counts) => counts.map((count, at) => `${count} Card${at}`).join("\n\n");

test.each([
  ["a deck and a sideboard", "36 Opt\n24 Island\n\n8 Negate\n7 Dispel", 60, SIDEBOARD],
  ["a short sideboard", "37 Opt\r\n24 Island\r\n\r\n\r\n2 Negate\r\n\r\n", 61, SIDEBOARD],
  ["a large deck", "50 Opt\n30 Island\n\n15 Negate", 80, SIDEBOARD],
  ["a drafted deck", "23 Opt\n17 Island\n\n22 Negate", 40, SIDEBOARD],
  ["sections, then a sideboard", "16 Elf\n4 Bear\n\n16 Opt\n\n24 Island\n\n9 Negate", 60, SIDEBOARD],
  ["headings, then a sideboard", "Spells\n36 Opt\n\nLands\n24 Island\n\n14 Negate\n1 Swamp", 60, SIDEBOARD],
  ["a companion and a sideboard", "Companion\n1 Lurrus\n\n36 Opt\n24 Island\n\n1 Lurrus\n14 Negate", 60, SIDEBOARD],
  ["a commander at the end", "60 Opt\n39 Island\n\n1 Talrand", 99, SIDEBOARD],
  ["a double-spaced list with a sideboard", ONE_A_LINE(30, 30, 8, 7), 60, SIDEBOARD],
  ["sections", "20 Elf\n\n28 Opt\n\n12 Bayou", 60, ""],
  ["spells, then lands", "40 Opt\n\n20 Island", 60, ""],
  ["a commander's sections", "Commander\n1 Talrand\n\n60 Opt\n\n30 Island\n\n9 Signet", 99, ""],
  ["a hundred in sections", "30 Elf\n\n30 Opt\n\n25 Island\n\n15 Signet", 100, ""],
  ["a heading after the blank line", "60 Opt\n\nArtifacts\n4 Signet", 64, ""],
  ["a comment after the blank line", "60 Opt\n\n// Rocks\n4 Signet", 64, ""],
  ["a sideboard with a heading", "60 Opt\n\n4 Signet\n\nSideboard\n2 Negate", 64, ""],
  ["sixty in two parts", "45 Opt\n\n15 Elf", 60, DECK],
  ["sixty, then lands", "60 Opt\n\n12 Island", 72, DECK],
  ["too many for a sideboard", "60 Opt\n\n16 Elf", 76, DECK],
  ["a double-spaced list of 61", ONE_A_LINE(30, 30, 1), 61, DECK],
  ["a title", "Blue Things\n\n4 Opt\n4 Island", 9, "taken as cards: 1 Blue Things"],
])("%s: the library's size is right, and any guess is told", (_, text, size, doubt) => {
  const { deck, doubts } = loaded(text);
  expect(deck).toHaveLength(size);
  if (doubt) expect(doubts).toContain(doubt);
  else expect(doubts).toBe("");
});

test("a sideboard stays one when the list is changed, and later cards go in the deck", () => {
  const session = start();
  session.play("56 Opt\n4 Island\n\n15 Negate");
  expect(session.play("remove Island").text).toMatch(/56 cards with 0 lands, and 15 outside.*taken as a sideboard/s);
  expect(session.play("done\nunload\n4 Forest\ndone").text).toContain("shuffled: 60 cards with 4 lands, and 15");
});

test("a blank line outlasts a save, and has no reply of its own among other lines", () => {
  const [first, second] = [start(), start()];
  expect(first.play("60 Opt\n\n").text).toBe(start().play("60 Opt").text);
  second.restore(first.save());
  expect(second.play("15 Negate").text).toContain("60 cards with 0 lands, and 15 outside");
});

test("cards may be objects, among names and lines", () => {
  const session = start();
  const cards = [
    { name: "Bayou", count: 2, type: "Land — Swamp Forest" },
    { name: "Opt", cardType: "nonland" },
    "2 opt",
  ];
  expect(session.act(loadDeck(cards)).text).toContain("5 cards with 2 lands.");
  expect(deckOf(session)).toEqual([...times(2, "Bayou"), ...times(3, "Opt")]);
});

test.each(["0 Opt", "-2 Opt", "2.5 Opt", "1000 Opt", "4", "4x", "???", "Forest, Forest, Opt", "o".repeat(301)])(
  "%j is named as unreadable, and the rest of the list is kept",
  (line) => {
    const session = start();
    session.play("2 Forest");
    expect(session.play(line).text).toContain(`"${line.slice(0, 300)}" is unreadable`);
    for (const more of ["1 Shock", "done"]) session.play(more);
    expect(deckOf(session)).toEqual(["Forest", "Forest", "Shock"]);
  },
);

test("in a JSON list of names, a number at the end is part of the name", () => {
  const session = start();
  const names = ["Card 12", "Land 3", "Spell 1"];
  session.act(loadDeck(names));
  expect(deckOf(session)).toEqual(names);
});

test("a list holds 10,000 cards, and no more", () => {
  const cards = Array.from({ length: 10_000 }, (_, at) => `1 Card${at}`);
  expect(start().act(loadDeck(cards)).text).toContain("10000 cards with 0 lands");
  expect(start().act(loadDeck(times(11, "999 Forest"))).text).toContain("10989 cards, and the limit is 10000");
});

test("commands still work in the middle of a list", () => {
  const session = start();
  for (const line of ["2 Bayou", "1 Opt", "undo", "draw 2", "keep hand", "land bayou", "look", "save"])
    session.play(line);
  expect(session.play("done").text).toContain("2 cards with 2 lands.");
});
