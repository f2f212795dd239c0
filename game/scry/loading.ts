// The loading phase: a deck list grows line by line, or comes whole, and becomes a library.
import { command, type Entity, say, type Verdict } from "rulewright";
import { counted, findCard, inline, suggestion } from "./cards.ts";
import { Cards, copiesIn, type DeckList, EMPTY_LIST, extended, headingOf, landsAmong } from "./deck-list.ts";
import { deal, describeHand } from "./mulligan.ts";
import { SAMPLES } from "./samples.ts";
import { divide, doubtAboutTail, doubtAboutUncounted, settled } from "./sideboard.ts";
import {
  announce,
  CardName,
  cannot,
  EMPTY_SEAT,
  ForPlayer,
  forActor,
  inPhase,
  isLoaded,
  ownSeat,
  type Player,
  playerOf,
  seatOf,
  update,
} from "./table.ts";

const FORMS =
  'Deck-list text ("4 Forest\\n2x Sol Ring"), or a list of names, of such lines, or of objects with a name, count and type.';

export function summary(list: DeckList): string {
  const { deck, aside } = divide(list);
  const outside = aside.length > 0 ? `, and ${aside.length} outside the deck` : "";
  return `${counted(deck.length)} with ${counted(landsAmong(deck, list).length, "land")}${outside}`;
}

function doubtsBeforeDealing(list: DeckList): string {
  const doubts = [...doubtAboutTail(list), ...doubtAboutUncounted(list)];
  return doubts.length > 0
    ? ["", ...doubts, "UNLOAD goes back to the list, and CLEAR then empties it."].join("\n")
    : "";
}

function read(player: Player, doing: string, list: DeckList, cards: Cards): { list: DeckList } | Verdict {
  const longer = extended(list, cards);
  if (typeof longer !== "string") return { list: longer };
  return cannot("BAD_DECK_LIST", player, doing, `${longer}. The list is as it was.`);
}

const LoadDeck = command(
  "LOAD_DECK",
  ForPlayer.extend({
    cards: Cards.optional().describe(`The whole deck. ${FORMS} Leave it out to load the list made with ADD_CARDS.`),
  }).describe("Loads your deck, shuffles it and deals an opening hand of seven. Follow with KEEP_HAND or MULLIGAN."),
)
  .typed(["done/end", "load (deck)"], forActor)
  .typed(["sample (deck)", "load sample"], (actor) => ({ ...forActor(actor), cards: SAMPLES[playerOf(actor)] }))
  .typed("load [list]", (actor: Entity, cards: string) => ({ ...forActor(actor), cards }))
  .evident()
  .validate(ownSeat)
  .validate(inPhase("loading", "load a deck"))
  .load((_, { player, cards }) =>
    read(player, "load a deck", cards === undefined ? seatOf(player).list : EMPTY_LIST, cards ?? []),
  )
  .calc(({ list }, { player }) =>
    divide(list).deck.length === 0
      ? cannot("EMPTY_DECK", player, "load a deck", 'the deck has 0 cards. List some first, as in "4 Forest".')
      : undefined,
  )
  .mutate(({ list }, { player }) => {
    update(player, { list: settled(list), phase: "mulligan" });
    return { hand: deal(player, divide(list).deck) };
  })
  .emit(({ list, hand }, { player }, context) =>
    announce(
      context,
      { event: "dealt", player, cards: hand },
      `Loaded and shuffled: ${summary(list)}.${doubtsBeforeDealing(list)}\n\n${describeHand(player)}`,
    ),
  );

const SECTION_NOTES: Record<DeckList["section"], string> = {
  deck: "What follows goes in the deck.",
  lands: "What follows counts as lands.",
  commander: "A commander or companion stays outside the library.",
  sideboard: "What follows stays outside the library, until a heading such as DECK.",
  about: "The deck's name is not needed, and is skipped.",
};

