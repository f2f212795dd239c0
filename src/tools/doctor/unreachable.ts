// Rooms that no player can get to, and things that no player can name.
import { type Entry, entriesFor } from "../../parser/lexicon.ts";
import { PhraseReader } from "../../parser/noun-phrases.ts";
import { Problem } from "../../parser/problems.ts";
import { tokenize } from "../../parser/words.ts";
import type { Inspected } from "../../story/doctor-hooks.ts";
import { language } from "../../text/current-language.ts";
import { nameOf } from "../../text/names.ts";
import type { Entity } from "../../world/entity.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import { FixedLexicon } from "./out-of-scope.ts";
import type { PlayCoverage } from "./play-coverage.ts";

/** A test of whether a rule may do something with an entity that its declaration does not show. */
function knownToRules({ source, inspected }: DoctorContext, { seenIds }: PlayCoverage): (entity: Entity) => boolean {
  const strings = new Set(JSON.stringify(inspected.map(({ ownData }) => ownData)).match(/"(?:[^"\\]|\\.)*"/g));
  const tagged = new Set(inspected.flatMap(({ entity, ownData }) => (ownData.length > 0 ? [entity] : [])));
  return (entity) =>
    seenIds.has(entity.id) || source.codeNames(entity.id) || tagged.has(entity) || strings.has(`"${entity.id}"`);
}

function findingAbout(
  context: DoctorContext,
  { entity, declaration }: Inspected,
  finding: Pick<Finding, "kind" | "message" | "remedy">,
): Finding[] {
  const site = context.source.siteOf(declaration, entity.id, nameOf(entity));
  return site ? [{ ...finding, subject: entity.id, ...site }] : [];
}

export function unreachableRooms(context: DoctorContext, coverage: PlayCoverage): Finding[] {
  const { inspected, player } = context;
  const places = new Map(inspected.flatMap((one) => (one.isPlace ? [[one.entity, one] as const] : [])));
  const start = inspected.find(({ entity }) => entity === player)?.foundIn ?? [];
  const reached = new Set([...start, ...[...places.keys()].filter(knownToRules(context, coverage))]);
  for (const place of reached) for (const next of places.get(place)?.leadsTo ?? []) reached.add(next);

  return [...places.values()].flatMap((place) => {
    if (reached.has(place.entity)) return [];
    const [neighbour] = place.leadsTo.filter((other) => reached.has(other));
    return findingAbout(context, place, {
      kind: "unreachable-room",
      message: `The room "${place.entity}" cannot be reached: no exits lead there from the start, and no rule names it.`,
      remedy: neighbour
        ? `It has a way to "${neighbour}", but none back. Give "${neighbour}" an exit to it, in a direction that is free.`
        : "Give a room that can be reached an exit to it, or move the player there in a rule.",
    });
  });
}

export function unnameableThings(context: DoctorContext, coverage: PlayCoverage): Finding[] {
  const isKnown = knownToRules(context, coverage);
  const things = context.inspected.filter(({ isPlace, entity }) => !isPlace && entity !== context.player);
  const entries = entriesFor(things.map(({ entity }) => entity));
  const firstOfItsSort = new Map<string, Inspected>();

  return things.flatMap((thing, at) => {
    const { entity, foundIn, holders, closeUp } = thing;
    const entry = entries[at] as Entry;
    const found = (why: string, remedy: string): Finding[] =>
      findingAbout(context, thing, {
        kind: "unnameable-thing",
        message: `The thing "${entity}" cannot be named: ${why}.`,
        remedy,
      });
    if (!answersToAWord(entry, context.player)) {
      return found(
        `the parser takes "${nameOf(entity)}" for something else, or for nothing`,
        'Give it a word of its own: aka: ["..."].',
      );
    }
    if (foundIn.length === 0 && holders.length === 0 && !isKnown(entity)) {
      return found(
        "it is nowhere, and no rule names it",
        "List it in a room's contains, give it an in, or bring it on with move() in a rule.",
      );
    }
    const sort = `${holders[0]}\n${entry.vocabulary.key}`;
    const lookAlike = holders[0] && firstOfItsSort.get(sort);
    if (!lookAlike) firstOfItsSort.set(sort, thing);
    if (
      !lookAlike ||
      String(lookAlike.closeUp) === String(closeUp) ||
      lookAlike.isMobile ||
      [entity, lookAlike.entity].some(({ id }) => context.source.codeNames(id))
    )
      return [];
    return found(
      `it has just the same words as "${lookAlike.entity}" beside it, which the parser always picks`,
      "Give one of them another name, or an aka that the other lacks.",
    );
  });
}

function answersToAWord(entry: Entry, player: Entity): boolean {
  const { words, exact } = entry.vocabulary;
  return [...words, exact.join(" ")].some((typed) => {
    const tokens = tokenize(typed);
    if (tokens.every(({ word }) => language().keywords.stops.has(word))) return false;
    const read = new PhraseReader(tokens, new FixedLexicon(player, [entry]), undefined, false).phrase(0, tokens.length);
    return (
      !(read instanceof Problem) &&
      read.picks.some(({ entries, count }) => count !== "everything" && entries.includes(entry))
    );
  });
}
