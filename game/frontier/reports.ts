// The game in words: the map, and the lists that a player can ask for.
import { type Entity, type RuleDefinition, rule, say } from "rulewright";
import { type Status, storyEnding, tell, text } from "rulewright/story";
import { advancesOpen, priceToFinish, projectsOpen, scoreOf } from "./formulas.ts";
import { type Square, squareAt } from "./grid.ts";
import { sitesNear } from "./routes.ts";
import { game, inform, Realm } from "./state.ts";
import { ADVANCE_NAMES, ADVANCES, PROJECTS, type Terrain, titled } from "./tables.ts";
import {
  awaitedBy,
  chosenUnit,
  type ForeignUnit,
  isAtWarWith,
  isAwaitingOrders,
  type OwnCity,
  rivalsOf,
  type View,
  viewOf,
} from "./view.ts";
import {
  describeAdvance,
  describeCity,
  describeForeigner,
  describeGround,
  describeKnownCity,
  describeRelation,
  describeTreasury,
  describeUnit,
  unitName,
} from "./wording.ts";

export const HELP = `Win by taking every city, by researching astronomy, or by the best score at the end.

{b}Units{/b} go by number. Leave it out, and the unit named in the prompt obeys.
MOVE 2 TO F4, however far it is. Or go one step: N, NE, E and so on.
EXPLORE 1 seeks out ruins and unknown land, turn after turn.
FOUND turns a settler into a city, three squares from any other.
GUARD 3 stays put, and heals.
ATTACK F4 WITH 3 from the next square, once you are at war.

{b}At home{/b}
BUILD SOLDIER or, with several cities, BUILD SOLDIER IN HEARTH.
BUY IN HEARTH finishes it now, for gold.
RESEARCH FARMING.

{b}Abroad{/b}
TALK TO JADE to haggle over a treaty, or declare WAR ON JADE.

{b}The turn{/b}
END ends it. AUTO has your steward play it for you.
MAP, LOOK F4, UNITS, CITIES, RESEARCH, PEOPLES and SCORE report.
UNDO takes back an order, unless it showed you something.
SAVE, RESTORE, RESTART and QUIT do as they say.`;

const MARKS: Record<Terrain, string> = { meadow: ".", forest: "f", hills: "h", water: "~", peaks: "^" };
const KEY = `. meadow   f forest   h hills
~ water    ^ peaks    * ruins
@ your city   # foreign city`;
const NOTE = "Beside those: your unit's number, another people's initial, or ? for strangers.";

function cell(view: View, at: Square): string {
  const square = view.squares[at];
  if (square === undefined) return "";
  const { city, hasRuins, terrain } = square;
  const ground = city ? (city.owner === view.me ? "@" : "#") : hasRuins ? "*" : MARKS[terrain];
  const own = [chosenUnit(view), ...view.units].find((unit) => unit?.at === at);
  const other = view.foreigners.find((unit) => unit.at === at)?.owner ?? city?.owner ?? view.me;
  return `${ground}${own?.number ?? (other === view.me ? "" : other === "strangers" ? "?" : titled(other).charAt(0))}`;
}

function drawMap(view: View): string {
  const row = (label: string, fill: (x: number) => string): string =>
    `${label.padStart(2)} ${Array.from({ length: view.width }, (_, x) => fill(x).padEnd(3)).join("")}`.trimEnd();
  return [
    row("", (x) => squareAt(x, 0).charAt(0)),
    ...Array.from({ length: view.height }, (_, y) => row(`${y + 1}`, (x) => cell(view, squareAt(x, y)))),
  ].join("\n");
}

function settlerNote(view: View, at: Square): string {
  const sites = sitesNear(view, at);
  if (sites[0] === at) return " It can FOUND a city here.";
  return sites.length > 0
    ? ` There is room for a city at ${sites.join(", ")}.`
    : " Send it three squares or more from any city.";
}

function agenda(view: View, sighted: readonly ForeignUnit[]): string[] {
  const { units, cities, realm } = view;
  const subjects = realm.studying ? [] : advancesOpen(realm);
  return [
    ...sighted.map((unit) => `In sight at ${unit.at}: ${describeForeigner(unit)}.`),
    ...units
      .filter(isAwaitingOrders)
      .map((unit) => `${describeUnit(unit)}.${unit.kind === "settler" ? settlerNote(view, unit.at) : ""}`),
    ...cities
      .filter(({ project }) => !project)
      .map((city) => `${city.name} can BUILD: ${projectsOpen(city, realm.advances).join(", ")}.`),
    ...(subjects.length > 0 ? [`You can RESEARCH: ${subjects.join(", ")}.`] : []),
  ];
}

const briefing = (view: View): string => `Turn ${view.turn} of ${view.lastTurn}: ${describeTreasury(view)}.`;

function showMap(seat: Entity, view: View): void {
  tell(seat, text("{tt}{map}{/tt}\n{beside}", { map: `${drawMap(view)}\n\n${KEY}`, beside: NOTE }));
  if (view.realm.hasFallen || storyEnding() !== undefined) return;
  tell(seat, "");
  tell(seat, agenda(view, view.foreigners).join("\n") || "Nothing needs you. END the turn when you are ready.");
}

