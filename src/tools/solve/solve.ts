import type { Engine } from "../../commands/engine.ts";
import { labelsOf } from "../../session/questions.ts";
import { Ended } from "../../session/score.ts";
import { createSession, type Session } from "../../session/session.ts";
import { STORY_ID, storyInfo, thePlayer } from "../../session/story.ts";
import { commands } from "../../session/typed-commands.ts";
import { changedOutside } from "../bodies.ts";
import { UsageError } from "../faults.ts";
import { DEFAULT_SEED } from "../seed.ts";
import { Budget } from "./budget.ts";
import { Explorer, movesOf } from "./explorer.ts";
import { Findings, linesOf } from "./findings.ts";
import { WORDING } from "./hashing.ts";
import { Hunt } from "./hunt.ts";
import { Survey, type Trap } from "./survey.ts";
import type { DeadEnd, Solution, SolveOptions } from "./terms.ts";

const MAX_OPENING_QUESTIONS = 50;
/** The hunt gets this many times the survey's effort until it wins, and then the survey does. */
const FAVOUR = 4;
/** Enough work for the survey to finish a small game alone. */
const HEAD_START = 1_200_000;

/** Searches a game's own rules for a win, its other endings and its dead ends. */
export function solve(options: SolveOptions): Solution {
  const {
    modules,
    seed = DEFAULT_SEED,
    seconds = 45,
    megabytes = 1024,
    win,
    quick = false,
    prune = true,
    onProgress,
  } = options;
  if (!(seconds > 0 && megabytes > 0)) throw new RangeError("The time and memory budgets must be more than 0.");
  const budget: Budget = new Budget(seconds, megabytes, (spent) => {
    const { endings, hasWon } = findings;
    onProgress?.({ seconds: budget.seconds, spent, states: survey.size + hunt.size, endings: endings.length, hasWon });
  });
  const start = (): Session => createSession({ modules, seed, undoLimit: 0 });
  const [searched, witness] = [start(), start()];
  const { engine } = searched;
  if (searched.opening.failure?.kind === "engine") throw searched.opening.failure.error;
  if (engine.transact(storyInfo).seats)
    throw new UsageError("Only a game for one player can be solved. This has seats.");
  const opening = answerOpening(searched);
  for (const line of opening) witness.play(line);

  const findings = new Findings(witness, opening, win);
  const explorer = new Explorer(engine, budget, findings, prune);
  const [survey, hunt] = [new Survey(explorer), new Hunt(explorer)];
  const ended = engine.require(STORY_ID).maybe(Ended);
  if (ended) findings.addEnding({ text: ended.text, won: ended.won }, []);
  else search(explorer, survey, hunt, quick);

  if (opening.length > 0) findings.gaps.add("The opening's questions were answered in only one way.");
  const outside = outsideState(explorer);
  const deadEnds = outside.length > 0 ? [] : survey.deadEnds();
  const isStartDead = ended !== undefined || deadEnds.some(({ route, isProved }) => isProved && !route.move);
  if (isStartDead && !ended && findings.hasWon) findings.gaps.add("A win was found that the pruning had ruled out.");
  const confirmed = confirm(deadEnds, explorer, opening);
  const gaps = [...outside, ...survey.gaps, ...findings.gaps];
  const caps = capsOf(survey);
  const isDone = ended !== undefined || survey.isDone;
  const { endings, hasWon, faults } = findings;
  return {
    seed,
    verdict: hasWon ? "winnable" : isStartDead && gaps.length === 0 ? "unwinnable" : "unknown",
    walkthrough: endings.find(({ won }) => won)?.commands ?? null,
    endings,
    deadEnds: confirmed,
    isExhaustive: isDone && gaps.length + caps.length === 0,
    stoppedBy: budget.exceeded ?? (isDone ? null : "first win"),
    gaps,
    caps,
    assumptions: assumptionsOf(explorer),
    faults,
    states: isDone ? survey.size : survey.size + hunt.size,
    seconds: budget.seconds,
  };
}

