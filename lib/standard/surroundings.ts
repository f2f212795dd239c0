import { call, type Entity, given, refuse, ruleset, type Verdict } from "rulewright";
import { act, nameOf, referents, responses, type TokenReader, verb, wordsIn } from "rulewright/story";
import { Enterable } from "./components.ts";
import { readDirection } from "./directions.ts";
import { Entering } from "./entering.ts";
import { visibleWays } from "./going.ts";
import { hasVisited } from "./knowledge.ts";
import { Looking } from "./looking.ts";
import { hasLight } from "./sight.ts";
import { holderOf, outermost } from "./tree.ts";
import { Wayfinding } from "./wayfinding.ts";

const PARTS = /^(floor|ground|walls?|ceiling|roof|sky|air)$/;
const WHOLE = /^(room|here|place|area|around|surroundings|location)$/;

/** Gives "room" for the place as a whole, which answers to its name too. */
const surroundings: TokenReader = (typed, _, actor) => {
  const words = typed.filter((word) => !/^(the|this|my)$/.test(word));
  const [last = "", before] = [words.at(-1), words.slice(0, -1)];
  if (PARTS.test(last) && (before.length === 0 || readDirection(before, "", actor))) return last;
  const name = hasLight(actor) ? wordsIn(nameOf(outermost(actor))) : [];
  return last !== "" && words.every((word) => WHOLE.test(word) || name.includes(word)) ? "room" : undefined;
};

/** Gives the direction of a next room that is named, as in GO INTO THE STUDY. */
export const neighbour: TokenReader = (typed, _, actor) => {
  const words = typed.filter((word) => !/^(the|to|in|into|at|back|out)$/.test(word));
  const [way, second] = (hasLight(actor) ? visibleWays(actor) : []).filter(
    ({ to, direction }) =>
      (hasVisited(actor, to) || call("isSignposted", to, actor)) &&
      words.every((word) => word === direction || wordsIn(nameOf(to)).includes(word)),
  );
  return second || words.length === 0 ? undefined : way?.direction;
};
neighbour.standsFor = "direction";

const hasNoSeat = (actor: Entity): boolean => !call("scope", actor)?.some((thing) => thing.has(Enterable));
const resting = <const Words extends string>(words: Words) =>
  [{ line: `${words} (down)`, when: hasNoSeat }, `${words} (down) on/upon (the) floor/ground`] as const;

const HANDLING =
  "touch/feel/take/get/push/pull/move/rub/clean/hit/kick/break/climb/smell/taste/lick/listen/open/knock/tap/dig/use/enter";

const says = responses("surroundings", { nowhereBack: "{The actor} [haven't] come from anywhere yet." });

/** The floor, the walls and the way back, which every room has without declaring them. */
@ruleset({
  name: "surroundings",
  requires: [Entering, Looking, Wayfinding],
  responses: [says],
  tokens: { surroundings },
  givesWay: true,
})
export class Surroundings {
  examineSurroundings = verb(
    [
      "examine/x/look/l/search/inspect/check/study/describe/read (up/down/around) (at/on/in/under/behind) [surroundings]",
      "what/whats (is/are) (on) [surroundings]",
    ],
    {
      needs: ["sight"],
      doing: "looking at the {surroundings}",
      reply: "{The actor} [notice] nothing unusual about the {surroundings}.",
    },
  );
  handleSurroundings = verb(`${HANDLING} (on/at/in/to) [surroundings]`, {
    doing: "trying the {surroundings}",
    refusal: "{The actor} [have] no need to do that to the {surroundings}.",
  });
  sit = verb([...resting("sit"), { line: "take/have a seat", when: hasNoSeat }], {
    reply: "{The actor} [sit] down for a moment, and then [get] up again.",
  });
  lie = verb(resting("lie/lay"), { reply: "{The actor} [lie] down for a moment, and then [get] up again." });
  goBack = verb(
    ["go/walk/run/head/turn/step/move back", "back/backwards/return/retreat/backtrack", "retrace (my) steps"],
    {
      doing: "going back",
    },
  );
  leaveRoom = verb(["leave/exit [surroundings]", "go/walk/run away", "get out of here", "depart/escape/flee"], {
    doing: "leaving",
  });

  @given({ surroundings: "room" }) "examineSurroundings: the whole room" = (actor: Entity) => act(actor, "look");

  @given({}) "goBack: to the room before"(actor: Entity): Verdict | undefined {
    const [room] = referents(actor, "back") ?? [];
    const way = visibleWays(actor).find(({ to }) => to === room);
    if (way) return act(actor, "go", way.direction);
    return room ? act(actor, "goTo", room) : refuse(says.nowhereBack({ actor }));
  }

  @given({}) "leaveRoom: by the only way, or else list them"(actor: Entity): Verdict | undefined {
    const [way, second] = visibleWays(actor);
    if (holderOf(actor) !== outermost(actor)) return act(actor, "exit");
    return way && !second ? act(actor, "go", way.direction) : act(actor, "exits");
  }
}
