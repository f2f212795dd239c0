import {
  a,
  call,
  component,
  type Entity,
  given,
  hasRules,
  hook,
  isNeeded,
  type Message,
  non,
  Observer,
  pass,
  priority,
  ruleset,
  type Speech,
  stack,
  stackedHook,
  tx,
  type Verdict,
} from "rulewright";
import {
  clock,
  collectingMentions,
  nameOf,
  responses,
  type Status,
  score,
  storyInfo,
  tell,
  text,
  textFor,
} from "rulewright/story";
import * as z from "zod";
import {
  Container,
  Description,
  Door,
  Exits,
  Handled,
  Initial,
  Location,
  Room,
  Scenery,
  Supporter,
  Undescribed,
} from "./components.ts";
import { Inspecting } from "./doctor-data.ts";
import { hasVisited, noteVisit } from "./knowledge.ts";
import { isListed, Listing, type Look, shownIn, writing } from "./listing.ts";
import { fixturesOf, hasLight, horizonOf, isOpaque } from "./sight.ts";
import { contentsOf, encloses, holderOf, howHeld, outermost } from "./tree.ts";

/** When to give a room's own text on arrival. */
export const Verbosity = component("verbosity", z.object({ describe: z.enum(["always", "once", "never"]) }));

/** Where a player last knew themselves to be, so that a change can be told whatever brought it about. */
const Bearings = component("bearings", z.object({ place: z.string(), isLit: z.boolean() }));

const says = responses("room", {
  heading: "{h}{Place}{/h}",
  enclosure: " ({how} {the holder})",
  darkHeading: "{h}In the Dark{/h}",
  dark: "{The actor} [can] make out nothing at all.",
  darkens: "The light [go] out of the place, and {the actor} [can] see nothing.",
  leftovers: "{The actor} {if isAlso}also {/if}[see] {listed things} here.",
  contents: "{How} {the holder} [are:things] {listed things}.",
  door: "{A thing} [lead] {direction}{if thing is closed}, but [are] shut{/if}.",
  statusDark: "In the Dark",
  statusScore: "Score {score}, turn {turns}",
  statusTurns: "Turn {turns}",
});

const newLook = (): Look => ({ mentioned: new Set(), around: undefined, hasParagraphs: false });

function thingsAround(place: Entity, actor: Entity, look: Look): Entity[] {
  const isShown = (thing: Entity): boolean => thing !== actor && !call("isHidden", thing, actor);
  look.around ??= byProminence(
    [...contentsOf(place, "in", "on"), ...(place.has(Room) ? fixturesOf(place) : [])].filter(isShown),
  );
  return look.around;
}

/** A step's text is written only when its turn comes, so that it knows what the steps before it have mentioned. */
const step =
  (write: (actor: Entity, place: Entity, look: Look) => string) =>
  (actor: Entity, place: Entity): Message =>
  () =>
    write(actor, place, writing.look ?? newLook());

function ownParagraphs(actor: Entity, place: Entity, look: Look): string {
  const around = thingsAround(place, actor, look);
  const onTop: Entity[] = [];
  for (const holder of around) if (holder.has(Supporter)) for (const thing of shownOn(holder, actor)) onTop.push(thing);
  const paragraphs: string[] = [];
  for (const thing of onTop.length > 0 ? byProminence([...around, ...onTop]) : around) {
    const own = look.mentioned.has(thing) ? undefined : call("paragraph", thing, actor);
    if (own === undefined) continue;
    paragraphs.push(textFor(actor, own));
    look.mentioned.add(thing);
  }
  look.hasParagraphs = paragraphs.some(Boolean);
  return joined(paragraphs);
}

/** Scenery is in no list, but may still have a paragraph. */
function shownOn(holder: Entity, actor: Entity): Entity[] {
  const listed = shownIn(holder, actor, "on");
  return contentsOf(holder, "on").filter(
    (thing) => listed.includes(thing) || (thing !== actor && !isListed(thing) && !call("isHidden", thing, actor)),
  );
}

function otherThings(actor: Entity, place: Entity, look: Look): string {
  const isInSomething = holderOf(actor) !== place;
  const things = thingsAround(place, actor, look).filter(
    (thing) => thing.has(Location) && isListed(thing) && !(isInSomething && encloses(thing, actor)),
  );
  if (things.length === 0) return "";
  return textFor(
    actor,
    call("leftovers", things, actor) ?? says.leftovers({ actor, things, isAlso: look.hasParagraphs }),
  );
}

function contentsOfHolders(actor: Entity, place: Entity, look: Look): string {
  const paragraphs: string[] = [];
  for (const holder of thingsAround(place, actor, look)) {
    if (!holder.has(Supporter) && !holder.has(Container)) continue;
    const shown = isOpaque(holder) ? shownIn(holder, actor, "on") : shownIn(holder, actor, "on", "in");
    for (const how of shown.length > 0 ? ["on", "in"] : []) {
      const things = shown.filter((thing) => (howHeld(thing) === "on") === (how === "on"));
      if (things.length > 0) paragraphs.push(textFor(actor, says.contents({ holder, how, things })));
    }
  }
  return joined(paragraphs);
}

/** A text that begins with a line break follows straight on from the one before. */
function joined(texts: readonly string[]): string {
  let whole = "";
  for (const one of texts) {
    if (one === "") continue;
    const followsOn = one.startsWith("\n");
    if (whole === "") whole = followsOn ? one.slice(1) : one;
    else whole += followsOn ? one : `\n\n${one}`;
  }
  return whole;
}

