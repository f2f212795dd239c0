// Turns each part of a character's declaration into a rule, which can be traced, replaced and removed like any other.
import {
  a,
  declared,
  type Entity,
  entityFor,
  type Guard,
  idOf,
  is,
  type ModuleDefinition,
  pass,
  type Reference,
  type RuleDefinition,
  rule,
  you,
} from "rulewright/lib/standard";
import { Appointment } from "./components.ts";
import {
  type CharacterDeclaration,
  type CharacterOptions,
  type Conduct,
  hasRoutine,
  type State,
  stepsOf,
  stepsOfTask,
} from "./declare.ts";
import { leaderOf } from "./following.ts";
import { currentState, show } from "./states.ts";
import { isDue, isOver, isSpeech, workOn } from "./tasks.ts";
import { TIMETABLE } from "./timetables.ts";
import { isAt, walkToward, wander } from "./walking.ts";

/** Below the agenda, which is at 0, and below errands and following. */
const ROUTINE = { priority: -30 };

/** A character in any state, or in one. */
interface Subject {
  readonly id: string;
  readonly state: State | undefined;
  readonly conduct: Conduct;
  readonly guard: Guard;
}

export const taskName = (state: State | undefined, name: string): string => (state ? `${state.name}/${name}` : name);

type Phase = "beforehand" | "instead" | "given" | "after";

/** The names and guards are put together here, so only the loader can check them. */
function ruleFor({ id, state, conduct }: Subject, phase: Phase = "given") {
  return (name: string, label: string, guards: object, body: unknown, options?: object): RuleDefinition => {
    const whole = `${name}: ${id}${state ? ` when ${state.name}` : ""}${label && `, ${label}`}`;
    return declared(rule[phase as "after"](whole, guards as never, body as never, options), conduct);
  };
}

function replies(subject: Subject): RuleDefinition[] {
  return (["beforehand", "instead", "after"] as const).flatMap((phase) =>
    Object.entries(subject.conduct[phase] ?? {}).map(([key, body]) => {
      const verbs = key.replace(/ *\(other\)$/, "");
      const noun = verbs === key ? "thing" : "other";
      const label = noun === "other" ? `${phase}, as the other` : phase;
      return ruleFor(subject, phase)(verbs, label, { actor: you, [noun]: subject.guard }, body);
    }),
  );
}

function manner(subject: Subject): RuleDefinition[] {
  const { id, state, conduct, guard } = subject;
  const { aka, obeys, accepts, idle } = conduct;
  const given = ruleFor(subject);
  const isTheActor = ({ actor }: { actor?: Entity }): boolean => actor?.id === id && (state?.(actor) ?? true);
  const response = (name: string, template: string | undefined): RuleDefinition[] =>
    template === undefined ? [] : [given("response", name, { id: name, slots: isTheActor }, () => template)];
  const isAmong = (thing: Entity, things: readonly Reference[]): boolean =>
    things.some((one) => idOf(one) === thing.declaredId);
  const obeysVerb = (verb: string): boolean => (typeof obeys === "object" ? obeys.includes(verb) : obeys === true);
  const takesOrder = (_actor: Entity, _speaker: Entity, verb: string): boolean => obeysVerb(verb);
  const takesGift = (_: Entity, gift: Entity): boolean =>
    typeof accepts === "object" ? isAmong(gift, accepts) : accepts === true;
  return [
    ...(["paragraph", "description", "details"] as const).flatMap((hook) =>
      conduct[hook] === undefined ? [] : given(hook, "", { thing: guard }, conduct[hook]),
    ),
    ...response("go.arrives", conduct.arrives),
    ...response("go.leaves", conduct.leaves),
    ...response("action.unwilling", conduct.unwilling),
    ...(aka ? [given("synonyms", "", { thing: guard }, () => aka)] : []),
    ...(obeys === undefined ? [] : [given("obeys", "", { actor: guard }, takesOrder)]),
    // For a character GO TO is no shortcut. A rule that names the verb has the solver try it.
    ...(obeysVerb("goTo") ? [given("obeys", "an errand", { actor: guard, verb: "goTo" }, () => true)] : []),
    ...(accepts === undefined ? [] : [given("accepts", "", { recipient: guard }, takesGift)]),
    ...(idle === undefined ? [] : [given("idle", "", { actor: guard }, (actor: Entity) => show(actor, idle))]),
  ];
}

