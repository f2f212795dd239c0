// The words in which an author writes what a character says.
import {
  type ComponentType,
  declared,
  declaredThrough,
  defineOptions,
  type Entity,
  type Guard,
  LoadError,
  type Reference,
} from "rulewright";
import type { Declaration } from "rulewright/lib/standard";
import * as z from "zod";
import { checkOptions } from "./option-shapes.ts";
import { isSubject, isThing, type Knowable } from "./subjects.ts";

type OneOrMore<Item> = Item | readonly Item[];
export const listOf = <Item>(items: OneOrMore<Item> | undefined): readonly Item[] =>
  items === undefined ? [] : Array.isArray(items) ? items : [items as Item];

/** A string is phrases parted by commas, as in "weather, old/great storm". */
export type About = Knowable | string;

/** A template, or a list with one for each time and the last for ever after. Several speakers can each have their own, by id. */
export type Lines = OneOrMore<string> | Readonly<Record<string, OneOrMore<string>>>;

export const WAYS = ["ask", "tell", "show", "give", "askFor", "say", "yes", "no"] as const;
/** A way of putting something to a character. */
export type Way = (typeof WAYS)[number];

/** What a reply answers. "prompt" is what a node begins with. */
export type Occasion = Way | "about" | "otherwise" | "talk" | "hello" | "bye" | "leave" | "bored" | "prompt";

interface Effects {
  /** A guard that the speaker must meet, or a test. */
  readonly when?:
    | ((speaker: Entity, actor: Entity) => unknown)
    | Exclude<Guard, (...args: never[]) => unknown>
    | ComponentType;
  /** What the one who is talking to them must know of. */
  readonly needs?: OneOrMore<Knowable>;
  /** What both know of afterwards. */
  readonly reveals?: OneOrMore<Knowable>;
  /** It is not used again once all its lines have been said. */
  readonly once?: boolean;
  /** Runs after the line is said. It may return a verdict, as a rule does. */
  readonly effect?: (speaker: Entity, actor: Entity) => unknown;
  /** The id of a node of the same speaker's, which comes next. */
  readonly opens?: string;
  /** The conversation is over afterwards. */
  readonly ends?: boolean;
}

export interface ReplyOptions extends Effects {
  /** Whether TOPICS, menus and the player's list of actions offer it. */
  readonly listed?: boolean;
  /** A template for its entry in a menu. */
  readonly label?: string;
  /** In a node: the node stays open afterwards. */
  readonly stays?: boolean;
  /** Its name in saves and in `why`, in place of one made from what it answers. */
  readonly id?: string;
}

interface SpecialOptions {
  /** The speaker does not keep the gift. */
  readonly declines?: boolean;
  /** What the speaker hands over. The reply applies only while they have it. */
  readonly gives?: Declaration;
  /** The ways of talking that a default is for. With none, it is for all. */
  readonly to?: OneOrMore<Way>;
  /** The turns of silence after which the speaker loses interest. */
  readonly turns?: number;
}

export interface Reply extends ReplyOptions, SpecialOptions {
  readonly occasion: Occasion;
  readonly about: readonly (About | Guard)[];
  readonly lines: Lines;
}

export interface NodeOptions extends Effects {
  /** A template that refuses any other subject, and BYE. Without it, they close the node. */
  readonly insist?: string;
  /** A template for each turn that is spent on something else. */
  readonly remind?: string;
  /** A template that refuses to let the player leave. */
  readonly detain?: string;
}

export interface DialogueNode extends Pick<NodeOptions, "insist" | "remind" | "detain"> {
  readonly id: string;
  readonly prompt: Reply;
  readonly replies: readonly Reply[];
}

export interface SpeakerOptions {
  /** What can be said is shown as a numbered menu. */
  readonly menu?: boolean;
  /** False offers only the replies that ask to be, and those of nodes. */
  readonly listed?: boolean;
}

export interface Speaker extends SpeakerOptions {
  readonly who: readonly Reference[];
  readonly parts: readonly (Reply | DialogueNode)[];
}

declare module "rulewright" {
  interface RulesetOptions {
    readonly dialogue?: readonly Speaker[];
  }
}

const isMadeAsSpeaker = (one: unknown): boolean => Array.isArray((one as Speaker | undefined)?.parts);
defineOptions(() => ({ dialogue: z.array(z.custom(isMadeAsSpeaker, "must be made with speaker(...)")) }), "dialogue");

