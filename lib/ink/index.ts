// Runs a script in inkle's ink as a conversation. The game makes the Story, so nothing here loads inkjs.

import {
  check,
  component,
  didYouMean,
  type Entity,
  given,
  isEntity,
  LoadError,
  pass,
  refuse,
  ruleset,
  stack,
  stackedHook,
  tx,
  type Verdict,
  world,
} from "rulewright";
import {
  beginConversation,
  Dialogue,
  endConversation,
  type MenuItem,
  nodeOf,
  partnerOf,
} from "rulewright/lib/conversation";
import { responses, verb } from "rulewright/story";
import * as z from "zod";
import { type InkScript, InkStates, type InkStory, inkScripts, runScript, withStory } from "./scripts.ts";

export type { InkFunction, InkScript, InkStory } from "./scripts.ts";

/** The choices that the script of one's partner is waiting at. */
const InkChoices = component("inkChoices", z.array(z.string()));

const says = responses("ink", {
  noSuchChoice: "Choose a number from 1 to {count}.",
  waiting: "{The speaker} [are] waiting for an answer.",
});

const scriptNameOf = (speaker: unknown): string | undefined =>
  isEntity(speaker) ? inkScripts().bySpeaker.get(speaker.declaredId) : undefined;
const isScripted = (speaker: unknown): boolean => scriptNameOf(speaker) !== undefined;
/** The choices wait while a question from the character's `dialogue` is open. */
const isChoosing = (actor: Entity): boolean => actor.has(InkChoices) && nodeOf(actor) === undefined;

function scriptNamed(name: string): InkScript {
  const { byName } = inkScripts();
  const script = byName.get(name);
  if (script === undefined) throw new Error(`There is no ink script "${name}".${didYouMean(name, byName.keys())}`);
  return script;
}

function advance(actor: Entity, speaker: Entity, start: (story: InkStory) => void): void {
  const { choices, tags } = runScript(scriptNameOf(speaker) as string, actor, speaker, start);
  if (partnerOf(actor) === speaker) {
    if (choices.length === 0) endConversation(actor);
    else tx.set(actor, InkChoices(choices));
  }
  for (const tag of tags) stack("inkTag", tag, actor, speaker);
}

/** Begins a conversation with a character at any knot of their script. */
export function startKnot(actor: Entity, speaker: Entity, knot: string): void {
  if (!isScripted(speaker)) throw new Error(`No ink script has a knot for "${speaker}".`);
  beginConversation(actor, speaker);
  advance(actor, speaker, (story) => story.ChoosePathString(knot));
}

/** A number, string or boolean that a script keeps in a VAR, as it stands for one player. */
export function inkVariable(actor: Entity, script: string, name: string): unknown {
  return withStory(scriptNamed(script), actor.maybe(InkStates)?.[script], ({ variablesState }) => {
    if (!variablesState.GlobalVariableExistsWithName(name))
      throw new Error(`The ink script "${script}" has no variable "${name}".`);
    return variablesState.$(name);
  });
}

/** Ink itself checks these only when the script first runs. */
function checkExternals(story: InkStory, { queries, effects }: InkScript, about: string): void {
  for (const key of Object.keys({ ...queries, ...effects })) story.BindExternalFunctionGeneral(key, () => 0, true);
  try {
    story.ValidateExternalBindings();
  } catch (error) {
    throw new LoadError(`${about} has an EXTERNAL that is not in its queries or effects. ${(error as Error).message}`);
  }
}

function checkKnot(story: InkStory, knot: string, about: string): void {
  const known = [...story.mainContentContainer.namedContent].flatMap(([name, content]) => {
    const stitches = (content as Partial<InkStory["mainContentContainer"]>).namedContent?.keys() ?? [];
    return [name, ...Array.from(stitches, (stitch) => `${name}.${stitch}`)];
  });
  // A number in a path is a place in the compiled script, and has no name to check.
  const named = knot
    .replace(/\.\d+(\..*)?$/, "")
    .split(".", 2)
    .join(".");
  if (!known.includes(named)) throw new LoadError(`${about} has no knot "${knot}".${didYouMean(named, known)}`);
}

@ruleset({
  name: "ink",
  requires: [Dialogue],
  components: [InkStates, InkChoices],
  idsIn: { inkStates: "none", inkChoices: "none" },
  responses: [says],
})
export class Ink {
  chooseInInk = verb({ line: "choose [number]", when: isChoosing }, { doing: "answering" });
  /** A script has passed a line with this tag. */
  inkTag = stackedHook("tag: string, actor: entity, speaker: entity");

  @given({ thing: isScripted }) "talk, greet: start at their knot"(
    actor: Entity,
    speaker: Entity,
  ): Verdict | undefined {
    if (nodeOf(actor) !== undefined) return pass;
    if (actor.has(InkChoices) && partnerOf(actor) === speaker) return refuse(says.waiting({ speaker }));
    startKnot(actor, speaker, scriptNamed(scriptNameOf(speaker) as string).knots[speaker.declaredId] as string);
    return undefined;
  }

  @check({}) "chooseInInk: only what is offered"(actor: Entity, number: number): Verdict | undefined {
    const choices = actor.maybe(InkChoices) ?? [];
    return choices[number - 1] === undefined ? refuse(says.noSuchChoice({ count: choices.length })) : undefined;
  }

  @given({}) "chooseInInk: go on from there" = (actor: Entity, number: number) =>
    advance(actor, partnerOf(actor) as Entity, (story) => story.ChooseChoiceIndex(number - 1));

  @given({ actor: InkChoices, when: (speaker, actor) => partnerOf(actor) === speaker }) "usesMenu: at a choice in ink" =
    true;

  @given({ actor: isChoosing }) "menu: the choices in ink" = (actor: Entity): MenuItem[] =>
    actor.get(InkChoices).map((label, at) => ({ label, verb: "chooseInInk", nouns: [at + 1] }));

  @given({ actor: InkChoices }) "owesAnswer: at a choice in ink" = true;

  @given({ actor: InkChoices }) "conversationEnds: the choices lapse" = (actor: Entity) => tx.remove(actor, InkChoices);

  @given({ verb: "chooseInInk", actor: isChoosing }) "suggest: the choices in ink" = (_: string, actor: Entity) =>
    actor.get(InkChoices).map((_label, at) => String(at + 1));

  @given({ verb: "chooseInInk" }) "appeal: a choice in ink" = 10;

  @given({}) "proofread: the speakers and their knots"(): void {
    for (const [name, script] of inkScripts().byName) {
      const about = `The ink script "${name}"`;
      const story = script.story();
      if (typeof story?.ChoosePathString !== "function")
        throw new LoadError(`${about} needs a story that gives an inkjs Story: story: () => new Story(json)`);
      checkExternals(story, script, about);
      for (const [id, knot] of Object.entries(script.knots)) {
        if (!world.exactly(id))
          throw new LoadError(
            `${about} has a knot for "${id}", but nothing has that id.${didYouMean(id, world.query("entity").map(String))}`,
          );
        checkKnot(story, knot, about);
      }
    }
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/ink": Ink;
  }
}
