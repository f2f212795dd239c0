// What the runtime asks of a game's rules. It knows no room or verb, so libraries answer.
import { hook, stackedHook } from "../rules/hooks.ts";
import type { Message } from "../rules/speech.ts";
import type { Narration } from "../text/names.ts";
import type { Slots } from "../text/slot-values.ts";
import type { ActionFailure, ActionResult, OrderFailure } from "./actions.ts";
import type { Concern, Inspected, SourceReader } from "./doctor-hooks.ts";
import type { Appearance, Status } from "./view.ts";

export const storyHooks = {
  /** Makes the world as the author declared it, the same every time: saves are measured from here. */
  build: stackedHook(),
  /** Throws if the world is not sound. It runs after `build`, and on a save before it is restored. */
  verify: stackedHook(),
  /** Runs once as the game loads, for a library to check the names and templates in its options. */
  proofread: stackedHook(),
  /** Play begins. Timers, and anything left to chance, belong here. */
  begin: stackedHook("player: entity"),
  /** Runs after each action that takes time. */
  everyTurn: stackedHook("player: entity"),
  /** The last word of a turn, for telling the player what has changed. */
  review: stackedHook("player: entity"),
  /** Shows where things stand: after the banner, and after a restore. */
  orient: hook("player: entity"),
  /** The minutes that an action has taken, if not the usual. With 0, no turn passes. */
  timeTaken: hook("actor: entity, verb: verb, nouns: nouns, hasSucceeded: boolean -> number"),
  /** All that follows an action: scenes, every-turn rules, timers and the clock. */
  passTime: hook("player: entity"),
  /** A named deed has been awarded its points. */
  deedAwarded: stackedHook("deed: string, points: number"),
  /** Tells of the ending. */
  conclude: hook("player: entity, ending: string"),
  /** The two ends of the status line. */
  status: hook("player: entity -> Status"),
  /** What stands before the player's typing. */
  prompt: hook("player: entity -> string"),
  /** Hears of a blank line before the next line is read. It takes no time. */
  blankLine: hook("player: entity"),
  /** A scene has begun. */
  sceneBegins: stackedHook("scene: scene"),
  /** A scene has ended, in the way that `ending` names. */
  sceneEnds: stackedHook("scene: scene, ending: string"),

  /** Every action goes through this, and from here to the rules of its verb. */
  act: hook("actor: entity, verb: verb, nouns: nouns"),
  /** A player's action, or a `tryTo`, is over. What these rules do outlasts a refusal. */
  attempted: stackedHook("actor: entity, verb: verb, nouns: nouns, result: ActionResult"),
  /** One person asks another to do an action. */
  order: hook("speaker: entity, actor: entity, verb: verb, nouns: nouns"),
  /** Whether `actor` will try what `speaker` asks. Nobody will, unless a rule says so. A refusal is told to the speaker. */
  obeys: hook("actor: entity, speaker: entity, verb: verb, nouns: nouns -> boolean"),
  /** Tells of an order that was obeyed but failed. */
  excuse: hook("actor: entity, speaker: entity, failure: OrderFailure"),

  /** What a thing is called now, without an article. The parser understands whatever this gives. */
  name: hook("thing: entity -> string"),
  /** A remark for after a thing's name in a list, such as "worn". */
  notes: stackedHook("thing: entity, observer: entity? -> Speech"),
  /** What is shown as being in, on or with a thing, wherever that is told. */
  contentsShown: hook("thing: entity, observer: entity? -> entity[]"),
  /** Things that give the same plural here are listed together: "three utensils (a fork, ...)". */
  listGroup: hook("thing: entity -> string"),
  /** The things of a list, in the order to write them. */
  listOrder: hook("things: entity[], observer: entity? -> entity[]"),
  /** The person and tense that the story is told in. */
  narration: hook("observer: entity? -> Narration"),
  /** Whether an observer reads messages about this actor. */
  notices: hook("observer: entity, actor: entity -> boolean"),
  /** A template to use in place of the response with this id. */
  response: hook("id: response, slots: Slots -> Template"),
  /** The template of a response for the players who watch another player act. */
  onlookerResponse: hook("id: response, slots: Slots -> Template"),

  /** The things that an actor can name. */
  scope: hook("actor: entity -> entity[]"),
  /** Whether `scope` would have a thing, for a library that can tell more quickly. With no answer, `scope` is asked. */
  isInScope: hook("actor: entity, thing: entity -> boolean"),
  /** The things that a `[thing@name]` slot can name. */
  range: hook("name: string, actor: entity -> entity[]"),
  /** More words for a thing, for as long as the rule applies. */
  synonyms: stackedHook("thing: entity -> Words"),
  /** How likely it is that `thing` is meant as the action's noun number `position`, counting from 0. */
  likelihood: hook("verb: verb, actor: entity, thing: entity, position: integer, other: entity? -> number"),
  /** Among equally likely things that have the same words, the greatest is meant. */
  preference: hook("verb: verb, actor: entity, thing: entity, position: integer -> number"),
  /** The first noun of a command that skips it, as ASK ABOUT does. With none, the parser asks. A refusal is its reply. */
  impliedNoun: hook("verb: verb, actor: entity -> entity?"),
  /** What a player can see to set a thing apart from others that have its words, beside its `notes`. */
  particulars: stackedHook("thing: entity, speaker: entity -> Speech"),
  /** Whether ALL includes a thing. `source` is what it is being taken from, if the player said. */
  inAll: hook("verb: verb, actor: entity, thing: entity, source: entity? -> boolean"),
  /** What a thing is directly in or on, for "from". */
  holder: hook("thing: entity -> entity?"),
  /** Whose a thing is, for "my" and "Bob's". */
  owner: hook("thing: entity -> entity?"),
  /** The line to parse in place of the one typed. A refusal ends the line there, and takes no time. */
  rewrite: hook("actor: entity, line: text -> string"),
  /** A command to try in place of one that the parser could make nothing of. */
  reread: hook("actor: entity, line: text -> string"),
  /** How "which do you mean" should offer a thing. Its words are understood as an answer. */
  optionName: hook("thing: entity, options: entity[] -> Speech"),
  /** The id that a parser error should count as. Another of the parser's own brings its wording with it. */
  errorKind: hook("id: response, line: text, speaker: entity -> string"),
  /** Sees every parser error. What it gives is said in place of `message`. */
  parserError: hook("id: string, line: text, speaker: entity, message: Message -> Speech"),

  /** Keeps an action, such as a spoiler, out of the player's list. It can still be done. */
  isUnlisted: hook("actor: entity, verb: verb, nouns: nouns -> boolean"),
  /** How likely the player is to want an action, going by what they know. Their short list has those above 0, highest first. */
  appeal: hook("actor: entity, verb: verb, nouns: nouns -> number"),
  /** The same, of an action that no `appeal` rule answers for. It never earns a button in the page. */
  usualAppeal: hook("actor: entity, verb: verb, nouns: nouns -> number"),
  /** Words for a list of actions to put in a slot, given the nouns before it. A player must get only what they know. */
  suggest: stackedHook("verb: verb, actor: entity, earlier: nouns, isForAuthor: boolean -> Words"),
  /** False for a seat that takes no part in this game, so that a server gives it to no guest. */
  isSeatInGame: hook("seat: entity -> boolean"),
  /** The things in a seat's view. What no rule lists is hidden. */
  visibleTo: stackedHook("seat: entity -> entity[]"),
  /** What a seat's view holds of a thing. */
  appearance: hook("thing: entity, seat: entity -> Appearance"),
  /** Things that a seat knows of, in sight or not. One of which it has no memory is looked at once, and `remembered`. */
  knownTo: stackedHook("seat: entity -> entity[]"),
  /** What stays in the view of a thing that has just gone out of sight. */
  remembered: hook("thing: entity, seat: entity, last: Appearance -> Appearance"),
  /** Whether something remembered now leaves the view. */
  forgets: hook("seat: entity, memory: Appearance -> boolean"),

  /** On a restore, for each entity that play touched and whose components an update has changed. */
  mend: stackedHook("thing: entity, update: EntityUpdate"),
  /** On every restore, after `mend`. It must write nothing unless an update has left something amiss. */
  mendWorld: stackedHook(""),
  /** The turn that a list of saves gives, for a game that does not count one for each command. */
  turnNumber: hook("player: entity -> number"),
  /** Places and things for the author's index. */
  chart: stackedHook("-> Chart"),
  /** The world, as `rulewright doctor` needs to know it. */
  inspect: hook("player: entity -> Inspected[]"),
  /** What a library has found amiss in a game's declarations, for `rulewright doctor` to report. */
  audit: stackedHook("source: SourceReader -> Concern[]"),

  /** In a shared world, the players who might notice what happens at a thing. `notices` has the last word. */
  audience: hook("thing: entity -> entity[]"),
  /** What each new character gets a copy of, besides the declared player. */
  belongings: stackedHook("player: entity -> entity[]"),
  /** Finishes a character that has just been copied from the declared player. */
  makeCharacter: stackedHook("character: entity"),
  /** Puts a character in the world, when their player connects. */
  enterStage: hook("character: entity"),
  /** Takes a character out of the world, with all that they hold, until their player is back. */
  leaveStage: hook("character: entity"),
  /** A character's story has ended, or they are about to be made anew. */
  retire: stackedHook("character: entity"),
  /** A character is about to be destroyed, to be made anew. */
  unmakeCharacter: stackedHook("character: entity"),
  /** Tells other players of an action that has succeeded with no word to them. */
  showAction: hook("actor: entity, verb: verb, nouns: nouns"),
};

declare module "../rules/signatures.ts" {
  interface Declarations {
    "rulewright/story": typeof storyHooks;
  }
}

declare module "../rules/hooks.ts" {
  interface KindTypes {
    /** An action's name. */
    verb: string;
    nouns: readonly unknown[];
    /** Words as a player typed them. */
    text: string;
    scene: string;
    response: string;
    Template: string;
    Words: string | readonly string[];
    ActionFailure: ActionFailure;
    ActionResult: ActionResult;
    Appearance: Appearance;
    Concern: Concern;
    Inspected: Inspected;
    Message: Message;
    Narration: Partial<Narration>;
    OrderFailure: OrderFailure;
    Slots: Slots;
    SourceReader: SourceReader;
    Status: Status;
  }
}
