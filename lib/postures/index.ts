import {
  a,
  act,
  actionVariables,
  after,
  check,
  currentAction,
  Enterable,
  type Entity,
  encloses,
  ensure,
  exists,
  type Fact,
  given,
  Handled,
  holderOf,
  howHeld,
  instead,
  type Kind,
  Moved,
  next,
  on,
  outermost,
  Person,
  priority,
  Room,
  report,
  ruleset,
  type Speech,
  supporter,
  type ThingOptions,
  tx,
  wayFrom,
  when,
  world,
} from "rulewright/lib/standard";
import { idleComponent } from "rulewright/lib/vocabulary";
import { Changing, type postureVerbs, reportOf, says, seatOf, slotsFor } from "./changing.ts";
import {
  High,
  isOnFloor,
  Posture,
  PostureChanged,
  type PostureName,
  postureOf,
  posturesFor,
  Suits,
  setPosture,
} from "./state.ts";

export { High, Posture, PostureChanged, type PostureName, postureOf, Suits, setPosture } from "./state.ts";

export const chair: Kind<ThingOptions> = supporter.kind({
  enterable: true,
  fixed: false,
  capacity: 1,
  with: [Suits(["sitting", "standing"])],
});
export const bed: Kind<ThingOptions> = supporter.kind({
  enterable: true,
  with: [Suits(["lying", "sitting", "standing"])],
});

const inPosture = (posture: PostureName) => a(Person, (one: Entity) => postureOf(one) === posture);
const isDown = a(Person, (one: Entity) => postureOf(one) !== "standing");
const isUpOnSomething = (one: Entity): boolean => howHeld(one) === "on" && postureOf(one) === "standing";
const isAloft = (thing: Entity | undefined, actor: Entity): boolean =>
  thing !== undefined &&
  !encloses(thing, actor) &&
  thing !== actor &&
  ((thing.has(High) && !thing.has(Handled)) || isAloft(holderOf(thing), actor));

/** The posture that SIT ON or the like asked for. A step on the way, such as onto a stage, has none. */
function wantedOn(seat: Entity): PostureName | undefined {
  const wanted = actionVariables().posture as { seat: Entity; posture: PostureName } | undefined;
  return wanted?.seat === seat ? wanted.posture : undefined;
}

@ruleset({
  name: "postures",
  requires: [Changing],
  components: [Posture, Suits, High],
  facts: [PostureChanged],
  idsIn: { posture: "none", suits: "none", postureChanged: "none", "postureChanged.person": "values" },
  predicates: { standing: inPosture("standing"), sitting: inPosture("sitting"), lying: inPosture("lying") },
})
export class Postures {
  @given({}) "enter: and take a posture"(actor: Entity, seat: Entity): void {
    next();
    if (holderOf(actor) === seat) setPosture(actor, wantedOn(seat) ?? (posturesFor(seat)[0] as PostureName));
  }

  @after({ when: (actor, seat) => holderOf(actor) === seat && (wantedOn(seat) || postureOf(actor) !== "standing") })
  "enter: report the posture" = (actor: Entity) => report(reportOf(actor, postureOf(actor)));

  @on(Moved)
  @when(exists(Posture))
  "a posture does not outlast a move"({ data }: Fact<{ thing: string; to: string | null }>): void {
    const [person, action] = [world.entity(data.thing), currentAction()];
    if (!person?.has(Posture) || data.to === null) return;
    if (action?.verb !== "enter" || action.actor !== person || action.nouns[0] !== holderOf(person))
      tx.remove(person, Posture);
  }

  @check({
    actor: a(Posture, isOnFloor),
    when: (actor, direction) =>
      posturesFor(holderOf(actor))[0] === "standing" && wayFrom(outermost(actor), direction)?.to,
  })
  "go: first stand up" = (actor: Entity) => ensure(() => postureOf(actor) === "standing", actor, "stand");

  @instead({ actor: (actor) => isUpOnSomething(actor) && !wayFrom(outermost(actor), "down"), direction: "down" })
  "go: down, from on top of something, is getting off" = (actor: Entity) => act(actor, "exit");

  @check({ actor: isDown }) "jump, dance: first stand up" = (actor: Entity) =>
    ensure(() => postureOf(actor) === "standing", actor, "stand");

  @check({ when: (actor, thing) => isAloft(thing, actor) && !isUpOnSomething(actor) })
  @priority(-1)
  "reach: not to what is high, unless standing on something" = says.high;

  @given({ actor: isDown }) "heading: and the posture" = (_: Entity, actor: Entity) =>
    says.heading({ heading: next<Speech>(), posture: says[postureOf(actor)]() });

  @given({ thing: isDown }) "notes: sitting or lying" = (person: Entity) => says[postureOf(person)]();

  @given({ thing: isDown }) "details: sitting or lying" = (person: Entity) =>
    says.state(slotsFor(person, postureOf(person), seatOf(person)));

  @given({}) "audit: furniture that nobody can get on" = () =>
    world
      .query(Suits)
      .filter((one) => !one.has(Enterable) && !one.has(Room))
      .map((one) =>
        idleComponent(
          one,
          `The thing "${one}" has Suits, but is not enterable, so nobody can sit, lie or stand there.`,
          "Make it a supporter or a container with enterable: true.",
        ),
      );

  @given({ verb: ["sit", "lie", "stand"] })
  "appeal: getting up, and climbing on furniture"(actor: Entity, action: string, nouns: readonly unknown[]): number {
    // ENTER is listed already, and gives the usual posture.
    return action === "stand" && (nouns.length > 0 || actor.has(Posture)) ? 3 : 0;
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/postures": typeof postureVerbs;
  }
}
