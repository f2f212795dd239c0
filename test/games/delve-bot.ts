// A careful player of Delve. It types commands, and goes only by what is in its room, its hands and its map.
import { Potion, Scroll, Wand } from "rulewright/lib/items";
import { contentsOf, nameOf, outermost, route, thePlayer, Visited, waysFrom } from "rulewright/lib/standard";
import { Terrain } from "rulewright/lib/terrain";
import { Armour, Health, Hostile, Spoilt, Strikes, Werewolf } from "rulewright/lib/vocabulary";
import { Property } from "rulewright/lib/witnesses";

const isLava = (room) => room.maybe(Terrain) === "lava";
const isUp = ({ direction }) => direction === "up";
const isNotDown = ({ direction }) => direction !== "down";
const isHealing = (thing) => thing.maybe(Potion)?.effect === "healing";
const isMending = (thing) => thing.maybe(Scroll)?.effect === "regeneration" && !thing.has(Spoilt);
const isUseful = (thing) => thing.has(Strikes) || thing.has(Armour) || isHealing(thing) || isMending(thing);

/** The first step to the nearest known room with a way that is wanted, or that way itself. */
function stepTo(here, isWanted, isAllowed = () => true) {
  const rooms = new Set([here]);
  for (const room of rooms) {
    const ways = waysFrom(room).filter((way) => !isLava(way.to) && isAllowed(way));
    const wanted = ways.find(isWanted);
    if (wanted) return route(here, room, ({ to }) => !isLava(to) && to.has(Visited))[0] ?? wanted.direction;
    for (const { to } of ways) if (to.has(Visited)) rooms.add(to);
  }
}

function choose(skipsSword) {
  const me = thePlayer();
  const here = outermost(me);
  const { now, max } = me.get(Health);
  const held = contentsOf(me, "carried");
  const foe = contentsOf(here).find((one) => one.has(Hostile));
  const [potion, scroll] = [held.find(isHealing), held.find(isMending)];
  const wand = held.find((one) => one.maybe(Wand)?.effect === "fire" && one.get(Wand).charges > 0);

  if (potion && now <= 8) return `drink ${nameOf(potion)}`;
  if (foe?.has(Werewolf) && wand) return "zap wand of fire at werewolf";
  if (foe) return `attack ${nameOf(foe)}`;
  if (now < max && here.maybe(Terrain) === "sacred") return "wait";
  if (scroll && now <= max - 10) return `read ${nameOf(scroll)}`;
  if (held.some(({ id }) => id === "tankard") && contentsOf(here).some(({ id }) => id === "odo"))
    return "give tankard to odo";

  const owns = (thing) => contentsOf(me).some((one) => one.id.split("#")[0] === thing.id.split("#")[0]);
  const isWanted = (thing) =>
    isHealing(thing) || (!owns(thing) && (isUseful(thing) || thing.has(Wand) || /tankard|bell/.test(thing.id)));
  const find = contentsOf(here).find(
    (one) => !one.has(Health) && !one.has(Property) && isWanted(one) && !(skipsSword && one.id === "sword"),
  );
  if (find) return `take ${nameOf(find)}`;
  const garment = held.find((one) => one.has(Armour));
  if (garment) return `wear ${nameOf(garment)}`;

  if (held.some(({ id }) => id === "bell")) return stepTo(here, isUp, isNotDown);
  const isNew = ({ to }) => !to.has(Visited);
  return (
    stepTo(here, isNew, (way) => isNotDown(way) && !isUp(way)) ??
    stepTo(
      here,
      (way) => !isNotDown(way),
      (way) => !isUp(way),
    )
  );
}

/** Plays until the story ends or `limit` lines are typed, and gives the replies. */
export function playWell(session, { limit = 400, skipsSword = false } = {}) {
  const replies = [];
  while (replies.length < limit && !replies.at(-1)?.ended) {
    const isAsked = replies.at(-1)?.question;
    replies.push(session.play(isAsked ? "1" : (session.engine.transact(() => choose(skipsSword)) ?? "wait")));
  }
  return replies;
}
