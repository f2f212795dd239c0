import {
  a,
  call,
  checkTemplate,
  component,
  Device,
  directions,
  type Entity,
  encloses,
  exists,
  type Fact,
  fact,
  given,
  holderOf,
  hook,
  inTheDark,
  type Message,
  next,
  non,
  Observer,
  On,
  on,
  Person,
  pass,
  priority,
  Room,
  responses,
  ruleset,
  type Speech,
  sees,
  stack,
  tell,
  text,
  textFor,
  tx,
  type Verdict,
  wordsIn,
  world,
} from "rulewright/lib/standard";
import { CaughtFire, type Emission, Physics, type Sense } from "rulewright/lib/vocabulary";
import * as z from "zod";
import { arrivalOf, type Path, Soundproof } from "./paths.ts";
import { Views } from "./views.ts";

export { overlooks, Soundproof } from "./paths.ts";
export { FromAfar, Tiny } from "./views.ts";

const Given = z.strictObject({
  of: z.string(),
  carries: z.int().nonnegative().default(0),
  obvious: z.boolean().default(false),
});

/** `of` is a template for a noun phrase. It `carries` so many rooms, and if it is `obvious`, LOOK tells of it. */
export const Sound = component("sound", Given);
export const Smell = component("smell", Given);
export const Glow = component("glow", Given);
/** Someone heard a noise that `makeNoise` made. */
export const Heard = fact("noiseHeard", z.object({ listener: z.string(), source: z.string() }), { keep: 100 });

const COMPONENTS = { sight: Glow, sound: Sound, smell: Smell };
const SENSES = ["sight", "sound", "smell"] as const;

const says = responses("sense", {
  sight: "{The actor} [see] {what}{if from} {from}{/if}.",
  sound: "{The actor} [hear] {what}{if from} {from}{/if}.",
  smell: "{The actor} [smell] {what}{if from} {from}{/if}.",
  fromThing: "from {the thing}",
  fromDirection: "from the {direction}",
  through: "through {the thing}",
  nearby: "somewhere close by",
});

/** Where it seems to come from, naming nothing that the perceiver cannot see. */
function whence(perceiver: Entity, source: Entity, path: Path | undefined): Speech | undefined {
  if (path?.direction)
    return directions().get(path.direction)?.from ?? says.fromDirection({ direction: path.direction });
  if (path)
    return path.through && sees(perceiver, path.through)
      ? says.through({ thing: path.through })
      : says.fromThing({ thing: path.to });
  if (source.has(Room)) return undefined;
  for (let thing: Entity | undefined = source; thing && !thing.has(Room); thing = holderOf(thing))
    if (sees(perceiver, thing)) return says.fromThing({ thing });
  return says.nearby();
}

/** What someone makes of an emission, if it reaches them. The light of what is in plain view needs no telling. */
function perceived(actor: Entity, sense: Sense, { source, what, carries }: Emission): Message | undefined {
  const arrival = arrivalOf(sense, source, carries, actor);
  if (!arrival || (sense === "sight" && (!arrival.path || sees(actor, source)))) return undefined;
  return says[sense]({ actor, what, from: whence(actor, source, arrival.path) });
}

function emissionsOf(sense: Sense): Emission[] {
  const lists = stack("emissions", sense);
  return lists.every((some) => some?.length === 0) ? [] : lists.flat();
}

/** A sentence for each, with no repeats. */
function noticed(actor: Entity, senses: readonly Sense[], matters: (emission: Emission) => boolean): string {
  const messages: Message[] = [];
  for (const sense of senses) {
    for (const emission of emissionsOf(sense)) {
      const message = matters(emission) && perceived(actor, sense, emission);
      if (message) messages.push(message);
    }
  }
  if (messages.length === 0) return "";
  return [...new Set(messages.map((message) => textFor(actor, message)))].join(" ");
}

function attend(actor: Entity, sense: Sense, thing?: Entity): Verdict | undefined {
  const isThere = ({ source }: Emission): boolean =>
    !thing ||
    source === thing ||
    encloses(thing, source) ||
    arrivalOf(sense, source, Infinity, actor)?.path?.through === thing;
  const words = noticed(actor, [sense], isThere);
  if (words === "") return pass;
  tell(actor, words);
  return undefined;
}

/** Whether a thing's sound, smell or glow reaches someone now. */
export function perceives(actor: Entity, sense: Sense, source: Entity): boolean {
  return emissionsOf(sense).some((one) => one.source === source && arrivalOf(sense, source, one.carries, actor));
}

