// What players see of each other, and what they cannot do to each other.
import {
  anything,
  before,
  call,
  check,
  component,
  derived,
  type Entity,
  evident,
  given,
  isEntity,
  type Message,
  next,
  pass,
  priority,
  refuse,
  ruleset,
  type Speech,
  say,
  tx,
  type Verdict,
  world,
} from "rulewright";
import {
  asPlayer,
  audienceOf,
  Character,
  clock,
  describeAction,
  inScope,
  Likelihood,
  nameOf,
  presentPlayers,
  responses,
  storyEnding,
  storyInfo,
  textFor,
} from "rulewright/story";
import * as z from "zod";
import { Backdrop, Door, Everywhere, Location } from "../components.ts";
import { Gestures } from "../gestures.ts";
import { People } from "../people.ts";
import { mustTouch } from "../reach.ts";
import { sees } from "../sight.ts";
import { toAllBut } from "../stock.ts";
import { encloses, howHeld, outermost, ownerOf } from "../tree.ts";

/** The most turns that one player may make the whole world wait. */
const MAX_WAIT = 10;
const TAKES_KEPT = 4;
const TURNS_FRESH = 10;

/** On a room: what players have lately been seen to take there, and by whom they were seen. */
const RecentTakes = component(
  "takings",
  z.array(
    z.object({ thing: z.string(), name: z.string(), by: z.string(), seenBy: z.array(z.string()), turn: z.int() }),
  ),
);

const says = responses("neighbour", {
  doing: "{The actor} [are] {doing}.",
  theirs: "{The owner} [have] {the thing}.",
  thing: "{the thing}",
  taken: "{By} took {name}.",
  twins: "{The actor} [can't] do that with two that are alike.",
  order: "{The other} [are] another player, and [take] no orders. Try SAY.",
  wait: "Others are playing, so {the actor} can wait no more than {words most} turns at a time.",
});

/** Whether a game's own rules may let someone notice what is in another room. */
const senses = derived((modules) => ({
  mayBeFar: modules.some(
    ({ name, definition: { rules = [] } }) =>
      name !== "sight" && rules.some((rule) => /^(notices|sees|alsoInView)(:|$)/.test(rule.name)),
  ),
}));

function charactersIn(places: Entity[]): Entity[] {
  for (const place of places) for (const thing of world.related(Location, place)) places.push(thing);
  return places.filter((one) => one.has(Character));
}

function isAnothers(actor: Entity, thing: Entity): boolean {
  const owner = ownerOf(thing);
  return owner?.has(Character) === true && owner !== actor && howHeld(thing) !== "part" && !encloses(owner, actor);
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

@ruleset({
  name: "neighbours",
  requires: [People, Gestures],
  components: [RecentTakes],
  idsIn: { takings: "none" },
  responses: [says],
})
export class Neighbours {
  @given({}) "audience: those in the room"(thing: Entity): Entity[] {
    const place = outermost(thing);
    if (senses().mayBeFar || place.has(Backdrop) || place.has(Everywhere)) return presentPlayers();
    return charactersIn(place.maybe(Door)?.to.flatMap((id) => world.entity(id) ?? []) ?? [place]);
  }

  @given({})
  "showAction: in the words of its grammar, to those who see all that it involves"(
    actor: Entity,
    verb: string,
    nouns: readonly unknown[],
  ): void {
    // Words that were typed may be a password, and a verb by itself a magic word.
    if (nouns.length === 0 || !nouns.every(isEntity)) return;
    const account: Message = (reader) =>
      reader && nouns.every((noun) => sees(reader, noun))
        ? says.doing({ actor, doing: () => describeAction({ actor, verb, nouns }, reader) })(reader)
        : undefined;
    say(toAllBut(actor, account));
  }

  @check({ actor: Character })
  @priority(1)
  @evident()
  "act: not on what another player has"(actor: Entity, verb: string, nouns: readonly unknown[]): Verdict {
    for (const [position, thing] of nouns.entries()) {
      if (!isEntity(thing) || !mustTouch(verb, position) || !isAnothers(actor, thing)) continue;
      if (inScope(actor, thing)) return refuse(says.theirs({ owner: ownerOf(thing), thing }));
    }
    return pass;
  }

  @given({
    actor: Character,
    when: (verb, actor, thing, position) => mustTouch(verb, position) && isAnothers(actor, thing),
  })
  "likelihood: not what another player has" = Likelihood.veryUnlikely;

  /** A game's rules take it that there is only one of each. */
  @check({})
  "act: not on two copies of one thing"(actor: Entity, _: string, [one, other]: readonly unknown[]): Verdict {
    const areTwins = isEntity(one) && isEntity(other) && one !== other && one.declaredId === other.declaredId;
    return areTwins && !one.has(Character) ? refuse(says.twins({ actor })) : pass;
  }

  @given({ recipient: Character })
  "accepts: not once their story is over"(recipient: Entity): boolean | Verdict {
    return asPlayer(recipient, storyEnding) === undefined ? pass : false;
  }

  @check({ actor: Character })
  @priority(1000)
  "order: not to another player"(speaker: Entity, other: Entity): Verdict {
    return speaker === other ? pass : refuse(says.order({ other }));
  }

  @check({ actor: Character, duration: anything })
  "wait: not at everyone's expense"(actor: Entity, minutes: number): Verdict {
    return minutes > MAX_WAIT * (storyInfo().minutesPerTurn || 1) ? refuse(says.wait({ actor, most: MAX_WAIT })) : pass;
  }

  @before({ actor: Character })
  @priority(1000)
  "take: note who sees it go"(actor: Entity, thing: Entity): Verdict {
    const room = outermost(actor);
    const witnesses = audienceOf(actor).filter((one) => one !== actor && sees(one, thing) && sees(one, actor));
    if (witnesses.length > 0) {
      const name = textFor(actor, says.thing({ thing }));
      const taking = { thing: thing.id, name, by: nameOf(actor), seenBy: witnesses.map(nameOf), turn: clock().turns };
      tx.set(room, RecentTakes([...(room.maybe(RecentTakes) ?? []).slice(1 - TAKES_KEPT), taking]));
    }
    return next();
  }

  @given({ id: "parser.unknownThing", speaker: Character })
  "parserError: it was seen being taken"(_: string, line: string, speaker: Entity): Speech | Verdict {
    const typed = wordsIn(line);
    const taking = outermost(speaker)
      .maybe(RecentTakes)
      ?.findLast(({ name, seenBy }) => seenBy.includes(nameOf(speaker)) && typed.includes(wordsIn(name).at(-1) ?? ""));
    if (taking === undefined || clock().turns - taking.turn > TURNS_FRESH) return pass;
    return call("scope", speaker)?.some(({ id }) => id === taking.thing) ? pass : says.taken(taking);
  }
}
