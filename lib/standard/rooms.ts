import {
  a,
  anything,
  call,
  component,
  type Entity,
  given,
  non,
  Observer,
  pass,
  ruleset,
  type Speech,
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
import { isListed, Listing, listable, told } from "./listing.ts";
import { fixturesOf, hasLight, horizonOf, isOpaque } from "./sight.ts";
import { contentsOf, encloses, holderOf, howHeld, outermost } from "./tree.ts";

declare module "rulewright" {
  interface Signatures {
    /** Tells an actor where they are. On arrival, BRIEF may leave out the room's own text. */
    describeRoom(actor: Entity, isArrival: boolean): void;
    heading(place: Entity, actor: Entity): Speech;
    /** The text of a room or a thing. */
    description(thing: Entity, actor: Entity): Speech;
    /** A paragraph for a thing in a room, in place of its entry in the list. "" leaves it out altogether. */
    paragraph(thing: Entity, actor: Entity): Speech;
    /** The sentence for the things in a room that have no paragraph. */
    leftovers(things: readonly Entity[], actor: Entity): Speech;
    /** Things with a higher one are told of first. The default is 0. */
    prominence(thing: Entity): number;
  }
}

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

/** The paragraphs about what is in a place. Nothing is told of twice, counting what `mentioned` starts with. */
function paragraphsAbout(place: Entity, actor: Entity, mentioned: Set<Entity>): string[] {
  const isShown = (thing: Entity): boolean => thing !== actor && !call("isHidden", thing, actor);
  const showsContents = (holder: Entity): boolean => holder === place || !isOpaque(holder);
  const around = byProminence(
    [...contentsOf(place, "in", "on"), ...(place.has(Room) ? fixturesOf(place) : [])].filter(isShown),
  );
  const onTop = around
    .filter((thing) => thing.has(Supporter))
    .flatMap((holder) => contentsOf(holder, "on").filter(isShown));
  const paragraphs: string[] = [];
  const add = (speech: Speech): unknown => paragraphs.push(textFor(actor, speech));

  for (const thing of onTop.length > 0 ? byProminence([...around, ...onTop]) : around) {
    const own = mentioned.has(thing) ? undefined : call("paragraph", thing, actor);
    if (own === undefined) continue;
    add(own);
    mentioned.add(thing);
  }
  const isAlso = paragraphs.some(Boolean);
  const isInSomething = holderOf(actor) !== place;
  const things = around.filter(
    (thing) => thing.has(Location) && isListed(thing) && !(isInSomething && encloses(thing, actor)),
  );
  if (things.length > 0) add(call("leftovers", things, actor) ?? says.leftovers({ actor, things, isAlso }));
  for (const holder of around.filter((thing) => thing.has(Supporter) || thing.has(Container))) {
    for (const how of showsContents(holder) ? (["on", "in"] as const) : (["on"] as const)) {
      const held = listable(holder, actor, how);
      if (held.length > 0) add(says.contents({ holder, how, things: held }));
    }
  }
  return paragraphs;
}

function byProminence(things: Entity[]): Entity[] {
  const ranks = things.map((thing) => call("prominence", thing) ?? 0);
  if (!ranks.some(Boolean)) return things;
  const places = things.map((_, at) => at).sort((one, other) => (ranks[other] as number) - (ranks[one] as number));
  return places.map((at) => things[at] as Entity);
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
  @given(Description, anything)
  "description: as declared"(thing: Entity, actor: Entity): Speech {
    return text(thing.get(Description).text, { thing, actor });
  }

  @given("entity", "entity")
  "heading: the place, and what the actor is in or on"(place: Entity, actor: Entity): Speech {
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

  @given(a(Door, non(Scenery, Undescribed)), "entity")
  "paragraph: where a door leads"(thing: Entity, actor: Entity): Speech | Verdict {
    const [direction] =
      Object.entries(outermost(actor).maybe(Exits) ?? {}).find(([, { via }]) => via === thing.id) ?? [];
    return direction === undefined ? pass : says.door({ thing, direction });
  }

  @given(a(Initial, non(Handled)), "entity")
  "paragraph: initial appearance"(thing: Entity, actor: Entity): Speech {
    return text(thing.get(Initial).text, { thing, actor });
  }

  @given("entity", "boolean")
  "describeRoom: by light"(actor: Entity, isArrival: boolean): void {
    const place = horizonOf(actor);
    const describe = (isArrival && actor.maybe(Verbosity)?.describe) || "always";
    const wantsBody = describe === "always" || (describe === "once" && !hasVisited(actor, place));
    const mentioned = new Set<Entity>();
    const outer = told.things;
    told.things = mentioned;
    try {
      const paragraphs = collectingMentions(mentioned, () => {
        const heading = textFor(actor, call("heading", place, actor) ?? "");
        const body = wantsBody ? textFor(actor, call("description", place, actor) ?? "") : "";
        return [body === "" ? heading : `${heading}\n${body}`, ...paragraphsAbout(place, actor, mentioned)];
      });
      tell(actor, paragraphs.filter(Boolean).join("\n\n"));
    } finally {
      told.things = outer;
    }
    takeBearings(actor, true);
  }

  @given(a("entity", non(hasLight)), "boolean")
  "describeRoom: in the dark"(actor: Entity): void {
    tell(actor, says.darkHeading());
    tell(actor, says.dark({ actor }));
    takeBearings(actor, false);
  }

  @given("entity")
  "orient: describe the room"(player: Entity): void {
    call("describeRoom", player, false);
  }

  @given("entity")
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

  @given("entity")
  "status: the place, the score and the turn"(player: Entity): Status {
    const right = storyInfo().maxScore === undefined ? says.statusTurns : says.statusScore;
    return {
      left: hasLight(player) ? nameOf(horizonOf(player)) : textFor(player, says.statusDark()),
      right: textFor(player, right({ score: score(), turns: clock().turns + 1 })),
    };
  }
}