function search({ budget, findings, relevance }: Explorer, survey: Survey, hunt: Hunt, quick: boolean): void {
  let lead = HEAD_START;
  while (budget.spend(0) && !(quick && findings.hasWon)) {
    if (survey.isDone && !findings.hasWon && survey.counters.lookHarder()) continue;
    // Other rolls may yet win a game that the survey could not.
    if (survey.isDone && (findings.hasWon || !relevance.hasChance || hunt.isDone)) return;
    const isHunting = survey.isDone || (lead <= 0 && !hunt.isDone);
    const { work } = budget;
    (isHunting ? hunt : survey).step();
    lead += (budget.work - work) * (isHunting ? 1 : -1) * (isHunting === findings.hasWon ? FAVOUR : 1);
  }
}

/** A gap for each rule that changes a variable. A command's rule is left out, since its body is the runtime's. */
function outsideState({ authorship, moves }: Explorer): string[] {
  const keys = [...moves.consult(commands).keys()];
  return authorship.rules.flatMap((rule) => {
    const name = keys.some((key) => rule.id?.endsWith(`/${key}`)) ? undefined : changedOutside(rule);
    return name ? `"${rule.id}" changes ${name}, which the search cannot see. Keep it in globals or a component.` : [];
  });
}

/** Gives each question its first choice. */
function answerOpening(session: Session): string[] {
  const { engine } = session;
  const lines: string[] = [];
  for (let question = engine.question(); question; question = engine.question()) {
    if (lines.length === MAX_OPENING_QUESTIONS)
      throw new UsageError(`The solver cannot get past "${question.prompt}".`);
    const asked = question;
    const line = engine.transact(() => labelsOf(asked, thePlayer()))?.[0] ?? "Alex";
    lines.push(line);
    session.play(line);
  }
  return lines;
}

/** The first route to end with each command, if typing it leads to the very state that was searched. */
function confirm(traps: readonly Trap[], explorer: Explorer, opening: readonly string[]): DeadEnd[] {
  const { findings } = explorer;
  const byCommand = new Map<string, DeadEnd>();
  for (const { route, isProved } of traps) {
    const command = route.move?.lines.join("\n");
    if (command === undefined || byCommand.has(command)) continue;
    const moves = movesOf(route);
    const typed = findings.after(moves, ({ engine }) => worldOf(engine));
    if (typed === explorer.at(route, () => worldOf(explorer.engine))) {
      byCommand.set(command, { commands: [...opening, ...linesOf(moves)], isProved });
    } else findings.gaps.add("A way into a dead end did not play the same when typed, and is left out.");
  }
  return [...byCommand.values()];
}

function worldOf(engine: Engine): string {
  const entities = engine.snapshot().entities.map(({ id, components }) => ({
    id,
    parts: Object.entries(components).filter(([name]) => !WORDING.some((slot) => slot.name === name)),
  }));
  return JSON.stringify(entities.filter(({ parts }) => parts.length > 0));
}

function capsOf({ counters, overrun }: Survey): string[] {
  return [...overrun]
    .filter(({ cap }) => cap !== undefined)
    .map(
      ({ name, cap, direction }) =>
        `${name.replace(`${STORY_ID}.`, "")} is taken to act the same from ${cap} ${direction > 0 ? "up" : "down"}. Only the next ${counters.reach} values and some far beyond were tried. For a proof, have the rule stop counting there.`,
    );
}

function assumptionsOf({ relevance, moves, findings }: Explorer): string[] {
  const notes = [...relevance.unread.values()];
  return [
    "Rules keep all their state in the world, and play needs no out-of-world command such as UNDO.",
    "Free text matters only to the game's rules that name its verb.",
    ...(moves.shortcuts.length > 0 ? [`These verbs are only shortcuts: ${moves.shortcuts.join(", ")}.`] : []),
    ...(notes.length > 0
      ? [`These notes, which the game's rules never read, change only text: ${notes.join(", ")}.`]
      : []),
    ...(relevance.facts.size > 0 ? ["Rules go by which facts there are, and not by the step of each."] : []),
    ...[...findings.guessed].map((text) => {
      const verdict = findings.isWin({ text, won: undefined }) ? "a win" : "a loss";
      return `"${text}" is ${verdict}. To say, use endStory(text, { won }).`;
    }),
  ];
}
