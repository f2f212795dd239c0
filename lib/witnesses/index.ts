import {
  a,
  call,
  component,
  currentAction,
  type Entity,
  type Fact,
  fact,
  Going,
  given,
  hook,
  Moved,
  next,
  non,
  Observer,
  on,
  ownerOf,
  priority,
  random,
  relation,
  responses,
  ruleset,
  say,
  schedule,
  sees,
  tryTo,
  tx,
  visibleWays,
  world,
} from "rulewright/lib/standard";
import {
  Bodies,
  CaughtFire,
  Conditions,
  Dead,
  Died,
  type Harm,
  Health,
  Hostile,
  Pet,
  Struck,
  statusOf,
} from "rulewright/lib/vocabulary";
import * as z from "zod";

const Memory = z.object({ deed: z.string(), victim: z.string(), culprit: z.string().optional() });
export type Memory = z.output<typeof Memory>;

export const Witness = component("witness");
/** A witness who runs, rather than fights. */
export const Timid = component("timid");
/** Whose it is. */
export const Property = relation("property", z.object({ to: z.string() }));
/** What a witness has seen, oldest first, with no repeats. */
export const Memories = component("memories", z.array(Memory));
export const Witnessed = fact("witnessed", Memory.extend({ witness: z.string() }), { keep: 100 });

const MOST_MEMORIES = 50;

const says = responses("witness", {
  cries: "{The actor} [cry] out in alarm.",
  thief: '{The actor} [shout], "Thief!"',
  angered: "{The actor} [round] on {the culprit}.",
  bristles: "{The actor} [bristle] at {the culprit}.",
  panics: "{The actor} [take] fright.",
});

const isGone = (one: Entity): boolean => one.has(Dead) || one.maybe(Health)?.now === 0;
const isAlert = (one: Entity): boolean => !isGone(one) && statusOf(one, "asleep") === undefined;
const isPetOf = (pet: Entity, owner: Entity | undefined): boolean =>
  owner !== undefined && pet.maybe(Pet)?.to === owner.id;

/** Shows a deed to every witness who can see `scene`. One who cannot see the culprit does not learn who it was. */
export function witnessDeed(deed: string, scene: Entity, victim: Entity, culprit?: Entity): void {
  for (const witness of world.query(Witness)) {
    if (witness === culprit || !isAlert(witness) || !sees(witness, scene)) continue;
    const blamed = culprit && sees(witness, culprit) ? culprit : undefined;
    const memory = { deed, victim: victim.id, culprit: blamed?.id };
    const known = witness.maybe(Memories) ?? [];
    const isNews = !known.some((old) => old.deed === deed && old.victim === victim.id && old.culprit === blamed?.id);
    if (isNews) tx.set(witness, Memories([...known, memory].slice(-MOST_MEMORIES)));
    tx.record(Witnessed({ ...memory, witness: witness.id }));
    // A timer lets the deed be told in full first, and keeps two pets from answering each other for ever.
    if (isNews || isPetOf(witness, victim)) schedule(0, "takeInDeed", witness, deed, victim, blamed ?? null);
  }
}

function protest(actor: Entity, deed: string): void {
  say((deed === "theft" ? says.thief : says.cries)({ actor }));
}

@ruleset({
  name: "witnesses",
  requires: [Going, Bodies, Conditions],
  components: [Witness, Timid, Property, Memories],
  facts: [Witnessed],
  idsIn: { memories: "values", "memories.deed": "none", witnessed: "values", "witnessed.deed": "none" },
  responses: [says],
})
export class Witnesses {
  /** What a witness does about a deed, at the end of the turn. The victim of a theft is the owner. */
  react = hook("witness: entity, deed: string, victim: entity, culprit: entity?");
  /** The timer that leads to `react`. With no known culprit, that is null. */
  takeInDeed = hook("witness: entity, deed: string, victim: entity, culprit: unknown");

  @given({
    thing: Property,
    when: (_: string, actor: Entity, thing: Entity) => thing.get(Property).to !== actor.id && ownerOf(thing) !== actor,
  })
  "preference: not another's property, unless to buy it"(verb: string): number {
    return Number(next() ?? 0) + (verb === "buy" ? 0.5 : -0.5);
  }

