// Finds the mistakes in characters' declarations as the game loads.
import {
  type Concern,
  call,
  casesOf,
  checkName,
  derived,
  didYouMean,
  type Entity,
  Exits,
  firstRule,
  idOf,
  isHandle,
  LoadError,
  Observer,
  Person,
  proofreadTemplate,
  type Reference,
  Room,
  roomOf,
  type SourceReader,
  timeOfDay,
  waysFrom,
  world,
} from "rulewright/lib/standard";
import {
  type CharacterOptions,
  declaredCharacters,
  nameOfState,
  ROUTINES,
  type StateOptions,
  type Step,
  stepsOf,
  stepsOfTask,
} from "./declare.ts";
import { hasDialogue } from "./tasks.ts";

const written = derived((modules) => ({
  characters: modules.flatMap(({ definition }) => definition.characters ?? []),
  cutOff: modules.flatMap(({ definition }) => definition.intended?.["unreachable-room"] ?? []),
}));

const TRIP_SLOTS = ["direction", "from", "door", "vehicle", "pushing", "how"];

/** Locks and checks are taken to be passable, and so is an exit that a `way` rule bars for now. */
function reachableFrom(start: Entity): Set<Entity> {
  const reached = new Set([start]);
  for (const room of reached) {
    const exits = Object.values(room.maybe(Exits) ?? {}).flatMap(({ to }) => world.entity(to ?? "") ?? []);
    for (const next of [...exits, ...waysFrom(room).map(({ to }) => to)]) reached.add(next);
  }
  return reached;
}

class Proofreader {
  constructor(
    private readonly id: string,
    private readonly options: CharacterOptions,
    private readonly hasRoute: (from: Entity, to: Entity) => boolean,
  ) {}

  read(): void {
    const { states = [], starts, timetable = {} } = this.options;
    const about = `The character "${this.id}"`;
    this.checkExists(this.id, about);
    if (!world.exactly(this.id)?.has(Person))
      this.fail(about, "is no person. Declare them with man, woman or the like.");
    const twin = states.find(({ name }, at) => states.findIndex((one) => one.name === name) !== at);
    if (twin) this.fail(about, `has two states called "${twin.name}".`);
    if (starts !== undefined) this.checkState(nameOfState(starts), about);
    this.checkConduct(this.options, about);
    for (const { name, options } of states) this.checkConduct(options, `The state "${name}" of "${this.id}"`);
    const times = Object.keys(timetable).map((time) => this.minutesOf(time));
    const twice = Object.keys(timetable).find((_, at) => times.indexOf(times[at] as number) !== at);
    if (twice) this.fail(`The timetable of "${this.id}"`, `has two entries for ${twice}.`);
    for (const [time, stops] of Object.entries(timetable))
      this.checkSteps(stepsOf(stops), `The timetable of "${this.id}", at ${time},`);
  }

  private fail(about: string, problem: string): never {
    throw new LoadError(`${about} ${problem}`, this.options);
  }

  private minutesOf(time: string): number {
    try {
      return timeOfDay(time);
    } catch (error) {
      return this.fail(`The timetable of "${this.id}"`, `has a faulty entry. ${(error as Error).message}`);
    }
  }

  private checkExists(reference: Reference, about: string): void {
    const id = idOf(reference);
    if (world.exactly(id)) return;
    const near = didYouMean(id, world.query("entity").map(String));
    this.fail(about, `names "${id}", which is in no module's world.${near}`);
  }

  private checkState(name: string, about: string): void {
    const known = this.options.states?.map(nameOfState) ?? [];
    if (!known.includes(name))
      this.fail(about, `names "${name}", which is not among the states of "${this.id}".${didYouMean(name, known)}`);
  }

  private checkTemplates(about: string, slots: string[], ...templates: (string | undefined)[]): void {
    for (const one of templates) if (one) proofreadTemplate(one, { about, declaration: this.options, slots });
  }

  private checkConduct(conduct: StateOptions, about: string): void {
    const { follows, home, patrol, wanders = [], obeys, accepts, agenda = {} } = conduct;
    const routines = ROUTINES.filter((option) => conduct[option] !== undefined);
    if (routines.length > 1) this.fail(about, `has both ${routines.join(" and ")}. Give each a state of its own.`);
    for (const one of [follows ?? [], wanders, typeof accepts === "object" ? accepts : []].flat())
      this.checkExists(one, about);
    for (const verb of typeof obeys === "object" ? obeys : [])
      checkName("verb", verb, { about, declaration: this.options });
    this.checkTemplates(about, ["thing"], conduct.idle, conduct.begins, conduct.ends);
    this.checkTemplates(about, TRIP_SLOTS, conduct.arrives, conduct.leaves);
    this.checkTemplates(about, ["speaker"], conduct.unwilling);
    if (home) this.checkSteps(stepsOf(home), about);
    if (patrol) this.checkSteps(stepsOf(patrol), `${about}, in its patrol,`);
    for (const [name, task] of Object.entries(agenda))
      this.checkSteps(stepsOfTask(task), `${about}, in the task "${name}",`);
  }

