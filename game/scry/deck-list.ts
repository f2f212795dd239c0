// Reads deck lists as players type them and as deck-building sites export them.
import type { Frozen } from "rulewright";
import { asPlainText } from "rulewright/story";
import * as z from "zod";
import { asBasic, keyOf } from "./cards.ts";

const MAX_CARDS = 10_000;
const MAX_COPIES = 999;
const MAX_ENTRY = 300;

const Section = z.enum(["deck", "lands", "commander", "sideboard", "about"]);
type Section = z.output<typeof Section>;

/** What parts a card from the one before it, if anything does. */
const Follows = z.enum(["blank", "heading"]).optional();

const Entry = z.object({
  name: z.string(),
  count: z.int(),
  section: Section,
  follows: Follows,
  isUncounted: z.boolean().optional(),
});
export type Entry = Frozen<z.output<typeof Entry>>;

/** `section` and `follows` are those of the next card. */
export const DeckList = z.object({ entries: z.array(Entry), section: Section, follows: Follows });
export type DeckList = Frozen<z.output<typeof DeckList>>;

export const EMPTY_LIST: DeckList = { entries: [], section: "deck" };

const Copies = z.int().min(1).max(MAX_COPIES).optional();
const CardObject = z.object({
  name: z.string().max(MAX_ENTRY),
  count: Copies.describe("How many copies. The default is 1."),
  quantity: Copies.describe("The same as count."),
  type: z.string().optional().describe('Its type line. One with the word "Land" makes it a land.'),
  cardType: z.string().optional().describe("The same as type."),
});

export const Cards = z.union([z.string(), z.array(z.union([z.string(), CardObject])).max(MAX_CARDS)], {
  error: `expected a deck list as text, or a list of names, of lines such as "4 Forest" or of objects such as { "name": "Forest", "count": 4 }, with counts from 1 to ${MAX_COPIES}`,
});
export type Cards = z.output<typeof Cards>;
type Item = Cards[number];

const HEADINGS: readonly (readonly [Section, RegExp])[] = [
  ["lands", /^((non)?basic)?lands?$|^manabase$/],
  ["commander", /^(commander|companion)s?$/],
  ["sideboard", /^(side(board|deck)?|sb|maybe(board)?|considering|tokens?)$/],
  ["about", /^about$/],
  ["deck", /^(main(deck|board)?|deck(list)?|total|cards|sorcer(y|ies)|instants(and)?sorceries|nonlands?)$/],
  ["deck", /^(creature|instant|artifact|enchantment|planeswalker|battle|(other)?spell|other)s?$/],
  // The row of column names above a list from a spreadsheet.
  ["deck", /^(count|quantity|qty)(card|name|cardname)$|^(card|name|cardname)(count|quantity|qty)$/],
];