  @on(Struck)
  "violence is seen"({ data }: Fact<Harm>): void {
    if (data.by === undefined || data.by === data.victim) return;
    const [victim, culprit] = [world.entity(data.victim), world.entity(data.by)];
    // Whether it was a wrong is judged now, since being struck may be what makes the victim hostile.
    if (victim?.has(Health) && culprit)
      witnessDeed(victim.has(Hostile) ? "fight" : "violence", victim, victim, culprit);
  }

  @on(Died)
  "a death is seen"({ data }: Fact<Omit<Harm, "amount">>): void {
    const victim = world.entity(data.victim);
    if (victim) witnessDeed("death", victim, victim, world.entity(data.by ?? ""));
  }

  @on(Moved)
  "a theft is seen"({ data }: Fact<{ thing: string; from: string | null; to: string | null }>): void {
    const thing = world.entity(data.thing);
    const action = currentAction();
    if (!thing?.has(Property) || action?.verb !== "take" || action.actor.id !== data.to) return;
    const [owner, source] = [world.entity(thing.get(Property).to), world.entity(data.from ?? "")];
    const isFromOwnBag = source !== undefined && ownerOf(source) === action.actor;
    if (owner && owner !== action.actor && !isFromOwnBag) witnessDeed("theft", action.actor, owner, action.actor);
  }

  @on(CaughtFire)
  "arson is seen"({ data }: Fact<{ thing: string; by?: string }>): void {
    const [thing, culprit] = [world.entity(data.thing), world.entity(data.by ?? "")];
    const owner = world.entity(thing?.maybe(Property)?.to ?? "");
    if (thing && owner && culprit && owner !== culprit) witnessDeed("arson", thing, owner, culprit);
  }

  @given({})
  "takeInDeed: if still able to"(witness: Entity, deed: string, victim: Entity, culprit: Entity | null): void {
    // One who saw a killing answers that, and not the blow as well.
    const isOvertaken = deed === "violence" && victim.has(Dead);
    if (isAlert(witness) && !witness.has(Observer) && !isOvertaken)
      call("react", witness, deed, victim, culprit ?? undefined);
  }

  @given({}) @priority(-10) "react: cry out"(witness: Entity, deed: string): void {
    protest(witness, deed);
  }

  @given({ witness: non(Pet), culprit: Observer })
  @priority(-10)
  "react: turn on a guilty player"(actor: Entity, deed: string, _: Entity, culprit: Entity): void {
    protest(actor, deed);
    if (actor.has(Hostile)) return;
    tx.set(actor, Hostile());
    say(says.angered({ actor, culprit }));
  }

  @given({ witness: Timid }) @priority(-10) "react: the timid flee"(actor: Entity): void {
    say(says.panics({ actor }));
    random.shuffle(visibleWays(actor)).some(({ direction }) => tryTo(actor, "go", direction).ok);
  }

  @given({
    witness: a(Pet, non(Timid)),
    culprit: "entity",
    when: (pet: Entity, _: string, victim: Entity) => isPetOf(pet, victim),
  })
  @priority(-10)
  "react: a pet defends its owner"(actor: Entity, _deed: string, _owner: Entity, culprit: Entity): void {
    if (isGone(culprit) || !sees(actor, culprit)) return;
    if (!tryTo(actor, "attack", culprit).ok) say(says.bristles({ actor, culprit }));
  }

  @given({
    witness: Pet,
    culprit: "entity",
    when: (pet: Entity, _deed: string, _victim: Entity, culprit: Entity) => isPetOf(pet, culprit),
  })
  @priority(-10)
  "react: a pet sees no wrong in its owner"(): void {}

  @given({ witness: Hostile, victim: Observer })
  @priority(-10)
  "react: the hostile have no pity for a player"(): void {}

  @given({ deed: "fight" }) @priority(-10) "react: nobody minds a blow at the hostile"(): void {}

  @given({ deed: "death", victim: Hostile }) @priority(-10) "react: nobody mourns the hostile"(): void {}
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/witnesses": Witnesses;
  }
}