  private checkSteps(steps: readonly Step[], about: string): void {
    if (steps.length === 0) this.fail(about, "has nothing to do.");
    let from = roomOf(world.exactly(this.id) as Entity);
    for (const { goTo, does, says, seen, becomes, bringsUp } of steps) {
      this.checkTemplates(about, ["thing"], says, seen);
      if (becomes !== undefined) this.checkState(nameOfState(becomes), about);
      if (does) this.checkAction(does, about);
      if (bringsUp !== undefined) this.checkSubject(bringsUp, about);
      if (goTo === undefined) continue;
      this.checkExists(goTo, about);
      const to = world.exactly(idOf(goTo));
      if (!to?.has(Room)) continue;
      if (from && !this.hasRoute(from, to) && !written().cutOff.includes(to.id)) {
        const remedy = `If a rule will make one, say so: intended: { "unreachable-room": ["${to}"] }`;
        this.fail(about, `goes to "${to}", but no way leads there from "${from}". ${remedy}`);
      }
      from = to;
    }
  }

  private checkSubject(id: string, about: string): void {
    if (!hasDialogue().isLoaded)
      this.fail(about, "brings up a subject, which needs the conversation library. Require it, or write says.");
    const known = call("mayBringUp", world.exactly(this.id) as Entity) ?? [];
    if (!known.includes(id))
      this.fail(
        about,
        `brings up "${id}", but has no such node, and no reply to being asked about it.${didYouMean(id, known)}`,
      );
  }

  private checkAction([verb, ...nouns]: NonNullable<Step["does"]>, about: string): void {
    checkName("verb", verb, { about, declaration: this.options });
    for (const noun of nouns) if (isHandle(noun)) this.checkExists(noun, about);
    const counts = [0, 1, 2, 3].filter((count) => casesOf(verb, count + 1).length > 0);
    if (counts.length > 0 && !counts.includes(nouns.length))
      this.fail(about, `gives "${verb}" the wrong number of nouns: it takes ${counts.join(" or ")}.`);
    if (verb === "go" && typeof nouns[0] === "string")
      checkName("direction", nouns[0], { about, declaration: this.options });
    this.checkForIds(verb, nouns, about);
  }

  /** Text may happen to be like an id, so it is a mistake only if the verb has no rule for it, and has one for the thing. */
  private checkForIds(verb: string, written: readonly unknown[], about: string): void {
    const nouns = written.map((noun) => (isHandle(noun) ? noun() : noun));
    const actor = world.exactly(this.id);
    const near = (noun: unknown): string =>
      typeof noun === "string" ? didYouMean(noun, world.query("entity").map(String)) : "";
    const hasRule = (all: unknown[]): boolean => firstRule(verb, actor, ...all) !== undefined;
    if (hasRule(nouns)) return;
    // The actor stands in for the thing whose id is misspelt.
    const things = nouns.map((noun) => (near(noun) ? (world.exactly(noun as string) ?? actor) : noun));
    const id = nouns.find((noun, at) => noun !== things[at]);
    if (id !== undefined && hasRule(things))
      this.fail(about, `gives "${verb}" the id "${id}". Write the thing's handle in its place.`);
  }
}

export function proofreadCharacters(): void {
  const reached = new Map<Entity, Set<Entity>>();
  const hasRoute = (from: Entity, to: Entity): boolean => {
    if (!reached.has(from)) reached.set(from, reachableFrom(from));
    return reached.get(from)?.has(to) === true;
  };
  const seen = new Set<string>();
  for (const { who, options } of written().characters) {
    const id = idOf(who);
    if (seen.has(id)) throw new LoadError(`The character "${id}" is declared twice.`, options);
    seen.add(id);
    new Proofreader(id, options, hasRoute).read();
  }
}

const needsTurns = ({ agenda = {}, home, patrol, wanders, idle }: StateOptions): boolean =>
  Boolean(home ?? patrol ?? wanders ?? idle) || Object.values(agenda).some(({ isQuick }) => !isQuick);

/** The player takes no turn of their own accord. It is no load error, since a rule may make someone else the player. */
export function playersWithRoutines(source: SourceReader): Concern[] {
  if (world.query(Person).some(({ id }) => source.mayPass("becomePlayer", id))) return [];
  return [...declaredCharacters()]
    .filter(([id]) => world.exactly(id)?.has(Observer))
    .filter(([, one]) => one.timetable || needsTurns(one) || one.states?.some(({ options }) => needsTurns(options)))
    .map(([id, declaration]) => ({
      kind: "idle-component",
      subject: id,
      declaration,
      message: `The character "${id}" is the player, who keeps to no agenda, routine or timetable.`,
      remedy: "Give these to another person, or make someone else the player with becomePlayer.",
    }));
}
