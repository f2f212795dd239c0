// The tools that read the world. All of this runs inside a transaction that is thrown away.
import { grammar } from "../../parser/grammar.ts";
import { entriesFor, fitting, Lexicon, nameWordsIn, preferExact, thingsOf } from "../../parser/lexicon.ts";
import { call, world } from "../../rules/ambient.ts";
import { show } from "../../rules/show.ts";
import { scene, sceneNames } from "../../story/scenes.ts";
import { thePlayer } from "../../story/story-info.ts";
import { Named, nameOf } from "../../text/names.ts";
import type { Entity } from "../../world/entity.ts";
import { mentions } from "../../world/json.ts";
import { didYouMean } from "../../world/suggest.ts";
import { holdersOf } from "../common/queries.ts";
import { clip, firstOf, indented, section } from "../common/wording.ts";
import type { Answer } from "./answer.ts";

const MAX_LISTED = 20;
const MAX_HOLDERS = 20;

/** Whatever answers to these words, anywhere in the world. An exact name is preferred. */
export function thingsCalled(typed: string): Entity[] {
  const words = nameWordsIn(typed);
  const { entries } = fitting(entriesFor(world.query(Named)), words);
  return thingsOf(preferExact(entries, words));
}

const label = (thing: Entity): string => (thing.has(Named) ? `${thing.id} "${nameOf(thing)}"` : thing.id);

/** A thing, and each thing that it is within. */
export function whereIs(thing: Entity): string {
  const holders = holdersOf(thing).slice(0, MAX_HOLDERS);
  return [label(thing), ...holders.map(({ id }) => id)].join(", in ");
}

/** The one thing that an id or some words mean, or else what to tell the author. */
export function oneThing(typed: string): Entity | string {
  if (typed === "") return "Name a thing, by its id or in words.";
  const known = /^(me|myself)$/i.test(typed) ? thePlayer() : world.entity(typed);
  const [first, ...others] = known ? [known] : thingsCalled(typed);
  if (first === undefined) {
    const ids = world.query().map(({ id }) => id);
    return `Nothing has the id or the name "${typed}".${didYouMean(typed, ids)}`;
  }
  if (others.length === 0) return first;
  return section("That could be several things. Use an id:", firstOf([first, ...others], MAX_LISTED, whereIs)).join(
    "\n",
  );
}

export function showMe(typed: string): Answer {
  const thing = typed === "" ? (call("holder", thePlayer()) ?? thePlayer()) : oneThing(typed);
  if (typeof thing === "string") return { text: thing };
  const components = thing.components();
  const referrers = world.query().flatMap((other) => {
    const links = Object.entries(other.components()).filter(([, data]) => isLinkTo(data, thing));
    return links.map(([name]) => `${other.id}.${name}`);
  });
  const lines = Object.entries(components).map(([name, data]) =>
    show(data) === "{}" || data === true ? name : `${name}: ${clip(show(data), 300)}`,
  );
  return {
    text: [whereIs(thing), ...indented(lines), ...section("Pointing here:", firstOf(referrers, MAX_LISTED))].join("\n"),
    data: { id: thing.id, components, referrers },
  };
}

const isLinkTo = (data: unknown, { id }: Entity): boolean => mentions((data as { to?: unknown } | null)?.to, id);

export function scope(typed: string): Answer {
  const actor = typed === "" ? thePlayer() : oneThing(typed);
  if (typeof actor === "string") return { text: actor };
  const things = thingsOf(new Lexicon(actor).entries());
  return {
    text: section(`${actor.id} can name:`, things.map(whereIs)).join("\n") || `${actor.id} can name nothing.`,
    data: things.map(({ id }) => id),
  };
}

/** The latest facts: of every type, of one type, or about one thing. */
export function facts(typed: string): Answer {
  const all = world.facts();
  const ofType = all.filter(({ type }) => typed === "" || type.toLowerCase() === typed.toLowerCase());
  const about = typed === "" || ofType.length > 0 ? undefined : oneThing(typed);
  if (typeof about === "string") return { text: `No fact is of that type. ${about}` };
  const found = about ? world.facts(undefined, { about }) : ofType;
  const latest = found.slice(-MAX_LISTED);
  const lines = latest.map(({ type, data, rule }) => `${type} ${clip(show(data))}${rule ? `, by "${rule}"` : ""}`);
  const earlier = found.length > latest.length ? [`${found.length - latest.length} earlier, then:`] : [];
  return { text: [...earlier, ...lines].join("\n") || "No such fact has been recorded.", data: found };
}

/** The grammar lines that begin with a word, in the order that they are preferred. */
export function linesBeginning(word: string): string[] {
  const { byFirstWord, spares } = grammar();
  const lines = [byFirstWord, spares].flatMap((byWord) => byWord.get(word.toLowerCase()) ?? []);
  return lines.map(({ line, verb, module, when }) => {
    const state = when && !when(thePlayer(), "") ? ", off now because its `when` is false" : "";
    return `"${line}" is ${verb || "a mistake"} (module ${module}${state})`;
  });
}

export function showVerb(word: string): Answer {
  const hint = didYouMean(word, grammar().byFirstWord.keys());
  return { text: linesBeginning(word).join("\n") || `No grammar line begins with "${word}".${hint}` };
}

export function scenes(): Answer {
  const all = Array.from(sceneNames(), (name) => ({ name, ...scene(name) }));
  const lines = all.map(({ name, isHappening, times, turns, ending }) => {
    const state = isHappening ? `happening, for ${turns} turns` : `over (${ending}), for ${turns} turns`;
    return `${name}: ${times === 0 ? "not begun" : state}`;
  });
  return { text: lines.join("\n") || "This game has no scenes.", data: all };
}
