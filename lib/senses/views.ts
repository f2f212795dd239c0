// Seeing into other rooms.
import {
  Closed,
  call,
  check,
  checkTemplate,
  component,
  contentsOf,
  Description,
  didYouMean,
  type Entity,
  evident,
  exists,
  given,
  hook,
  horizonOf,
  howHeld,
  LoadError,
  type Message,
  outermost,
  pass,
  priority,
  Region,
  Room,
  responses,
  roomOf,
  ruleset,
  Scenery,
  Standard,
  tell,
  text,
  textFor,
  thingsInView,
  Undescribed,
  type Verdict,
  visibleWays,
  Writing,
  world,
} from "rulewright/lib/standard";
import * as z from "zod";
import { dampingOf, Overlooks, type Path, usualDamping, viewsFrom } from "./paths.ts";

/** It cannot be made out from another room. */
export const Tiny = component("tiny");
/** A template: what EXAMINE gives from another room. */
export const FromAfar = component("fromAfar", z.string());

const says = responses("view", {
  things: "{if through}Through {the through}{else}Further off, in {the room},{/if} {the actor} [see] {a things}.",
  nothing:
    "{The actor} [look] {if through}through {the through}{else}towards {the room}{/if}, and [see] nothing of note.",
  dark: "{The actor} [see] only darkness there.",
  tooFar: "{The thing} [are] too far away to make out in any detail.",
});

const hasViews = exists(Overlooks);

function openViews(actor: Entity): Path[] {
  const room = horizonOf(actor);
  const isOpen = ({ through }: Path): boolean =>
    !through || (dampingOf(through, "sight") === 0 && !call("isHidden", through, actor));
  return room.has(Room) ? viewsFrom(room).filter(isOpen) : [];
}

const seenIn = (room: Entity, actor: Entity): Entity[] =>
  call("isLit", room)
    ? thingsInView(room, actor).filter((one) => !one.has(Tiny) && howHeld(one) !== "under" && howHeld(one) !== "behind")
    : [];

function listedIn(room: Entity, actor: Entity): Entity[] {
  const seen = seenIn(room, actor);
  const things = contentsOf(room).flatMap((one) => [one, ...contentsOf(one, "on")]);
  return things.filter((one) => seen.includes(one) && !one.has(Scenery) && !one.has(Undescribed));
}

function tellOf(views: readonly Path[], actor: Entity): Verdict | undefined {
  for (const { to: room, through } of views) {
    const things = listedIn(room, actor);
    tell(
      actor,
      says[things.length > 0 ? "things" : call("isLit", room) ? "nothing" : "dark"]({ actor, room, through, things }),
    );
  }
  return views.length > 0 ? undefined : pass;
}

function isAfar(actor: Entity, thing: Entity): boolean {
  const room = roomOf(thing);
  return room !== undefined && room !== outermost(actor) && openViews(actor).some(({ to }) => to === room);
}

@ruleset({
  name: "views",
  requires: [Standard],
  components: [Overlooks, Tiny, FromAfar],
  idsIn: { fromAfar: "none" },
  responses: [says],
  grammar: { search: "look/l/peer/gaze out (of) [thing]" },
  // Its check on CONSULT is given the words, but never reads them.
  solving: {},
})
export class Views {
  /** How many rooms' distance a door, a window or a shut container adds for a sense. `Infinity` stops it. */
  damping = hook("barrier: entity, sense: string -> number");

  @given({ barrier: Closed }) "damping: by what is shut" = usualDamping;

  @given({ when: hasViews }) "alsoInView: the rooms that this one overlooks" = (actor: Entity) =>
    openViews(actor).flatMap(({ to }) => seenIn(to, actor));

  @given({ when: hasViews }) @priority(6) "lookStep: what is in view elsewhere" =
    (actor: Entity): Message =>
    () => {
      const views = [...new Map(openViews(actor).map((view) => [view.to, view])).values()];
      const lines = views.flatMap(({ to: room, through }) => {
        const things = listedIn(room, actor);
        return things.length > 0 ? textFor(actor, says.things({ actor, room, through, things })) : [];
      });
      return lines.join(" ");
    };

  @given({ thing: Overlooks }) "search: look through it" = (actor: Entity, window: Entity) =>
    tellOf(
      openViews(actor).filter(({ through }) => through === window),
      actor,
    );

  @given({}) "lookToward: into a room that is in view"(actor: Entity, direction: string): Verdict | undefined {
    const room = visibleWays(actor).find((way) => way.direction === direction)?.to;
    return tellOf(
      openViews(actor)
        .filter(({ to }) => to === room)
        .slice(0, 1),
      actor,
    );
  }

  @given({ thing: FromAfar, when: isAfar }) "examine: from afar" = (actor: Entity, thing: Entity) =>
    tell(actor, text(thing.get(FromAfar), { thing, actor }));

  @given({
    thing: Writing,
    when: (actor, thing) => isAfar(actor, thing) && !thing.has(FromAfar) && !thing.has(Description),
  })
  "examine: writing cannot be read from afar" = (actor: Entity, thing: Entity) =>
    tell(actor, says.tooFar({ actor, thing }));

  @check({ when: (actor: Entity, thing: Entity) => isAfar(actor, thing) })
  @evident()
  "read, search, lookUnder, lookBehind, consult: not from afar" = says.tooFar;

  @given({}) @priority(-100) "build: views are of rooms"(): void {
    for (const thing of world.query(FromAfar)) checkTemplate(thing.get(FromAfar));
    const places = [...world.query(Room), ...world.query(Region)].map(String);
    for (const opening of world.query(Overlooks)) {
      const id = opening.get(Overlooks).to.find((one) => !places.includes(one));
      if (id)
        throw new LoadError(`"${opening}" overlooks "${id}", which is no room or region.${didYouMean(id, places)}`);
    }
  }
}
