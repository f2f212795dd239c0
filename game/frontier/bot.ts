// The computer player: pure functions of one people's view. It keeps no memory, and is asked again after each order.
import type { Bot } from "rulewright/story";
import { advancesOpen, priceToFinish, projectsOpen } from "./formulas.ts";
import { around, best, distance, type Square } from "./grid.ts";
import { forecast, holderOf, isSite, nearest, placeToExplore, type Routes, routesFrom } from "./routes.ts";
import { viewFrom } from "./screen.ts";
import type { Relation } from "./state.ts";
import { ADVANCES, isFighter, type People, type Project, TERRAINS } from "./tables.ts";
import { ACCEPT, REFUSE, readBid, readTerms } from "./terms.ts";
import { isAtWarWith, type OwnCity, type OwnUnit, rivalsOf, type View } from "./view.ts";

type Order = { readonly type: string; readonly payload: Readonly<Record<string, string | number>> };

/** How many fighters each wants beyond a guard for every city, and so whether it looks for a war. */
const SPARE_FIGHTERS: Record<People, number> = { amber: 3, cobalt: 3, jade: 1, plum: 3 };
const WAR_PARTY = 3;

const fighters = ({ units }: View): OwnUnit[] => units.filter(({ kind }) => isFighter(kind));
const isAtWar = (view: View): boolean => rivalsOf(view).some(([, relation]) => relation.isAtWar);
const sites = (view: View): Square[] =>
  Object.keys(view.squares).filter((at) => isSite(view, at) && !holderOf(view, at));

const citiesHeldBy = (view: View, them: People): Square[] =>
  Object.values(view.squares).flatMap(({ at, city }) => (city?.owner === them ? at : []));

const wantsWar = (view: View, them: People): boolean =>
  SPARE_FIGHTERS[view.me] >= WAR_PARTY &&
  !isAtWar(view) &&
  fighters(view).length >= view.cities.length + WAR_PARTY &&
  citiesHeldBy(view, them).length > 0;

/** It can see more of their fighters than it has to spare from guarding its cities. */
function isOutnumberedBy(view: View, them: People): boolean {
  const seen = view.foreigners.filter(({ owner, details }) => owner === them && isFighter(details?.kind)).length;
  return seen >= 2 && seen > fighters(view).length - view.cities.length;
}

/** The least gold that it will take for a treaty. Below zero, it would pay. */
function priceOfPeace(view: View, them: People, { isAtWar, lead, since }: Relation): number {
  if (!isAtWar) return wantsWar(view, them) ? 20 : isOutnumberedBy(view, them) ? -20 : 0;
  return 10 * Math.max(-3, Math.min(4, lead + 2 - Math.floor((view.turn - since) / 4)));
}

function answer(view: View, prompt: string, choices: readonly string[]): string {
  const terms = readTerms(prompt);
  const relation = terms && view.realm.relations[terms.from];
  if (terms === undefined || relation === undefined) return REFUSE;
  const price = priceOfPeace(view, terms.from, relation);
  if (terms.gold >= price && choices.includes(ACCEPT)) return ACCEPT;
  return choices.find((choice) => (readBid(choice) ?? Number.NEGATIVE_INFINITY) >= price) ?? REFUSE;
}

function diplomacy(view: View): Order | undefined {
  for (const [people, relation] of rivalsOf(view)) {
    const { isAtWar, boundUntil, lastTalks, since } = relation;
    if (boundUntil > view.turn || lastTalks === view.turn) continue;
    // It opens above its price, to have something to give up.
    const gold = Math.min(view.realm.gold - (view.realm.gold % 10), -10 - priceOfPeace(view, people, relation));
    if (isAtWar && view.turn - Math.max(since, lastTalks) >= 5) return { type: "TALK", payload: { people, gold } };
    if (!wantsWar(view, people)) continue;
    const wasRebuffed = lastTalks > since && view.turn - lastTalks <= 2;
    return wasRebuffed ? { type: "WAR", payload: { people } } : { type: "TALK", payload: { people, gold } };
  }
  return undefined;
}

function projectFor(view: View, city: OwnCity): Project | undefined {
  const { units, cities, realm, me, turn } = view;
  const open = projectsOpen(city, realm.advances);
  const planned = [...units.map(({ kind }) => kind), ...cities.map(({ project }) => project)];
  const army = planned.filter((one) => one === "soldier" || one === "rider").length;
  const fighter = open.includes("rider") ? "rider" : "soldier";
  const spare = isAtWar(view) ? 4 : turn > 8 ? SPARE_FIGHTERS[me] : 0;
  const wishes: [Project, boolean][] = [
    ["settler", !planned.includes("settler") && !isAtWar(view) && sites(view).length > 0 && army >= cities.length - 1],
    ["library", !isAtWar(view) && army >= cities.length],
    [fighter, army < cities.length + spare],
    ["walls", isAtWar(view)],
    ["library", true],
    ["market", true],
    ["walls", true],
    [fighter, army < cities.length + 1],
  ];
  return wishes.find(([project, isWanted]) => isWanted && open.includes(project))?.[0];
}

