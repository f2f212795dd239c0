// Setting up, the round of turns, and the three ways to win.
import { call, type Entity, type RuleDefinition, rule, say, tx, world } from "rulewright";
import { barUndo, endStory, storyEnding } from "rulewright/story";
import * as z from "zod";
import { stewardsOrder } from "./bot.ts";
import { foundCity, runCity } from "./cities.ts";
import { scoreOf } from "./formulas.ts";
import { best } from "./grid.ts";
import { drawLand } from "./land.ts";
import { SIZES, setting } from "./options.ts";
import { order } from "./orders.ts";
import { announceTurn } from "./reports.ts";
import { Research, study } from "./research.ts";
import { survey, updateChart } from "./sight.ts";
import { Chart, Ground, game, inform, livingSeats, peopleOf, Realm } from "./state.ts";
import { PEOPLES, titled } from "./tables.ts";
import { marchAll, raise, restUnits } from "./units.ts";
import { affairsOf, income, viewOf } from "./view.ts";

function setUp(player: Entity): void {
  const extent = SIZES[setting("size")];
  const peoples = [peopleOf(player), ...PEOPLES.filter((one) => one !== player.id)].slice(0, setting("opponents") + 1);
  const { terrain, starts, ruins } = drawLand(extent, peoples.length);
  Object.assign(game, extent, { lastTurn: setting("turns"), order: peoples });
  for (const [square, kind] of terrain) tx.spawn(square, Ground({ terrain: kind, hasRuins: ruins.includes(square) }));
  for (const [at, people] of peoples.entries()) {
    const start = starts[at] ?? "A1";
    tx.set(world.require(people), Realm({ isToMove: at === 0 }), Chart({ squares: {}, inSight: [], seesAll: false }));
    foundCity(people, start);
    raise(people, "scout", start);
    raise(people, "settler", start);
  }
  for (const seat of livingSeats()) updateChart(seat);
}

function scoreFor(seat: Entity): number {
  const { cities, realm } = affairsOf(seat);
  return scoreOf(cities, realm.advances);
}

function verdict(isTimeUp: boolean): string | undefined {
  const seats = livingSeats();
  const leader = (among: Entity[]): string => titled(best(among, scoreFor)?.id ?? "");
  const astronomers = seats.filter((seat) => seat.get(Realm).advances.includes("astronomy"));
  if (seats.length === 1) return `${leader(seats)} wins by conquest`;
  if (astronomers.length > 0) return `${leader(astronomers)} charts the heavens, and wins by research`;
  return isTimeUp ? `Time is up, and ${leader(seats)} wins on score` : undefined;
}

/** Ends the game if it is decided, and tells whether it is over. */
function judge(isTimeUp = false): boolean {
  if (storyEnding() !== undefined) return true;
  const ending = verdict(isTimeUp);
  if (ending === undefined) return false;
  const seats = world.query(Realm);
  const scores = seats.map((seat) => `${titled(seat.id)} ${scoreFor(seat)}`).join(", ");
  for (const seat of seats) inform(peopleOf(seat), `Final scores: ${scores}.`);
  endStory(ending);
  barUndo();
  return true;
}

function finishRound(): void {
  for (const seat of livingSeats()) {
    const affairs = affairsOf(seat);
    restUnits(affairs.me);
    for (const city of affairs.cities) runCity(city);
    study(seat, income(affairs, "science"));
    tx.patch(seat, Realm, { chosen: undefined });
  }
  survey();
  if (!judge(game.turn >= game.lastTurn)) game.turn += 1;
}

function endTurn(seat: Entity): undefined {
  say(`You end turn ${game.turn}.`);
  tx.patch(seat, Realm, { isToMove: false });
  barUndo();
  const seats = game.order.map((people) => world.require(people)).filter((one) => !one.get(Realm).hasFallen);
  const next = seats[(seats.indexOf(seat) + 1) % seats.length] ?? seat;
  if (next === seats[0]) finishRound();
  if (judge()) return;
  tx.patch(next, Realm, { isToMove: true });
  marchAll(next);
  announceTurn(next);
}

function delegate(seat: Entity): undefined {
  let next = stewardsOrder(viewOf(seat));
  // A refusal changes nothing, and so would only bring the same order again.
  while (next && call(next.type, next.payload) !== undefined) next = stewardsOrder(viewOf(seat));
  endTurn(seat);
}

const EndTurn = order("END_TURN", z.object({}).describe("Ends your turn."), (_, __, seat) => endTurn(seat)).typed(
  ["end (turn)", "done/next/wait/z"],
  () => ({}),
);

const Delegate = order(
  "AUTO",
  z.object({}).describe("Has your steward play the rest of this turn, diplomacy apart."),
  (_, __, seat) => delegate(seat),
).typed("auto", () => ({}));

export const turnOrders = [Research, EndTurn, Delegate];

export const turnRules: RuleDefinition[] = [
  rule.given("begin: draw the map and settle the peoples", {}, setUp),
  rule.given("isSeatInGame: if its people was settled", {}, (seat: Entity) => seat.has(Realm)),
  rule.given("everyTurn: see whether anyone has won", {}, () => {
    judge();
  }),
];
