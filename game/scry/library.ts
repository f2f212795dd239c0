// Cards leave the library, and are not followed. Only RETURN_TO_LIBRARY brings one back.
import { command, type Entity, random } from "rulewright";
import { barUndo } from "rulewright/story";
import * as z from "zod";
import { basicsOf, counted, findCard, LAND_TYPES, numbered, suggestion, without } from "./cards.ts";
import { copiesIn } from "./deck-list.ts";
import {
  announce,
  CardName,
  cannot,
  ForPlayer,
  forActor,
  hasCards,
  mayHandle,
  type Player,
  seatOf,
  sizeNote,
  update,
} from "./table.ts";

const ownCards = (player: Player): string[] => copiesIn(seatOf(player).list.entries);

export const cardsOut = (player: Player): string[] => without(ownCards(player), seatOf(player).library);

const ShuffleLibrary = command("SHUFFLE_LIBRARY", ForPlayer.describe("Shuffles your library."))
  .typed("shuffle (my) (library/deck)", forActor)
  .evident()
  .validate(mayHandle("shuffle"))
  .mutate((_, { player }) => update(player, { library: random.shuffle(seatOf(player).library) }))
  .emit((_, { player }, context) =>
    announce(context, { event: "shuffled", player }, `You shuffle. ${sizeNote(player)}`),
  );

/** Drawing and milling differ only in where the cards go, which is not tracked. */
const takingFromTop = (key: string, verb: string, event: string, description: string) =>
  command(
    key,
    ForPlayer.extend({ count: z.int().min(1).optional().describe("How many cards. The default is 1.") }).describe(
      description,
    ),
  )
    .typed(`${verb} (a) (card)`, forActor)
    .typed(`${verb} [number] (cards/card)`, (actor: Entity, count: number) => ({ ...forActor(actor), count }))
    .evident()
    .validate(mayHandle(verb))
    .validate(hasCards(verb))
    .load((_, { player, count = 1 }) => {
      const { library } = seatOf(player);
      if (count <= library.length) return { cards: library.slice(0, count) };
      return cannot("TOO_FEW_CARDS", player, `${verb} ${count}`, `their library has only ${counted(library.length)}.`);
    })
    .mutate(({ cards }, { player }) => {
      update(player, { library: seatOf(player).library.slice(cards.length) });
      barUndo();
    })
    .emit(({ cards }, { player }, context) => {
      const taken = cards.length === 1 ? `${cards[0]}. ` : `${cards.length} cards:\n${numbered(cards)}\n`;
      announce(context, { event, player, cards }, `You ${verb} ${taken}${sizeNote(player)}`);
    });

const DrawCard = takingFromTop("DRAW_CARD", "draw", "drew", "Draws from the top of your library. It cannot be undone.");
const MillCard = takingFromTop("MILL_CARD", "mill", "milled", "Mills the top of your library. It cannot be undone.");

function searchOut({ card }: { readonly card: string }, { player }: { readonly player: Player }): void {
  update(player, { library: random.shuffle(without(seatOf(player).library, [card])) });
}

const TutorCard = command(
  "TUTOR_CARD",
  ForPlayer.extend({ cardName: CardName }).describe("Takes a card out of your library by name, then shuffles."),
)
  .typed("tutor/search (for) [card]", (actor: Entity, cardName: string) => ({ ...forActor(actor), cardName }))
  .evident()
  .validate(mayHandle("tutor"))
  .validate(hasCards("tutor"))
  .load((_, { player, cardName }) => {
    const { library } = seatOf(player);
    const known = findCard(cardName, ownCards(player));
    if (known !== undefined && library.includes(known)) return { card: known };
    const why = known
      ? `every copy of ${known} is out of their library.`
      : `their library of ${counted(library.length)} has no "${cardName}".${suggestion(cardName, library)}`;
    return cannot("NOT_IN_LIBRARY", player, "tutor", why);
  })
  .mutate(searchOut)
  .emit(({ card }, { player }, context) =>
    announce(
      context,
      { event: "tutored", player, cards: [card] },
      `You take ${card}, and shuffle. ${sizeNote(player)}`,
    ),
  );