const describeOutput = ({ output }: OwnCity): string =>
  `Each turn: ${output.food} food, ${output.work} work, ${output.science} science, ${output.gold} gold.`;

function describeSquare(view: View, at: Square): string[] {
  const square = view.squares[at];
  if (square === undefined) return [`You know nothing of ${at}.`];
  return [
    `${at}: ${describeGround(square)}${square.isInSight ? "" : ", as last seen"}.`,
    ...(square.city ? [`${describeKnownCity(square.city)}.`] : []),
    ...view.cities.filter((city) => city.at === at).map(describeOutput),
    ...view.units.filter((unit) => unit.at === at).map((unit) => `${describeUnit(unit)}.`),
    ...view.foreigners.filter((unit) => unit.at === at).map((unit) => `${describeForeigner(unit)}.`),
  ];
}

const LISTS: Record<string, (view: View) => string[]> = {
  showUnits: ({ units }) =>
    units.length > 0
      ? units.map((unit) => `${describeUnit(unit)}; strength ${unit.strength}.`)
      : ["You have no units."],
  showCities: ({ cities, realm }) =>
    cities.flatMap((city) => [
      `${describeCity(city)}.${city.project ? ` BUY it for ${priceToFinish(city)} gold.` : ""}`,
      `  ${describeOutput(city)}`,
      ...projectsOpen(city, realm.advances).map(
        (one) => `  ${one} (${PROJECTS[one].cost} work): ${PROJECTS[one].gives}`,
      ),
    ]),
  showResearch: (view) =>
    ADVANCE_NAMES.map((advance) => {
      const { needs, gives } = ADVANCES[advance];
      if (view.realm.advances.includes(advance)) return `Known: ${advance}: ${gives}`;
      if (!advancesOpen(view.realm).includes(advance)) return `Later: ${advance} (after ${needs.join(", ")}): ${gives}`;
      return `${view.realm.studying === advance ? "Studying:" : "Open:"} ${describeAdvance(view, advance)}`;
    }),
  showPeoples: (view) =>
    rivalsOf(view).length > 0
      ? rivalsOf(view).map(([them, relation]) => `${titled(them)}: ${describeRelation(view, relation)}.`)
      : ["You know of no other people."],
  showScore: ({ cities, realm }) => [
    `You score ${scoreOf(cities, realm.advances)}: 5 for each city, 4 for each advance, 2 for each citizen and 1 for each building.`,
  ],
};

function status(seat: Entity): Status {
  const view = viewOf(seat);
  const awaited = awaitedBy(seat);
  const right = `${awaited ? `Waiting for ${titled(awaited)}. ` : ""}Turn ${view.turn} of ${view.lastTurn}`;
  return { left: `${titled(view.me)}: ${describeTreasury(view)}`, right };
}

function prompt(seat: Entity): string {
  const awaited = awaitedBy(seat);
  if (awaited) return `Waiting for ${titled(awaited)}> `;
  const unit = chosenUnit(viewOf(seat));
  return unit ? `${unitName(unit)}> ` : "> ";
}

export const reportGrammar = {
  showMap: "map/look/l",
  showSquare: "look/l/examine/x (at) [square]",
  showUnits: "units/army/inventory/i",
  showCities: "cities/city/build",
  showResearch: "research/advances",
  showPeoples: "peoples/diplomacy/talk",
  showScore: "score",
};

export function announceTurn(seat: Entity): void {
  const view = viewOf(seat);
  const threats = view.foreigners.filter(({ owner }) => owner === "strangers" || isAtWarWith(view, owner));
  inform(view.me, [briefing(view), ...agenda(view, threats)].join("\n"));
}

function sayLeftOut(seat: Entity): void {
  say(`The ${titled(seat.id)} people are not in this game, which is for ${game.order.length} peoples.`);
}

export const reportRules: RuleDefinition[] = [
  rule.given("orient: left out", {}, sayLeftOut),
  rule.given("orient", { player: Realm }, (seat: Entity) => {
    const view = viewOf(seat);
    say(`You ${view.realm.hasFallen ? "led" : "lead"} the ${titled(view.me)} people. ${briefing(view)}`);
    say("");
    showMap(seat, view);
  }),
  ...["showMap", ...Object.keys(LISTS)].map((name) => rule.given(`${name}: left out`, ["entity"], sayLeftOut)),
  rule.given("showMap", [Realm], (seat: Entity) => showMap(seat, viewOf(seat))),
  rule.given("showSquare", [Realm, "string"], (seat: Entity, at: Square) =>
    say(describeSquare(viewOf(seat), at).join("\n")),
  ),
  ...Object.entries(LISTS).map(([name, lines]) =>
    rule.given(name, [Realm], (seat: Entity) => say(lines(viewOf(seat)).join("\n"))),
  ),
  rule.given("status", { player: Realm }, status),
  rule.given("turnNumber", { player: Realm }, (seat: Entity) => viewOf(seat).turn),
  rule.given("prompt", { player: Realm }, prompt),
];