/** A sound that happens once. Players in earshot read of it, and `Heard` is recorded for everyone there. */
export function makeNoise(source: Entity, what: Speech, carries = 1): void {
  for (const listener of world.query(Person)) {
    const message = listener !== source && perceived(listener, "sound", { source, what, carries, obvious: true });
    if (!message) continue;
    if (listener.has(Observer)) tell(listener, message);
    tx.record(Heard({ listener: listener.id, source: source.id }));
  }
}

const ATTENDING = /^(listen(?: to| for)?|hear|smell|sniff|x|examine) (.+)$/i;

/** A sound or a smell is no thing, but a player who has just been told of one will name it. */
function verbForWords(actor: Entity, line: string): string | Verdict {
  const [, typed = "", rest = ""] = ATTENDING.exec(line) ?? [];
  const wanted = wordsIn(rest).filter((word) => !/^(the|an?|that)$/.test(word));
  const isTold = (sense: Sense): boolean =>
    emissionsOf(sense).some(({ source, what, carries }) => {
      if (!arrivalOf(sense, source, carries, actor)) return false;
      const told = [...wordsIn(textFor(actor, what)), sense];
      return wanted.length > 0 && wanted.every((word) => told.includes(word));
    });
  const isDirection = directions().has(wanted.join(" "));
  const [isListening, isSmelling] = [/^(listen|hear)/i.test(typed), /^s/i.test(typed)];
  if (!isSmelling && (isTold("sound") || (isListening && isDirection))) return "listen";
  return !isListening && (isTold("smell") || (isSmelling && isDirection)) ? "smell" : pass;
}

const obviousTo = (actor: Entity, only?: Entity): string =>
  noticed(actor, SENSES, ({ obvious, source }) => obvious && (only === undefined || source === only));

@ruleset({
  name: "senses",
  requires: [Views, Physics],
  components: [Sound, Smell, Glow, Soundproof],
  facts: [Heard],
  idsIn: { sound: "none", smell: "none", glow: "none", noiseHeard: "values" },
  responses: [says],
  // Its `reread` gives only LISTEN or SMELL, which a search tries anyway.
  solving: {},
})
export class Senses {
  /** Whether a thing's `Sound`, `Smell` or `Glow` has stopped for now. */
  isDormant = hook("thing: entity, sense: string -> boolean");

  @given({ thing: a(Device, non(On)), sense: ["sound", "sight"] }) "isDormant: a device that is off" = true;

  @given({ sense: [...SENSES], when: exists(Glow, Sound, Smell) }) "emissions: as declared"(sense: Sense): Emission[] {
    const active = world.query(COMPONENTS[sense]).filter((source) => !call("isDormant", source, sense));
    return active.map((source) => {
      const { of, carries, obvious } = source.get(COMPONENTS[sense]);
      return { source, what: text(of, { thing: source }), carries, obvious };
    });
  }

  @given({}) "listen: to all that can be heard" = (actor: Entity, thing?: Entity) => attend(actor, "sound", thing);
  @given({}) "smell: all that can be smelt" = (actor: Entity, thing?: Entity) => attend(actor, "smell", thing);

  @given({ line: (line) => ATTENDING.test(line) }) "reread: a sound or a smell by name" = verbForWords;

  @given({}) @priority(5) "lookStep: what is obvious to the senses" =
    (actor: Entity): Message =>
    () =>
      obviousTo(actor);

  @given({ actor: inTheDark }) "describeRoom: and what is obvious even in the dark"(actor: Entity): void {
    next();
    const words = obviousTo(actor);
    if (words !== "") tell(actor, words);
  }

  @on(CaughtFire)
  "a fire that starts out of sight is noticed"({ data }: Fact<{ thing: string }>): void {
    const source = world.entity(data.thing);
    for (const observer of source ? world.query(Observer) : []) {
      const words = sees(observer, source as Entity) ? "" : obviousTo(observer, source);
      if (words !== "") tell(observer, words);
    }
  }

  @given({ verb: ["listen", "smell"], when: (_actor, _verb, nouns) => nouns.length === 0 })
  "appeal: listening and sniffing" = 2;

  @given({}) @priority(-100) "build: sounds and smells are well written"(): void {
    for (const one of Object.values(COMPONENTS))
      for (const source of world.query(one)) checkTemplate(source.get(one).of);
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/senses": Senses | Views;
  }
}