const FetchBasicLand = command(
  "FETCH_BASIC_LAND",
  ForPlayer.extend({ landType: CardName.describe(`One of ${LAND_TYPES.join(", ")}, in any case.`) }).describe(
    "Takes a basic land out of your library, then shuffles. A snow-covered one is taken if there is no other.",
  ),
)
  .typed("fetch (a/an) (basic) [land]", (actor: Entity, landType: string) => ({ ...forActor(actor), landType }))
  .evident()
  .validate(mayHandle("fetch"))
  .validate(hasCards("fetch"))
  .load((_, { player, landType }) => {
    const basics = LAND_TYPES.flatMap(basicsOf);
    const wanted = findCard(landType, basics);
    if (wanted === undefined) {
      const hint = suggestion(landType, LAND_TYPES) || " TUTOR finds any other card.";
      const why = `"${landType}" is not a basic land type (${LAND_TYPES.join(", ")}).${hint}`;
      return cannot("NOT_A_BASIC_LAND", player, "fetch", why);
    }
    const left = basics.filter((name) => seatOf(player).library.includes(name));
    const card = basicsOf(wanted).find((name) => left.includes(name));
    if (card !== undefined) return { card };
    const why = `their library has no basic ${wanted} (basic lands left: ${left.join(", ") || "none"}).`;
    return cannot("NOT_IN_LIBRARY", player, "fetch", why);
  })
  .mutate(searchOut)
  .emit(({ card }, { player }, context) =>
    announce(
      context,
      { event: "fetched", player, cards: [card] },
      `You fetch ${card}, and shuffle. ${sizeNote(player)}`,
    ),
  );

const Position = z.enum(["top", "bottom", "random"]);
type Position = z.output<typeof Position>;

const PLACES: Record<Position, string> = { top: "on top", bottom: "on the bottom", random: "in at random" };

const TYPED_POSITION =
  /^(.+?),? (?:back )?(?:(?:to|on|onto|at|in) )?(?:the )?(top|bottom|random)(?:ly)?(?: of (?:my |the )?(?:library|deck))?\.?$/i;

function readReturn(actor: Entity, typed: string): { player: Player; cardName: string; position: Position } {
  const { player } = forActor(actor);
  // The whole may be a name, as "Sensei's Divining Top" is.
  const match = findCard(typed, ownCards(player)) ? null : TYPED_POSITION.exec(typed);
  return { player, cardName: match?.[1] ?? typed, position: Position.parse(match?.[2]?.toLowerCase() ?? "top") };
}

const ReturnToLibrary = command(
  "RETURN_TO_LIBRARY",
  ForPlayer.extend({
    cardName: CardName,
    position: Position.default("top").describe("Where it goes. With random, the other cards keep their order."),
  }).describe("Puts one of your cards that is out of your library into it."),
)
  .typed("return/put [card]", readReturn)
  .evident()
  .validate(mayHandle("return a card"))
  .load((_, { player, cardName }) => {
    const out = cardsOut(player);
    const card = findCard(cardName, ownCards(player));
    if (card !== undefined && out.includes(card)) return { card };
    return card === undefined
      ? cannot(
          "NOT_IN_DECK",
          player,
          "return that",
          `their deck list has no "${cardName}".${suggestion(cardName, out)}`,
        )
      : cannot("ALREADY_IN_LIBRARY", player, "return that", `every copy of ${card} is in their library already.`);
  })
  .mutate(({ card }, { player, position }) => {
    const { library } = seatOf(player);
    const at = position === "random" ? random.int(0, library.length) : position === "top" ? 0 : library.length;
    update(player, { library: library.toSpliced(at, 0, card) });
  })
  .emit(({ card }, { player, position }, context) =>
    announce(
      context,
      { event: "returned", player, cards: [card] },
      `You put ${card} ${PLACES[position]}. ${sizeNote(player)}`,
    ),
  );

export const libraryCommands = [ShuffleLibrary, DrawCard, MillCard, TutorCard, FetchBasicLand, ReturnToLibrary];