function byProminence(things: Entity[]): Entity[] {
  if (!hasRules("prominence")) return things;
  const ranks = things.map((thing) => call("prominence", thing) ?? 0);
  if (!ranks.some(Boolean)) return things;
  const places = things.map((_, at) => at).sort((one, other) => (ranks[other] as number) - (ranks[one] as number));
  return places.map((at) => things[at] as Entity);
}

function describe(actor: Entity, isArrival: boolean): string {
  const place = horizonOf(actor);
  const when = (isArrival && actor.maybe(Verbosity)?.describe) || "always";
  const isBrief = when === "never" || (when === "once" && hasVisited(actor, place));
  const [outer, look] = [writing.look, newLook()];
  writing.look = look;
  try {
    const texts = collectingMentions(look.mentioned, () =>
      stack("lookStep", actor, place, isBrief).map((one) => textFor(actor, one ?? "")),
    );
    return joined(texts);
  } finally {
    writing.look = outer;
  }
}

function takeBearings(actor: Entity, isLit: boolean): void {
  const known = actor.maybe(Bearings);
  const place = outermost(actor);
  if (!actor.has(Observer)) return;
  if (known?.place !== place.id || known.isLit !== isLit) tx.set(actor, Bearings({ place: place.id, isLit }));
  if (isLit) noteVisit(actor, place);
}

/** Describing a room, and telling the player when their room or its light has changed. */
@ruleset({
  name: "rooms",
  requires: [Listing, Inspecting],
  components: [Verbosity, Bearings],
  idsIn: { bearings: "values", verbosity: "none" },
  responses: [says],
})
export class Rooms {
  /** The text of a room or a thing. */
  description = hook("thing: entity, actor: entity -> Speech");
  /** The first line of a room's description. */
  heading = hook("place: entity, actor: entity -> Speech");
  /** A paragraph for a thing in a room, in place of its entry in the list. "" leaves it out altogether. */
  paragraph = hook("thing: entity, actor: entity -> Speech");
  /** The sentence for the things in a room that have no paragraph. */
  leftovers = hook("things: entity[], actor: entity -> Speech");
  /** Things with a higher one are told of first. The default is 0. */
  prominence = hook("thing: entity -> number");
  /** Tells an actor where they are. On arrival, BRIEF may leave out the room's own text. */
  describeRoom = hook("actor: entity, isArrival: boolean");
  /** One part of the description of a lit place. Those of the highest priority come first. */
  lookStep = stackedHook("actor: entity, place: entity, isBrief: boolean -> Speech");

  @given({ thing: Description }) "description: as declared" = (thing: Entity, actor: Entity) =>
    text(thing.get(Description).text, { thing, actor });

  @given({}) "heading: the place, and what the actor is in or on"(place: Entity, actor: Entity): Speech {
    let heading = textFor(actor, says.heading({ place }));
    for (
      let inner = actor, holder = holderOf(inner);
      holder && holder !== place;
      inner = holder, holder = holderOf(inner)
    ) {
      heading += textFor(actor, says.enclosure({ holder, how: howHeld(inner) === "on" ? "on" : "in" }));
    }
    return heading;
  }

  @given({ thing: a(Door, non(Scenery, Undescribed)) })
  "paragraph: where a door leads"(thing: Entity, actor: Entity): Speech | Verdict {
    const [direction] =
      Object.entries(outermost(actor).maybe(Exits) ?? {}).find(([, { via }]) => via === thing.id) ?? [];
    return direction === undefined ? pass : says.door({ thing, direction });
  }

  @given({ thing: a(Initial, non(Handled)) }) "paragraph: initial appearance" = (thing: Entity, actor: Entity) =>
    text(thing.get(Initial).text, { thing, actor });

  @given({}) @priority(50) "lookStep: the heading" = step((actor, place) =>
    textFor(actor, call("heading", place, actor) ?? ""),
  );

  @given({ isBrief: false }) @priority(40) "lookStep: the description" = step((actor, place) => {
    const body = textFor(actor, call("description", place, actor) ?? "");
    return body && `\n${body}`;
  });

  @given({}) @priority(30) "lookStep: things with a paragraph" = step(ownParagraphs);
  @given({}) @priority(20) "lookStep: the other things" = step(otherThings);
  @given({}) @priority(10) "lookStep: what is in and on them" = step(contentsOfHolders);

  @given({}) "describeRoom: by light"(actor: Entity, isArrival: boolean): void {
    if (isNeeded()) tell(actor, describe(actor, isArrival));
    takeBearings(actor, true);
  }

  @given({ actor: non(hasLight) }) "describeRoom: in the dark"(actor: Entity): void {
    tell(actor, says.darkHeading());
    tell(actor, says.dark({ actor }));
    takeBearings(actor, false);
  }

  @given({}) "orient: describe the room" = (player: Entity) => call("describeRoom", player, false);

  @given({})
  "review: a change of room or of light"(player: Entity): void {
    const known = player.maybe(Bearings);
    const isLit = hasLight(player);
    const hasMoved = known?.place !== outermost(player).id;
    if (!hasMoved && known.isLit === isLit) return;
    tell(player, "");
    if (hasMoved || isLit) call("describeRoom", player, true);
    else {
      tell(player, says.darkens({ actor: player }));
      takeBearings(player, false);
    }
  }

  @given({})
  "status: the place, the score and the turn"(player: Entity): Status {
    const right = storyInfo().maxScore === undefined ? says.statusTurns : says.statusScore;
    return {
      left: hasLight(player) ? nameOf(horizonOf(player)) : textFor(player, says.statusDark()),
      right: textFor(player, right({ score: score(), turns: clock().turns + 1 })),
    };
  }
}
