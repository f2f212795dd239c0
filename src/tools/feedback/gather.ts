import { dirname, parse, sep } from "node:path";
import { parseJson } from "../../commands/json-actions.ts";
import { readOptions } from "../../commands/read-options.ts";
import { UsageError } from "../../node/faults.ts";
import { loadGameWithSites, openSession } from "../../node/load.ts";
import { printable } from "../../node/printable.ts";
import { entriesFor } from "../../parser/lexicon.ts";
import { parserSays } from "../../parser/problems.ts";
import { world } from "../../rules/ambient.ts";
import type { Module } from "../../rules/module.ts";
import type { Session } from "../../session.ts";
import { thePlayer } from "../../story/story-info.ts";
import { Named, nameOf } from "../../text/names.ts";
import { rewordings, stockResponses, textFor } from "../../text/prose.ts";
import { isPlainObject } from "../../world/json.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { sourceOf } from "../common/sources.ts";
import { stockResponsesLeft } from "../common/stock-responses.ts";
import { findTranscripts } from "../transcripts/find.ts";
import { notesOf, saveAfter } from "../transcripts/format.ts";
import { findingsIn } from "./findings.ts";
import { isUnknownVerb } from "./problems.ts";
import { comparable, readFiles, type SentFile } from "./read.ts";
import { type CurrentGame, replay } from "./replay.ts";
import { stopsIn, stretchesIn } from "./stuck.ts";
import type { Feedback, Problem, TesterTranscript } from "./types.ts";

export interface FeedbackOptions {
  /** Takes each folder's files as one tester's. By default each file is another's. */
  readonly byFolder?: boolean | undefined;
}

const isUnknownThing = ({ id }: Problem): boolean => id === "parser.unknownThing" || id === "parser.unknownFar";

/** Reads testers' transcripts, from these files and folders, and plays each in the game as it is now. */
export async function gatherFeedback(
  game: string,
  paths: readonly string[],
  options: FeedbackOptions = {},
): Promise<Feedback> {
  const { byFolder } = readOptions(options, "gatherFeedback", ["byFolder"], "byFolder: true");
  const files = findTranscripts(...paths);
  const modules = await loadGameWithSites(game);
  const session = openSession({ modules, seed: DEFAULT_SEED });
  const current = currentGame(modules, session, sourceOf(game).folder);
  const { sent, leftOut } = readFiles(files);
  const transcripts = sent.flatMap((one): TesterTranscript | [] => {
    const { file, exchanges } = one;
    const reason = whyNotOfGame(one, session);
    if (reason === undefined) return { file, tester: testerOf(file, byFolder), ...replay(current, exchanges) };
    leftOut.push({ file, reason, isError: true });
    return [];
  });
  if (transcripts.length === 0)
    throw new UsageError(
      ["No transcript could be read.", ...leftOut.map(({ file, reason }) => `${file}: ${reason}`)].join("\n"),
    );

  const words = wordsIn(session);
  const findings = (
    isWanted: (problem: Problem) => boolean,
    subjectOf: (problem: Problem, command: string) => string,
  ) => findingsIn(transcripts, (problem, command) => (isWanted(problem) ? subjectOf(problem, command) : undefined));
  const byWord = ({ word }: Problem, command: string): string => word ?? command;
  const byCommand = (_: Problem, command: string): string => command;
  return {
    title: session.game.title ?? session.game.id,
    testers: [...new Set(transcripts.map(({ tester }) => tester))],
    transcripts,
    leftOut,
    comments: transcripts.flatMap(({ turns }, transcript) =>
      turns.flatMap(({ comments }, turn) => (comments.length > 0 ? { transcript, turn } : [])),
    ),
    faults: findings(({ kind }) => kind === "fault", byCommand),
    verbs: findings(isUnknownVerb, byWord),
    things: findings(isUnknownThing, byWord).map((one) => ({ ...one, isKnown: words.has(one.subject) })),
    phrasings: findings((one) => one.kind === "unread" && !isUnknownVerb(one) && !isUnknownThing(one), byCommand),
    stockReplies: findings(
      ({ kind }) => kind === "stock",
      ({ id }) => id,
    ),
    stuck: transcripts.flatMap(stretchesIn),
    stops: stopsIn(transcripts),
  };
}

function currentGame(modules: readonly Module[], { engine, loop }: Session, folder: string): CurrentGame {
  const left = stockResponsesLeft(engine, folder);
  const [declared, reworded] = engine.transact(() => [stockResponses(), rewordings()]);
  const errors = (
    ["unknownFar", "unknownThing", "unknownVerb", "noVerb", "notUnderstood", "question"] as const
  ).flatMap((key) => {
    const said = loop.runner.consult(() => textFor(thePlayer(), parserSays[key]()));
    return said ? [[comparable(said), `parser.${key}`] as const] : [];
  });
  const names = loop.runner.consult(() => Array.from(world.query(Named), (one) => nameOf(one))) ?? [];
  // One that is reworded now was not when it was noted.
  return {
    modules,
    isOwn: (id) => declared.has(id) && !left.has(id) && !reworded.has(id),
    errors: new Map(errors),
    names: new Set(names.map(comparable)),
  };
}

/** Every word that something answers to, as the game begins. */
function wordsIn({ loop }: Session): Set<string> {
  const entries = loop.runner.consult(() => entriesFor([...world.query(Named)])) ?? [];
  return new Set(entries.flatMap(({ vocabulary: { words, plurals } }) => [...words, ...plurals]));
}

/** Why a file cannot be of this game, if it says that it is not. */
function whyNotOfGame({ exchanges }: SentFile, { game }: Session): string | undefined {
  const seat = notesOf(exchanges[0]?.notes ?? [], "seat")[0];
  if (seat !== undefined && !game.seats.includes(seat)) return `It is of the seat "${seat}", which this game lacks.`;
  const file: unknown = parseJson(exchanges.map(saveAfter).find(Boolean) ?? "");
  const id = isPlainObject(file) && isPlainObject(file.save) ? file.save.game : game.id;
  return id === game.id || id === game.title ? undefined : printable(`It is of another game, "${id}".`);
}

function testerOf(file: string, byFolder = false): string {
  return byFolder && dirname(file) !== "."
    ? (file.split(sep)[0] as string)
    : file.slice(0, file.length - parse(file).ext.length);
}