function agenda(subject: Subject): RuleDefinition[] {
  // The rule that is declared last is tried first.
  return Object.entries(subject.conduct.agenda ?? {})
    .reverse()
    .map(([label, task]) => {
      const [name, steps] = [taskName(subject.state, label), stepsOfTask(task)];
      const isRemark = steps.length === 1 && isSpeech(task) && !task.goTo && !task.does;
      return ruleFor(subject)(
        task.isQuick ? "doQuickly" : isRemark ? "behave, remark" : "behave",
        label,
        { actor: subject.guard, when: (actor: Entity) => isDue(actor, name, task) },
        (actor: Entity) => workOn(actor, name, steps, task.repeats),
      );
    });
}

const keepTo = (actor: Entity, place: Reference | undefined): unknown =>
  place === undefined || isAt(actor, entityFor(place)) || !walkToward(actor, entityFor(place)) ? pass : undefined;

/** Only one routine may apply at a time, or two would pull the character to and fro. */
const isFree = (actor: Entity): boolean => leaderOf(actor) === undefined;
const isFreeOfState = (actor: Entity): boolean => isFree(actor) && !hasRoutine(currentState(actor)?.options);
const isFreeOfTimetable = (actor: Entity): boolean => !actor.maybe(Appointment)?.time && isFreeOfState(actor);

function routine(subject: Subject): RuleDefinition[] {
  const { home, patrol, wanders } = subject.conduct;
  const guards = { actor: subject.guard, when: subject.state ? isFree : isFreeOfTimetable };
  const behave = (label: string, body: (actor: Entity) => unknown): RuleDefinition[] => [
    ruleFor(subject)("behave", label, guards, body, ROUTINE),
  ];
  if (home) return behave("home", (actor) => keepTo(actor, home));
  if (wanders) return behave("wanders", (actor) => (wander(actor, wanders) ? undefined : pass));
  const steps = stepsOf(patrol ?? []);
  return patrol ? behave("patrol", (actor) => workOn(actor, taskName(subject.state, "patrol"), steps, true)) : [];
}

function timetable(subject: Subject, { timetable = {} }: CharacterOptions): RuleDefinition[] {
  return Object.entries(timetable).map(([time, stops]) => {
    const steps = stepsOf(stops);
    const place = steps.findLast(({ goTo }) => goTo)?.goTo;
    const when = (actor: Entity): boolean => actor.maybe(Appointment)?.time === time && isFreeOfState(actor);
    const body = (actor: Entity): unknown =>
      isOver(actor, TIMETABLE) ? keepTo(actor, place) : workOn(actor, TIMETABLE, steps);
    return ruleFor(subject)("behave", `at ${time}`, { actor: subject.guard, when }, body, ROUTINE);
  });
}

function rulesOf({ who, options }: CharacterDeclaration): RuleDefinition[] {
  const id = idOf(who);
  const guard = typeof who === "string" ? is(who) : who;
  const own: Subject = { id, state: undefined, conduct: options, guard };
  const states = (options.states ?? []).map((state) => ({ id, state, conduct: state.options, guard: a(guard, state) }));
  return [
    ...timetable(own, options),
    ...[own, ...states].flatMap((one) => [...manner(one), ...replies(one), ...routine(one), ...agenda(one)]),
  ];
}

/** These come first, so that the module's own rules outrank them. */
export function withCharacterRules(definition: ModuleDefinition): ModuleDefinition {
  const { characters, components = [], rules = [] } = definition;
  if (characters === undefined) return definition;
  const tags = characters.flatMap(({ options }) => options.states ?? []).map(({ tag }) => tag);
  return {
    ...definition,
    components: [...new Set([...components, ...tags])],
    rules: [...characters.flatMap(rulesOf), ...rules],
  };
}