const EFFECTS = ["when", "needs", "reveals", "once", "effect", "opens", "ends"];
const OPTIONS = [...EFFECTS, "listed", "label", "stays", "id", "gives"];

const SPECIAL_OPTIONS: Partial<Record<Occasion, string[]>> = {
  give: ["declines"],
  otherwise: ["to"],
  bored: ["turns"],
};

type Options<More extends keyof SpecialOptions = never> = ReplyOptions & Pick<SpecialOptions, "gives" | More>;

function replyFor(occasion: Occasion, about: OneOrMore<About | Guard>, lines: Lines, options = {}): Reply {
  const special = SPECIAL_OPTIONS[occasion] ?? [];
  if (isSubject(lines) || isThing(lines))
    throw new LoadError(`A reply.${occasion} has "${lines.id}" in the place of its lines.`);
  checkOptions(`A reply.${occasion}`, options, [...OPTIONS, ...special]);
  return { ...options, occasion, about: listOf(about), lines };
}

/** So that the tools give the author's line for a reply, and not this file's. */
function declaring<Args extends unknown[]>(make: (...args: Args) => Reply): (...args: Args) => Reply {
  const declare = (...args: Args): Reply => declaredThrough(declare, make(...args));
  return declare;
}

const withSubject = <Of extends About | Guard = About, More extends keyof SpecialOptions = never>(occasion: Occasion) =>
  declaring((about: OneOrMore<Of>, lines: Lines, options?: Options<More>) => replyFor(occasion, about, lines, options));

const plain = <More extends keyof SpecialOptions = never>(occasion: Occasion) =>
  declaring((lines: Lines, options?: Options<More>) => replyFor(occasion, [], lines, options));

/** Each makes a reply to one thing that the player may do. Of those that fit, the first written is used. */
export const reply = {
  ask: withSubject("ask"),
  tell: withSubject("tell"),
  /** A kind or a component stands for all its things. */
  show: withSubject<About | Guard>("show"),
  give: withSubject<About | Guard, "declines">("give"),
  askFor: withSubject("askFor"),
  say: withSubject("say"),
  /** To ASK, TELL, SAY and SHOW alike, and to a gift that is not wanted. */
  about: withSubject("about"),
  yes: plain("yes"),
  no: plain("no"),
  talk: plain("talk"),
  hello: plain("hello"),
  bye: plain("bye"),
  /** To the player's walking off without a goodbye. */
  leave: plain("leave"),
  /** To so many turns of silence. It ends the conversation. */
  bored: declaring((turns: number, lines: Lines, options?: Options) =>
    replyFor("bored", [], lines, { ...options, turns }),
  ),
  /** To whatever nothing else fits. */
  otherwise: plain<"to">("otherwise"),
};

const isMade = (part: unknown, key: "occasion" | "prompt"): boolean => typeof part === "object" && key in Object(part);

/** Something that a speaker says of their own accord. If it has replies, they then wait for one of those. */
export function node(
  id: string,
  lines: Lines,
  replies: readonly Reply[] = [],
  options: NodeOptions = {},
): DialogueNode {
  if (
    listOf(lines).some((line) => isMade(line, "occasion")) ||
    !Array.isArray(replies) ||
    !replies.every((one) => isMade(one, "occasion"))
  )
    throw new LoadError(
      `The node "${id}" needs its lines and then a list of replies: node(id, "Well?", [reply.yes("Good.")]).`,
    );
  checkOptions(`The node "${id}"`, options, [...EFFECTS, "insist", "remind", "detain"]);
  const { insist, remind, detain, ...effects } = options;
  return { id, prompt: declaredThrough(node, replyFor("prompt", [], lines, effects)), replies, insist, remind, detain };
}

/** What one character says, or several. List it in a module's `dialogue`. */
export function speaker(
  who: OneOrMore<Reference>,
  parts: readonly OneOrMore<Reply | DialogueNode>[],
  options: SpeakerOptions = {},
): Speaker {
  if (!Array.isArray(parts) || !parts.flat().every((one) => isMade(one, "occasion") || isMade(one, "prompt")))
    throw new LoadError(
      'A speaker needs who it is and then a list of replies and nodes: speaker(bob, [reply.talk("Hm.")]).',
    );
  checkOptions("A speaker", options, ["menu", "listed"]);
  return declared({ ...options, who: listOf(who), parts: parts.flat() });
}
