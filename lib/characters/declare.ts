// The words in which an author declares a character.
import {
  type Component,
  component,
  declared,
  derived,
  type Entity,
  idOf,
  type Reference,
  type StandsForGuard,
  type ThingOptions,
  world,
} from "rulewright/lib/standard";

/** It is given the character, so a guard such as `within(kitchen)` will serve. */
type Condition = (actor: Entity) => unknown;

/** One thing to do. Its parts are done in this order, and all are optional. */
export interface Step {
  /** A room, or a thing or person to go and find. They go one room a turn. */
  readonly goTo?: Reference;
  /** The rest waits until this holds. */
  readonly waitsFor?: Condition;
  /** A verb and its nouns, which are handles or plain values. It is tried each turn until it succeeds. */
  readonly does?: readonly [verb: string, ...nouns: unknown[]];
  /** A template. The step waits until a player can see them. */
  readonly says?: string;
  /** The id of a node or a subject to raise with a player, through the conversation library. */
  readonly bringsUp?: string;
  /** A template for any player who happens to see them. */
  readonly seen?: string;
  readonly becomes?: State | string;
  readonly effect?: (actor: Entity) => void;
  /** The turns to stay afterwards. */
  readonly waits?: number;
}

/** A place is short for a step that goes there. */
type Stop = Reference | Step;

/** An item of an agenda: a step, followed by any `steps`. */
export interface Task extends Step {
  /** It begins once this holds. */
  readonly when?: Condition;
  /** It is given up once this holds. */
  readonly until?: Condition;
  readonly repeats?: boolean;
  /** It does not use up their turn, and is done even while they are delayed. */
  readonly isQuick?: boolean;
  readonly steps?: readonly Stop[];
}

/** How a character looks, answers and spends their time. A state's takes the place of the character's own. */
export interface Conduct extends Pick<ThingOptions, "beforehand" | "instead" | "after"> {
  /** Templates, in which `thing` is the character: their paragraph in a room, EXAMINE, and a line to add to that. */
  readonly paragraph?: string;
  readonly description?: string;
  readonly details?: string;
  readonly aka?: readonly string[];
  /** Templates, in which `actor` is the character. They have the slots of the responses `go.arrives` and `go.leaves`. */
  readonly arrives?: string;
  readonly leaves?: string;
  /** A template for a turn in which they have nothing to do. */
  readonly idle?: string;
  /** The verbs that they will take as orders, or whether they will take any. */
  readonly obeys?: readonly string[] | boolean;
  /** A template for an order that they will not take. */
  readonly unwilling?: string;
  readonly accepts?: readonly Reference[] | boolean;
  /** Being spoken to does not hold them up. */
  readonly isHurried?: boolean;
  /** By name, in order of importance. */
  readonly agenda?: Readonly<Record<string, Task>>;
  /** With nothing on the agenda, they do one of these five. */
  readonly follows?: Reference;
  readonly home?: Reference;
  readonly patrol?: readonly Stop[];
  /** Rooms and regions. */
  readonly wanders?: readonly Reference[];
  readonly stays?: true;
}

export interface StateOptions extends Conduct {
  /** Templates, for those who see the character enter the state or leave it. */
  readonly begins?: string;
  readonly ends?: string;
}

/** As a guard, it holds of anyone who is in a state of this name. */
export interface State extends StandsForGuard {
  (actor: Entity): boolean;
  readonly name: string;
  readonly tag: Component<Record<string, never>>;
  readonly options: StateOptions;
}

export interface CharacterOptions extends Conduct {
  readonly states?: readonly State[];
  /** Without this they start in no state. */
  readonly starts?: State | string;
  /** By time of day, where to set off for or what to do. */
  readonly timetable?: Readonly<Record<string, Stop | readonly Stop[]>>;
  /** The timetable comes round again every day. */
  readonly daily?: boolean;
}

export interface CharacterDeclaration {
  readonly who: Reference;
  readonly options: CharacterOptions;
}

declare module "rulewright" {
  interface RulesetOptions {
    readonly characters?: readonly CharacterDeclaration[];
  }
}

/** States of one name share a component, so that several characters can each be nervous in their own way. */
const tags = new Map<string, State["tag"]>();

export function state(name: string, options: StateOptions = {}): State {
  const tag = tags.get(name) ?? component(name);
  tags.set(name, tag);
  const isIn = Object.defineProperty((actor: Entity) => actor.has(tag), "name", { value: name });
  return Object.assign(isIn, { asGuard: tag, tag, options: declared({ ...options }) });
}

export function character(who: Reference, options: CharacterOptions): CharacterDeclaration {
  return { who, options: declared({ ...options }) };
}

export const nameOfState = (one: State | string): string => (typeof one === "string" ? one : one.name);

export const declaredCharacters: () => ReadonlyMap<string, CharacterOptions> = derived(
  (modules) =>
    new Map(
      modules.flatMap(({ definition }) => definition.characters ?? []).map((one) => [idOf(one.who), one.options]),
    ),
);

export const ROUTINES = ["follows", "home", "patrol", "wanders", "stays"] as const;

export const hasRoutine = (conduct: Conduct | undefined): boolean =>
  conduct !== undefined && ROUTINES.some((option) => conduct[option] !== undefined);

const isPlace = (stop: Stop): stop is Reference => typeof stop !== "object";

/** Each turn of waiting becomes an empty step, so that a number says how far they have got. */
export function stepsOf(stops: Stop | readonly Stop[]): Step[] {
  return [stops].flat().flatMap((stop) => {
    const step = isPlace(stop) ? { goTo: stop } : stop;
    return [step, ...Array.from({ length: step.waits ?? 0 }, () => ({}))];
  });
}

export function stepsOfTask({ when, until, repeats, isQuick, steps = [], ...first }: Task): Step[] {
  return stepsOf(Object.keys(first).length > 0 ? [first, ...steps] : steps);
}

export function declaredCast(): Entity[] {
  const cast: Entity[] = [];
  for (const id of declaredCharacters().keys()) {
    const character = world.exactly(id);
    if (character) cast.push(character);
  }
  return cast;
}
