// Which of a list's cards start outside the library. Many lists show that by a blank line alone, as others do a section.
import { asBasic, counted, inline } from "./cards.ts";
import { copiesIn, type DeckList, type Entry } from "./deck-list.ts";

const FULL_SIDEBOARD = 15;
const [LIMITED, CONSTRUCTED, LARGE, COMMANDER] = [40, 60, 80, 100];
/** Two partners and a companion. */
const MOST_COMMANDERS = 3;

const sizeOf = (entries: readonly Entry[]): number => entries.reduce((sum, { count }) => sum + count, 0);

/** With too many under such a heading, the deck has followed with no heading of its own. */
function commandersIn(entries: readonly Entry[]): Set<Entry> {
  const listed = entries.filter(({ section }) => section === "commander");
  if (sizeOf(listed) <= MOST_COMMANDERS) return new Set(listed);
  const groups: Entry[][] = [];
  for (const entry of listed) {
    if (entry.follows || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(entry);
  }
  const headed = groups.filter(([first], at) => at === 0 || first?.follows === "heading");
  return new Set(headed.flatMap((group) => (sizeOf(group) <= MOST_COMMANDERS ? group : group.slice(0, 1))));
}

/** The end of a list, after a blank line, where it may be a sideboard. */
interface Tail {
  readonly entries: readonly Entry[];
  readonly isLikelySideboard: boolean;
}

function tailOf(entries: readonly Entry[]): Tail | undefined {
  if (entries.some(({ section }) => section === "sideboard")) return undefined;
  const commanders = commandersIn(entries);
  const cards = entries.filter((entry) => !commanders.has(entry));
  const lastHeading = cards.findLastIndex(({ follows }) => follows === "heading");
  const cuts = cards.flatMap(({ follows }, at) => (follows === "blank" && at > Math.max(lastHeading, 0) ? [at] : []));
  const total = sizeOf(cards);
  const isWholeDeck = [CONSTRUCTED, LARGE, COMMANDER - 1, COMMANDER].includes(total) || sizeOf(entries) === COMMANDER;
  const isOnlyCut = cuts.length === 1;
  const isDoubleSpaced = cuts.length === cards.length - 1;

  const tails = cuts.slice(-FULL_SIDEBOARD).flatMap((cut): Tail[] => {
    const tail = cards.slice(cut);
    const [size, before] = [sizeOf(tail), total - sizeOf(tail)];
    const isMostlyLand = sizeOf(tail.filter(({ name }) => asBasic(name))) * 2 >= size;
    if (isWholeDeck && (isMostlyLand || !isOnlyCut)) return [];
    const couldBeSideboard = isOnlyCut
      ? before >= LIMITED
      : before === LIMITED || (before >= CONSTRUCTED && size <= FULL_SIDEBOARD);
    if (!couldBeSideboard) return [];
    const isUsualDeck = before === CONSTRUCTED || before === LARGE;
    const isConstructed =
      before >= CONSTRUCTED &&
      size <= FULL_SIDEBOARD &&
      (isOnlyCut || size === FULL_SIDEBOARD || (isUsualDeck && !isDoubleSpaced));
    // A drafted deck's sideboard is all that was left over, and MTGO lists commanders as a sideboard.
    const isDrafted = isOnlyCut && before === LIMITED;
    const isCommanders = total === COMMANDER && size <= 2;
    const isLikelySideboard = !isMostlyLand && (isWholeDeck ? isCommanders : isConstructed || isDrafted);
    return [{ entries: tail, isLikelySideboard }];
  });
  return tails.find(({ isLikelySideboard }) => isLikelySideboard) ?? tails.at(-1);
}

/** The list with each guess made for good, so that a later change to it moves no other card. */
export function settled({ entries, section }: DeckList): DeckList {
  const [tail, commanders] = [tailOf(entries), commandersIn(entries)];
  const sideboard = new Set(tail?.isLikelySideboard ? tail.entries : []);
  const sectionOf = (entry: Entry): Entry["section"] => {
    if (sideboard.has(entry)) return "sideboard";
    return entry.section === "commander" && !commanders.has(entry) ? "deck" : entry.section;
  };
  return {
    entries: entries.map((entry) => ({ name: entry.name, count: entry.count, section: sectionOf(entry) })),
    section,
  };
}

/** The cards that make the library, and those that start outside it. */
export function divide(list: DeckList): { readonly deck: string[]; readonly aside: string[] } {
  const { entries } = settled(list);
  const isAside = ({ section }: Entry): boolean => section === "sideboard" || section === "commander";
  return { deck: copiesIn(entries.filter((entry) => !isAside(entry))), aside: copiesIn(entries.filter(isAside)) };
}

/** Nothing, if the list's end can be read in only one way. */
export function doubtAboutTail({ entries }: DeckList): string[] {
  const tail = tailOf(entries);
  if (tail === undefined) return [];
  const reading = tail.isLikelySideboard
    ? "a sideboard. If that is wrong, give the list again without that blank line"
    : "part of the deck. If that is a sideboard, give the list again with the heading Sideboard there";
  return [`After a blank line, the list ends with ${counted(sizeOf(tail.entries))}, taken as ${reading}.`];
}

/** Among lines with counts, one with none may be a title or a heading. */
export function doubtAboutUncounted({ entries }: DeckList): string[] {
  const uncounted = entries.filter(({ isUncounted }) => isUncounted);
  if (uncounted.length === 0 || uncounted.length * 2 >= entries.length) return [];
  return [
    `Lines with no count are taken as cards: ${inline(copiesIn(uncounted))}. REMOVE any that is a title or a heading.`,
  ];
}
