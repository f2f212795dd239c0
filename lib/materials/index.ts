import {
  call,
  contentsOf,
  type Entity,
  type Fact,
  fact,
  given,
  hook,
  Location,
  type Message,
  non,
  on,
  Person,
  pass,
  responses,
  ruleset,
  Scenery,
  Sight,
  say,
  tx,
  type Verdict,
  world,
} from "rulewright/lib/standard";
import {
  Blessed,
  Bodies,
  breakUp,
  Exposed,
  expose,
  Health,
  Holiness,
  isOnStage,
  Material,
  Spoilt,
  Substances,
} from "rulewright/lib/vocabulary";
import * as z from "zod";

export const MaterialReacted = fact(
  "materialReacted",
  z.object({
    thing: z.string(),
    material: z.string(),
    stimulus: z.string(),
    outcome: z.string(),
    source: z.string().optional(),
  }),
  { keep: 100 },
);

const says = responses("material", {
  rusted: "Rust [bloom] on {the thing}.",
  resisted: "The water [run] off {the thing} and [leave] no mark.",
  charred: "{The thing} [blacken] at the edges.",
  burnt: "{The thing} [burn] to ash.",
  soaked: "{The thing} [go] limp with water.",
  dried: "{The thing} [steam], and [dry] out.",
  melted: "{The thing} [melt] away.",
  shattered: "{The thing} [fly] to pieces.",
  marred: "{The thing} [are] marred, but [hold] together.",
  gleamed: "{The thing} [gleam] in the moonlight.",
  spilt: "That [leave] {a things} behind.",
  rustNote: "rusty",
  fireNote: "charred",
  waterNote: "sodden",
  otherNote: "damaged",
  state: "{The thing} [are] {if degree > 1}badly {/if}{word}.",
});

const WORST = 3;
const NOTES = new Map([
  ["rust", says.rustNote],
  ["fire", says.fireNote],
  ["water", says.waterNote],
]);
/** What reaches all that a creature has in hand or on its back. What is in a bag is sheltered. */
const ENVELOPING = ["water", "fire", "moonlight"];

const degreeOf = (thing: Entity): number => thing.maybe(Spoilt)?.degree ?? 0;
const isCreature = (thing: Entity): boolean => thing.has(Person) || thing.has(Health);
const noteOn = (thing: Entity): Message => (NOTES.get(thing.get(Spoilt).by) ?? says.otherNote)();

/** Told to whoever can see the thing, whoever is acting. */
function shown(outcome: keyof typeof says & string, thing: Entity): string {
  say(says[outcome]({ actor: thing, thing }));
  return outcome;
}

/** Adds a degree, up to three. It gives whether the thing got any worse. */
export function spoil(thing: Entity, by: string): boolean {
  if (degreeOf(thing) >= WORST) return false;
  tx.set(thing, Spoilt({ by, degree: degreeOf(thing) + 1 }));
  return true;
}

/** Takes a thing off-stage with its parts, and leaves what they held where it was. */
export function ruin(thing: Entity): void {
  breakUp(thing, (things) => say(says.spilt({ actor: thing, things })));
}

/** A door, a creature or scenery would leave a hole in the map or the prose, so it is only spoilt. */
function destroy(thing: Entity, outcome: "burnt" | "melted" | "shattered", by: string): string | Verdict {
  if (!thing.has(Location) || thing.has(Scenery) || isCreature(thing))
    return spoil(thing, by) ? shown("marred", thing) : pass;
  shown(outcome, thing);
  ruin(thing);
  return outcome;
}

@ruleset({
  name: "materials",
  requires: [Sight, Bodies, Holiness, Substances],
  facts: [MaterialReacted],
  idsIn: { "materialReacted.thing": "values", "materialReacted.source": "values", materialReacted: "none" },
  responses: [says],
})
export class Materials {
  /** What a stimulus does to a thing. It gives a word for the outcome, which is recorded, or passes. */
  materialReacts = hook("thing: entity, material: string, stimulus: string -> string");

  @on(Exposed)
  "a material meets a stimulus"({ data }: Fact<{ thing: string; stimulus: string; source?: string }>): void {
    const thing = world.entity(data.thing);
    const material = thing?.maybe(Material);
    if (!thing || material === undefined || !isOnStage(thing)) return;
    const outcome = call("materialReacts", thing, material, data.stimulus);
    if (outcome !== undefined) tx.record(MaterialReacted({ ...data, material, outcome }));
  }

  @on(Exposed)
  "a creature's belongings are exposed with it"({
    data,
  }: Fact<{ thing: string; stimulus: string; source?: string }>): void {
    const creature = world.entity(data.thing);
    if (!creature || !ENVELOPING.includes(data.stimulus)) return;
    const source = data.source === undefined ? undefined : world.entity(data.source);
    for (const thing of contentsOf(creature, "worn", "carried"))
      if (thing !== source) expose(thing, data.stimulus, source);
  }

  @given({ material: "iron", stimulus: "water" }) "materialReacts: iron rusts"(thing: Entity): string | Verdict {
    return spoil(thing, "rust") ? shown("rusted", thing) : pass;
  }

  @given({ thing: Blessed, material: "iron", stimulus: "water" })
  "materialReacts: a blessing keeps off rust"(thing: Entity): string {
    return shown("resisted", thing);
  }

  @given({ material: ["wood", "cloth"], stimulus: "fire" })
  "materialReacts: wood and cloth char, then burn"(thing: Entity, material: string): string | Verdict {
    if (degreeOf(thing) >= (material === "wood" ? 2 : 1)) return destroy(thing, "burnt", "fire");
    spoil(thing, "fire");
    return shown("charred", thing);
  }

  @given({ material: "paper", stimulus: "fire" })
  "materialReacts: paper burns, unless it is wet"(thing: Entity): string | Verdict {
    if (thing.maybe(Spoilt)?.by !== "water") return destroy(thing, "burnt", "fire");
    tx.remove(thing, Spoilt);
    return shown("dried", thing);
  }

  @given({ thing: non(Spoilt), material: "paper", stimulus: "water" })
  "materialReacts: paper gets sodden"(thing: Entity): string {
    spoil(thing, "water");
    return shown("soaked", thing);
  }

  @given({ material: "ice", stimulus: "fire" }) "materialReacts: ice melts"(thing: Entity): string | Verdict {
    return destroy(thing, "melted", "heat");
  }

  @given({ material: "glass", stimulus: "impact" }) "materialReacts: glass shatters"(thing: Entity): string | Verdict {
    return destroy(thing, "shattered", "impact");
  }

  @given({ material: "silver", stimulus: "moonlight" }) "materialReacts: silver gleams"(thing: Entity): string {
    return shown("gleamed", thing);
  }

  @given({ thing: Spoilt }) "notes: how it is spoilt"(thing: Entity): Message {
    return noteOn(thing);
  }

  // Positional, since the game may not have Looking, which declares the hook.
  @given(Spoilt, "entity") "details: how it is spoilt"(thing: Entity): Message {
    return says.state({ thing, degree: degreeOf(thing), word: noteOn(thing) });
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/materials": Materials;
  }
}
