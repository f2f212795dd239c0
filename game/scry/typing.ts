// What the parser needs in order to read deck lists and card names, and to list what a player can do.
import { didYouMean, type Entity, type RuleDefinition, rule } from "rulewright";
import { isVerb, type TokenReader } from "rulewright/story";
import { distinct, LAND_TYPES } from "./cards.ts";
import { headingOf, landsAmong, withBlankLine } from "./deck-list.ts";
import { cardsOut } from "./library.ts";
import { seen } from "./scrying.ts";
import { type Player, playerOf, seatOf, update } from "./table.ts";

// The parser ends a command at a full stop, a semicolon or "then", and a card's name may hold any of them. So such
// text is hidden from it in escapes, which the slot takes out again.
const hide = (text: string): string =>
  text.replace(/[^a-z0-9]/gi, (found) => `%${found.charCodeAt(0).toString(16).padStart(4, "0")}`);

const verbatim: TokenReader = (_, typed) =>
  typed.replace(/%([0-9a-f]{4})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** One reader, under the names by which the parser asks for each: "What card do you want to tutor?" */
export const tokens: Record<string, TokenReader> = {
  card: verbatim,
  land: verbatim,
  list: verbatim,
  placing: verbatim,
};

/** The commands that take the rest of their line as it is. */
const TAKES_TEXT =
  /^((?:tutor|search)(?: for)?|return|put|add|remove|land|top|bottom|graveyard|load(?: deck)?):? +(.+)$/i;
const COUNTED = /^\d+x? +\p{L}/iu;
/** In a list with no counts, "Return to Nature" and "Land Tax" are cards. */
const CARD_LIKE = /^(return|land|keep|search|clear|end|take) (?!(hand|it|list|.*(mulligan|top|bottom|random))$)/i;
const COMMON_VERBS = ["help", "look", "done", "load", "draw", "sample", "quit", "pass", "undo", "list"];

function isDeckLine(player: Player, line: string): boolean {
  const { phase, scrying, list } = seatOf(player);
  if (phase !== "loading") return scrying === 0 && COUNTED.test(line);
  if (!/^(add|load|save|restore)\b/i.test(line) && headingOf(line) !== undefined) return true;
  const word = /^\w+(?=$|[ .,:!?])/.exec(line)?.[0].toLowerCase() ?? "";
  const hasBegun = list.entries.length > 0;
  if (isVerb(word)) return hasBegun && CARD_LIKE.test(line) && !isAboutList(player, line);
  // Before any card, a slip for a command is likelier than a card with no count.
  return line !== "" && !/^(again|g|oops .*)$/i.test(line) && (hasBegun || didYouMean(line, COMMON_VERBS) === "");
}

const isAboutList = (player: Player, line: string): boolean =>
  seatOf(player).list.entries.some(({ name }) => `land ${name}`.toLowerCase() === line.toLowerCase());

function rewrite(actor: Entity, line: string): string {
  if (isDeckLine(playerOf(actor), line)) return `add ${hide(line)}`;
  const [, verb, rest] = TAKES_TEXT.exec(line) ?? [];
  if (verb === undefined || rest === undefined || /^load deck$/i.test(line)) return line;
  return `${verb.split(" ")[0]} ${hide(rest)}`;
}

function noteBlankLine(actor: Entity): void {
  const { phase, list } = seatOf(playerOf(actor));
  if (phase === "loading" && list.entries.length > 0) update(playerOf(actor), { list: withBlankLine(list) });
}

function suggestionsFor(type: string, player: Player): readonly string[] {
  const { phase, library, list, mulliganHand } = seatOf(player);
  switch (type) {
    case "REMOVE_CARD":
      return distinct(list.entries.map(({ name }) => name));
    case "MARK_LAND":
      return distinct(phase === "mulligan" ? mulliganHand : []).filter((card) => landsAmong([card], list).length === 0);
    case "DRAW_CARD":
    case "MILL_CARD":
    case "SCRY":
      return ["2", "3"];
    case "TUTOR_CARD":
      return distinct(library);
    case "FETCH_BASIC_LAND":
      return LAND_TYPES;
    case "RETURN_TO_LIBRARY":
      return distinct(cardsOut(player)).flatMap((card) => [`${card} to top`, `${card} to bottom`, `${card} at random`]);
    case "SCRY_RESOLVE":
      return seen(player).length > 1 ? seen(player).map((_, at) => `${at + 1}`) : [];
    default:
      return [];
  }
}

export const typingRules: RuleDefinition[] = [
  rule.given("rewrite: deck lines and card names are taken whole", {}, rewrite),
  rule.given("blankLine: it may begin a sideboard", {}, noteBlankLine),
  rule.given("suggest: what the seat knows", {}, (type, actor) => suggestionsFor(type, playerOf(actor))),
];