function economy(view: View): Order | undefined {
  const advance = view.realm.studying ? undefined : best(advancesOpen(view.realm), (one) => -ADVANCES[one].cost);
  if (advance) return { type: "RESEARCH", payload: { advance } };
  for (const city of view.cities) {
    const project = city.project ? undefined : projectFor(view, city);
    if (project) return { type: "BUILD", payload: { city: city.name, project } };
    const reserve = isAtWar(view) ? 0 : 20;
    if (city.project && priceToFinish(city) + reserve <= view.realm.gold)
      return { type: "BUY", payload: { city: city.name } };
  }
  return undefined;
}

function siteFor(view: View, routes: Routes): Square | undefined {
  const richness = (site: Square): number =>
    around(view, site).reduce((sum, at) => {
      const { food, work } = TERRAINS[view.squares[at]?.terrain ?? "water"];
      return sum + food + work;
    }, 0);
  return best(
    sites(view).filter((at) => routes.has(at)),
    (at) => richness(at) - 4 * (routes.get(at)?.cost ?? 0),
  );
}

function targetFor(view: View, unit: OwnUnit): Square | undefined {
  const isWise = (at: Square): boolean => {
    const { isWon, dealt, taken } = forecast(view, unit, at);
    const friends = fighters(view).filter((other) => distance(other.at, at) <= 2).length;
    return isWon || (taken < unit.health && (dealt >= taken || friends > 1));
  };
  const targets = around(view, unit.at).filter((at) => isAtWarWith(view, holderOf(view, at) ?? view.me) && isWise(at));
  return best(
    targets,
    (at) => Number(forecast(view, unit, at).isWon) * 2 + Number(view.squares[at]?.city !== undefined),
  );
}

function postFor(view: View, unit: OwnUnit, routes: Routes): Square | undefined {
  const guardOf = (city: Square): OwnUnit | undefined => fighters(view).find(({ at }) => at === city);
  const homes = view.cities.map(({ at }) => at);
  if (unit.health <= 4 || (homes.includes(unit.at) && guardOf(unit.at) === unit)) return undefined;
  const enemyCities = rivalsOf(view).flatMap(([them, { isAtWar }]) => (isAtWar ? citiesHeldBy(view, them) : []));
  const raiders = view.foreigners.filter(
    ({ at, owner }) => isAtWarWith(view, owner) && homes.some((home) => distance(home, at) <= 2),
  );
  return (
    nearest(routes, [...raiders.map(({ at }) => at), ...enemyCities]) ??
    nearest(
      routes,
      homes.filter((home) => !guardOf(home)),
    ) ??
    placeToExplore(view, routes)
  );
}

function orderFor(view: View, unit: OwnUnit): Order | undefined {
  const move = (to: Square): Order => ({ type: "MOVE", payload: { unit: unit.number, to } });
  const target = isFighter(unit.kind) ? targetFor(view, unit) : undefined;
  if (target) return move(target);
  const routes = routesFrom(view, unit.at);
  const site = unit.kind === "settler" ? siteFor(view, routes) : undefined;
  if (site === unit.at) return { type: "FOUND", payload: { unit: unit.number } };
  const goal = isFighter(unit.kind) ? postFor(view, unit, routes) : (site ?? placeToExplore(view, routes));
  const next = routes.get(goal ?? "")?.firstStep;
  return next === undefined || next === unit.at || holderOf(view, next) ? undefined : move(next);
}

/** Nothing, when there is no more to do this turn. Every order spends something, so that point always comes. */
export function stewardsOrder(view: View): Order | undefined {
  const atHome = economy(view);
  if (atHome) return atHome;
  for (const unit of view.units) {
    const order = unit.moves > 0 ? orderFor(view, unit) : undefined;
    if (order) return order;
  }
  return undefined;
}

export const bots: Bot = {
  act(seen) {
    const view = viewFrom(seen.view);
    return view?.realm.isToMove ? (diplomacy(view) ?? stewardsOrder(view) ?? "end") : undefined;
  },
  choose({ prompt, choices }, seen) {
    const view = viewFrom(seen.view);
    return view && answer(view, prompt, choices ?? []);
  },
};