const AddCards = command(
  "ADD_CARDS",
  ForPlayer.extend({ cards: Cards.describe(FORMS) }).describe(
    "Adds to your deck list before it is loaded. LOAD_DECK with no cards then loads it.",
  ),
)
  .typed("add [list]", (actor: Entity, cards: string) => ({ ...forActor(actor), cards }))
  .evident()
  .validate(ownSeat)
  .validate(inPhase("loading", "add cards"))
  .load((_, { player, cards }) => read(player, "add cards", seatOf(player).list, cards))
  .calc(({ list }, { player }) => ({ added: list.entries.slice(seatOf(player).list.entries.length) }))
  .mutate(({ list }, { player }) => update(player, { list }))
  .emit(({ list, added }, { cards }) => {
    const next =
      added.length === list.entries.length ? "\nGo on, and type DONE after the last line. UNDO takes a line back." : "";
    if (added.length > 0) say(`Added ${inline(copiesIn(added))}. So far: ${summary(list)}.${next}`);
    else say(typeof cards === "string" && headingOf(cards) ? SECTION_NOTES[list.section] : "No card there; skipped.");
  });

function listed(player: Player, doing: string, cardName: string): { card: string } | Verdict {
  const names = seatOf(player).list.entries.map(({ name }) => name);
  const card = findCard(cardName, names);
  if (card !== undefined) return { card };
  return cannot("NOT_IN_DECK", player, doing, `their deck list has no "${cardName}".${suggestion(cardName, names)}`);
}

const RemoveCard = command(
  "REMOVE_CARD",
  ForPlayer.extend({ cardName: CardName }).describe("Takes every copy of a card off your deck list, before loading."),
)
  .typed("remove [card]", (actor: Entity, cardName: string) => ({ ...forActor(actor), cardName }))
  .evident()
  .validate(ownSeat)
  .validate(inPhase("loading", "remove a card"))
  .load((_, { player, cardName }) => listed(player, "remove that", cardName))
  .calc((_, { player }) => ({ doubts: doubtAboutTail(seatOf(player).list) }))
  .mutate(({ card }, { player }) => {
    const list = settled(seatOf(player).list);
    update(player, { list: { ...list, entries: list.entries.filter(({ name }) => name !== card) } });
  })
  .emit(({ card, doubts }, { player }) =>
    say([`Removed every ${card}. So far: ${summary(seatOf(player).list)}.`, ...doubts].join("\n")),
  );

const ClearList = command("CLEAR_LIST", ForPlayer.describe("Empties your deck list, before loading."))
  .typed("clear (list)", forActor)
  .evident()
  .validate(ownSeat)
  .validate(inPhase("loading", "clear the list"))
  .mutate((_, { player }) => update(player, { list: EMPTY_LIST }))
  .emit(() => say("Your deck list is empty."));

const MarkLand = command(
  "MARK_LAND",
  ForPlayer.extend({ cardName: CardName }).describe("Makes a card of your deck count as a land, for mulligans."),
)
  .typed("land [card]", (actor: Entity, cardName: string) => ({ ...forActor(actor), cardName }))
  .evident()
  .validate(ownSeat)
  .load((_, { player, cardName }) => listed(player, "mark a land", cardName))
  .mutate(({ card }, { player }) => {
    const { list } = seatOf(player);
    // An entry for no copies makes it a land, and leaves it wherever it was listed.
    update(player, { list: { ...list, entries: [...list.entries, { name: card, count: 0, section: "lands" }] } });
  })
  .emit(({ card }, { player }) => {
    say(`${card} counts as a land. Your deck: ${summary(seatOf(player).list)}.`);
    if (seatOf(player).phase === "mulligan") say(`\n${describeHand(player)}`);
  });

const UnloadDeck = command(
  "UNLOAD_DECK",
  ForPlayer.describe("Ends your game and goes back to loading, with your deck list kept to mend or load again."),
)
  .typed("unload (deck)", forActor)
  .evident()
  .validate(ownSeat)
  .validate(isLoaded("unload a deck"))
  .mutate((_, { player }) => update(player, { ...EMPTY_SEAT, list: { ...seatOf(player).list, section: "deck" } }))
  .emit((_, { player }) =>
    say(
      `You gather your cards: ${summary(seatOf(player).list)}. Add to the list, REMOVE a card or CLEAR it, then type DONE.`,
    ),
  );

export const loadingCommands = [LoadDeck, AddCards, RemoveCard, ClearList, MarkLand, UnloadDeck];
