// A scry has two steps, since the player must see the cards before deciding about them.
import { command, type Entity, type Verdict } from "rulewright";
import { barUndo } from "rulewright/story";
import * as z from "zod";
import { counted, findCard, keyOf, numbered, suggestion } from "./cards.ts";
import {
  announce,
  CardName,
  cannot,
  ForPlayer,
  forActor,
  hasCards,
  inPhase,
  mayHandle,
  ownSeat,
  type Player,
  seatOf,
  sizeNote,
  update,
} from "./table.ts";

const Destination = z.enum(["top", "bottom", "graveyard"]);
type Destination = z.output<typeof Destination>;

const Decision = z.union(
  [
    Destination,
    z.strictObject({
      cardName: CardName.optional(),
      cardIndex: z.int().min(0).optional().describe("In place of cardName: 0 for the card shown as 1, and so on."),
      destination: Destination,
    }),
  ],
  {
    error: 'expected "top", "bottom" or "graveyard", or an object with such a destination and a cardName or cardIndex',
  },
);
type Decision = z.output<typeof Decision>;

type Piles = Record<Destination, string[]>;

export function seen(player: Player): string[] {
  const { library, scrying } = seatOf(player);
  return library.slice(0, scrying);
}

export function describeScry(player: Player): string {
  const cards = seen(player);
  if (cards.length === 1) return `The top card is ${cards[0]}. Leave it on TOP, or put it on the BOTTOM?`;
  return `The top ${cards.length} cards, from the top down:\n${numbered(cards)}
Say TOP or BOTTOM for all, or go by number or name: BOTTOM 1, or TOP 2 1.
Any that you leave out stay on top.`;
}

const Scry = command(
  "SCRY",
  ForPlayer.extend({ count: z.int().min(1).optional().describe("How many cards. The default is 1.") }).describe(
    "Shows you the top cards of your library, which cannot be undone. Follow with SCRY_RESOLVE.",
  ),
)
  .typed("scry/surveil", forActor)
  .typed("scry/surveil [number] (cards/card)", (actor: Entity, count: number) => ({ ...forActor(actor), count }))
  .evident()
  .validate(mayHandle("scry"))
  .validate(hasCards("scry"))
  .mutate((_, { player, count = 1 }) => {
    update(player, { scrying: Math.min(count, seatOf(player).library.length) });
    barUndo();
    return { cards: seen(player) };
  })
  .emit(({ cards }, { player }, context) => announce(context, { event: "saw", player, cards }, describeScry(player)));

function sortIntoPiles(player: Player, decisions: readonly Decision[]): Piles | Verdict {
  const cards = seen(player);
  const undecided = new Map(cards.entries());
  const piles: Piles = { top: [], bottom: [], graveyard: [] };
  const bad = (why: string): Verdict => cannot("BAD_DECISION", player, "finish the scry", why);
  for (const [place, decision] of decisions.entries()) {
    const { cardName, cardIndex, destination }: Exclude<Decision, string> =
      typeof decision === "string" ? { destination: decision } : decision;
    const name = cardName && findCard(cardName, cards);
    if (cardName && !name) return bad(`"${cardName}" is not among the cards seen.${suggestion(cardName, cards)}`);
    const at =
      cardIndex ?? (name ? ([...undecided].find(([, card]) => card === name)?.[0] ?? cards.indexOf(name)) : place);
    const card = cards[at];
    if (card === undefined) return bad(`there is no card ${at + 1} in a scry of ${counted(cards.length)}.`);
    if (name && name !== card) return bad(`card ${at + 1} is ${card}, not ${name}.`);
    if (!undecided.delete(at)) return bad(`card ${at + 1}, ${card}, is placed twice.`);
    piles[destination].push(card);
  }
  return { ...piles, top: [...piles.top, ...undecided.values()] };
}

/** Reads "top 2 1 bottom Forest". With no card in it, one word is for them all, and several are for one each. */
function readDecisions(cards: readonly string[], typed: string): Decision[] {
  const words = typed.split(/[\s,;]+/).filter(Boolean);
  const destinations: Destination[] = [];
  const decisions: Decision[] = [];
  const isPlain = (word: string): boolean => /^(top|bottom|graveyard|and|then|all|both|\d*)$/.test(keyOf(word));
  while (words.length > 0) {
    const destination = destinations.at(-1) ?? "top";
    // Names come first, as one may hold a number or the word "top".
    const named = words.findLastIndex((_, end) => findCard(words.slice(0, end + 1).join(" "), cards) !== undefined) + 1;
    const plainAt = words.findIndex(isPlain);
    if (named > 0 || plainAt !== 0) {
      decisions.push({
        cardName: words.splice(0, named || (plainAt < 0 ? words.length : plainAt)).join(" "),
        destination,
      });
      continue;
    }
    const word = keyOf(words.shift() ?? "");
    const next = Destination.safeParse(word).data;
    if (next) destinations.push(next);
    else if (/^\d/.test(word))
      decisions.push(Number(word) > 0 ? { cardIndex: Number(word) - 1, destination } : { cardName: word, destination });
  }
  if (decisions.length > 0) return decisions;
  return destinations.length === 1 ? cards.flatMap(() => destinations) : destinations;
}

const deciding =
  (first: Destination) =>
  (actor: Entity, rest = ""): { player: Player; decisions: Decision[] } => {
    const { player } = forActor(actor);
    return { player, decisions: readDecisions(seen(player), `${first} ${rest}`) };
  };

const PILES: readonly (readonly [Destination, string])[] = [
  ["top", "On top"],
  ["bottom", "On the bottom"],
  ["graveyard", "Out of the library"],
];

const ScryResolve = command(
  "SCRY_RESOLVE",
  ForPlayer.extend({
    decisions: z
      .array(Decision)
      .describe(
        'A destination for each card in the order shown, as in ["bottom", "top"], or objects that name their cards. Each pile is in the order given, from the top down. A card left out stays on top, under those placed there.',
      ),
  }).describe("Finishes the scry that SCRY began, by placing the cards that you saw."),
)
  .typed(["top", "top [placing]"], deciding("top"))
  .typed(["bottom", "bottom [placing]"], deciding("bottom"))
  .typed(["graveyard", "graveyard [placing]"], deciding("graveyard"))
  .evident()
  .validate(ownSeat)
  .validate(inPhase("playing", "finish a scry"))
  .validate((_, { player }) =>
    seatOf(player).scrying === 0
      ? cannot("NO_SCRY", player, "finish a scry", "none has begun. SCRY first, to see the top cards.")
      : undefined,
  )
  .calc((_, { player, decisions }) => sortIntoPiles(player, decisions))
  .mutate(({ top, bottom }, { player }) => {
    const { library, scrying } = seatOf(player);
    update(player, { library: [...top, ...library.slice(scrying), ...bottom], scrying: 0 });
  })
  .emit((piles, { player }, context) => {
    const lines = PILES.filter(([pile]) => piles[pile].length > 0).map(
      ([pile, label]) => `${label}: ${piles[pile].join(", then ")}.`,
    );
    announce(context, { event: "scried", player }, [...lines, sizeNote(player)].join("\n"));
  });

export const scryingCommands = [Scry, ScryResolve];