const COMMENT = /^(\/\/|#)/;
const SECTION_MARK = /^(?:SB|(commander|companion)): ?/i;
/** Arena gives a deck's name so, under the heading "About". */
const DECK_NAME = /^(deck )?name(:| |$)/i;
const RULED_LINE = /^[-=_*~`]+$/;
const HEADING_COUNT = /(?<=s |[([:-] ?)\d+( cards)?\W*$/i;
/** In a JSON list, "Goblin 2" is a name. In text, it is two Goblins, as a spreadsheet has them. */
const NUMBERED_NAME = /^[\p{L} '-]+(?<! x) \d+$/iu;
/** "Ramp (10)" and "Removal:" are headings by their shape. */
const OWN_HEADING = /^[^\d]+(:| \(\d+( cards)?\):?)$/i;
/** A semicolon, or the count that begins the next card. A number after a set code is the collector's. */
const BETWEEN_CARDS =
  /;|(?<=\D), ?(?=\d{1,3} ?[x×]? \S)|(?<!\(\w{2,6}\)|^(?:SB|commander|companion):|^[-*•]) (?:and )?(?=\d{1,2}[x×]? \p{L})| (?=sideboard\b)/iu;
const COUNT_FIRST = /^[x×]?(?<count>\d+)(?: ?[x×] |[x×](?=\p{L})| ?[,:-] |,(?=\D)| )(?<name>.*)$/iu;
const COUNT_LAST = /^(?<name>.*?)(?:,? ?(?<=[ ,])[x×] ?|, ?| (?=\d\d?[x×]?$))(?<count>\d{1,3})[x×]?$/iu;
/** Set codes with their collector numbers, categories, foil marks and tags. */
const ANNOTATIONS = / ?(?:(?:\(\w{2,6}\)|\[[^\]]*\])(?: [\w-]*\d[\w★†-]*(?= |$))?|\*\w+\*|\^[^^]*\^|<[^>]*>)| #.*/g;

const sectionCalled = (words: string): Section | undefined =>
  HEADINGS.find(([, pattern]) => pattern.test(keyOf(words.replace(HEADING_COUNT, ""))))?.[0];

/** The section that a line begins, if it is a heading. */
export function headingOf(line: string): Section | undefined {
  if (/^\d+ cards$/i.test(line)) return "deck";
  if (/^(\/\/ ?)?\d+ (lands|creatures|instants|sorceries|spells|sideboard)$/i.test(line))
    return sectionCalled(line.replace(/\d+/, ""));
  return sectionCalled(line) ?? (OWN_HEADING.test(line) && !COMMENT.test(line) ? "deck" : undefined);
}

/** What a card's type line, or a category such as "[Land]", says of where it belongs. */
function sectionByType(type: string): Section | undefined {
  if (/\b(sideboard|maybeboard)\b/i.test(type)) return "sideboard";
  if (/\b(commander|companion)\b|\*CMDR\*/i.test(type)) return "commander";
  return /(?<!non-?)\blands?\b/i.test(type) ? "lands" : undefined;
}

/** An entry, or why there can be none. */
function entryFor(written: string, count: number, section: Section): Entry | string {
  const name = written.replace(/^"(.*)"$/, "$1").trim();
  if (count < 1 || count > MAX_COPIES) return `a count must be from 1 to ${MAX_COPIES}`;
  if (!/\p{L}/u.test(name) || /^\d+x$/i.test(name)) return "it names no card";
  if (name.includes(",") && name.split(",").some(asBasic)) return "put semicolons between cards that have no counts";
  // No basic land has a second face, so there the slashes begin a comment.
  return { name: asBasic(name.split("//")[0] ?? name) ?? name, count, section };
}

function readEntry(written: string, section: Section): Entry | string {
  if (written.length > MAX_ENTRY) return `one card may take at most ${MAX_ENTRY} characters`;
  const [mark, markedAs = "sideboard"] = SECTION_MARK.exec(written) ?? [];
  const marked = sectionByType(mark ? markedAs : String(written.match(ANNOTATIONS)));
  const bare = written
    .replace(SECTION_MARK, "")
    .replace(ANNOTATIONS, "")
    .replace(/^[-*•] |,+$/g, "")
    .trim();
  if (/^(-\d|\d+[.)/]|\d+[,-]\d+ (?!.* ))/.test(bare)) return 'write a whole number and then a name, as in "4 Forest"';
  const { name = bare, count } = (COUNT_FIRST.exec(bare) ?? COUNT_LAST.exec(bare))?.groups ?? {};
  const entry = entryFor(name, Number(count ?? 1), section === "sideboard" ? section : (marked ?? section));
  const isUncounted = count === undefined && marked === undefined && section !== "commander";
  return isUncounted && typeof entry !== "string" ? { ...entry, isUncounted } : entry;
}

function readObject({ name, count, quantity, type, cardType }: z.output<typeof CardObject>): Entry | string {
  return entryFor(tidy(name), count ?? quantity ?? 1, sectionByType(type ?? cardType ?? "") ?? "deck");
}

const tidy = (line: string): string => asPlainText(line).normalize().replace(/\s+/g, " ").trim();

/** A text's cards and headings, one by one. A blank line is an empty piece. */
function piecesOf(text: string): string[] {
  return text
    .replace(/\r?\n$|\r$/, "")
    .split(/\r\n?|\n/)
    .flatMap((written) => {
      // A spreadsheet may quote a count, and part it from its name with a semicolon.
      const line = tidy(written)
        .replace(/[０-９]/g, (digit) => digit.normalize("NFKC"))
        .replace(/"(\d+)"/, "$1")
        .replace(/^(\d+|count|quantity|qty) ?;|;(?= ?\d+$)/i, "$1 ");
      if (/^[,; ]*$/.test(line)) return [""];
      const isWhole = COMMENT.test(line) || DECK_NAME.test(line) || headingOf(line) !== undefined;
      return (isWhole ? [line] : line.replace(/ #.*/, "").split(BETWEEN_CARDS)).map(tidy).filter(Boolean);
    });
}

function piecesOfItem(item: Item): Item[] {
  if (typeof item !== "string") return [item];
  const isCard = NUMBERED_NAME.test(item) && !DECK_NAME.test(item) && headingOf(item) === undefined;
  return isCard ? [`1 ${item}`] : piecesOf(item);
}

/** The list with more cards after it. If any cannot be read it gives the reason, and none is added. */
export function extended(list: DeckList, cards: Cards): DeckList | string {
  const entries = [...list.entries];
  const spellings = new Map(entries.map(({ name }) => [keyOf(name), name]));
  let { section, follows } = list;
  for (const piece of typeof cards === "string" ? piecesOf(cards) : cards.flatMap(piecesOfItem)) {
    if (piece === "" || (typeof piece === "string" && RULED_LINE.test(piece))) {
      follows ??= "blank";
      continue;
    }
    if (typeof piece === "string") {
      if (DECK_NAME.test(piece) && (section === "about" || entries.length === 0)) continue;
      const heading = headingOf(piece);
      if (heading || COMMENT.test(piece)) {
        // A comment may be a heading of the player's own, such as "// Removal", and what follows is then no land.
        section = heading ?? (section === "lands" ? "deck" : section);
        if (heading || follows) follows = "heading";
        continue;
      }
    }
    if (section === "about") section = "deck";
    const entry = typeof piece === "string" ? readEntry(piece, section) : readObject(piece);
    if (typeof entry === "string") {
      return `"${tidy(typeof piece === "string" ? piece : piece.name).slice(0, MAX_ENTRY)}" is unreadable (${entry})`;
    }
    const name = spellings.get(keyOf(entry.name)) ?? entry.name;
    spellings.set(keyOf(name), name);
    entries.push({ ...entry, name, ...(follows && entries.length > 0 && { follows }) });
    follows = undefined;
  }
  const total = entries.reduce((sum, { count }) => sum + count, 0);
  if (total > MAX_CARDS) return `that makes ${total} cards, and the limit is ${MAX_CARDS}`;
  return { entries, section, ...(follows && { follows }) };
}

export const withBlankLine = (list: DeckList): DeckList => ({ ...list, follows: list.follows ?? "blank" });

export const copiesIn = (entries: readonly Entry[]): string[] =>
  entries.flatMap(({ name, count }) => Array<string>(count).fill(name));

export function landsAmong(cards: readonly string[], { entries }: DeckList): string[] {
  const isLand = ({ name, section }: Entry): boolean => section === "lands" || asBasic(name) !== undefined;
  const lands = new Set(entries.filter(isLand).map(({ name }) => name));
  return cards.filter((card) => lands.has(card));
}
