import type { JsonAction } from "../../commands/json-actions.ts";
import { describeFault } from "../../node/faults.ts";
import { printable } from "../../node/printable.ts";
import { currentClick, withClick } from "../../parser/clicks.ts";
import { readCommand, readLastResort } from "../../parser/command.ts";
import { beginsCommand, grammar } from "../../parser/grammar.ts";
import { MAX_LINE } from "../../parser/interpreter.ts";
import { Lexicon } from "../../parser/lexicon.ts";
import { Problem } from "../../parser/problems.ts";
import { tokenize } from "../../parser/words.ts";
import { call, delegate, say, world } from "../../rules/ambient.ts";
import type { Module } from "../../rules/module.ts";
import type { TraceStep } from "../../rules/trace.ts";
import { pass, Verdict } from "../../rules/verdict.ts";
import type { Reply } from "../../session/reply.ts";
import { Session, type SessionOptions } from "../../session.ts";
import type { Choice } from "../../story/questions.ts";
import { readResponse } from "../../story/questions.ts";
import { thePlayer } from "../../story/story-info.ts";
import { asPlainText, marked, withMarks } from "../../text/marks.ts";
import type { Snapshot } from "../../world/snapshot.ts";
import type { Answer } from "./answer.ts";
import { TOOLS } from "./commands.ts";
import { ReplayStorage } from "./replay-storage.ts";
import { indexRules, type RuleIndex } from "./rule-index.ts";
import type { Intervention, Reloader, ToolSession, Turn } from "./tool.ts";
import { withoutViews } from "./trace-steps.ts";
import { actionLines, explain } from "./why.ts";

const MAX_COMMENTED_ACTIONS = 50;

/** A session that also answers to the author's tools, and remembers what was played. */
export class DevSession extends Session implements ToolSession {
  readonly turns: Turn[] = [turnOf(this.opening)];
  trace: readonly TraceStep[] | undefined = undefined;
  /** What a tool made of the last line, if it was for one. */
  answer: Answer | undefined = undefined;
  /** @internal */
  readonly modules: readonly Module[];
  private index: RuleIndex | undefined = undefined;

  /** @internal */
  constructor(
    options: SessionOptions,
    readonly reloader: Reloader,
  ) {
    super(options);
    this.modules = options.modules;
  }

  get rules(): RuleIndex {
    this.index ??= indexRules(this.engine);
    return this.index;
  }

  override play(input: string): Reply {
    if (!this.isRealPlay) return super.play(input);
    this.answer = undefined;
    const [, slash, word = "", rest = ""] = /^\s*(\/?)([a-z]+)\??(?:\s+(.*))?$/is.exec(input) ?? [];
    const name = word.toLowerCase();
    const tool = Object.hasOwn(TOOLS, name) && input.length <= MAX_LINE ? TOOLS[name] : undefined;
    if (tool === undefined || (!slash && this.isGameInput(input.trim(), name))) return this.playTraced(input);
    let result: Answer | Intervention;
    try {
      result = tool.run(this, asPlainText(rest).trim());
    } catch (error) {
      result = { text: describeFault(error) };
    }
    if ("text" in result) return this.replyWith(input, result);
    if (this.loop.runner.open) return this.replyWith(input, { text: "Answer the question first." });
    return this.playTraced(input, result);
  }

  /** A host's JSON actions and choices are played as the lines that would give them, so that they can be replayed. */
  override act(action: JsonAction): Reply {
    return this.isRealPlay ? this.playTraced(JSON.stringify(action)) : super.act(action);
  }

  /** @internal */
  override choose(given?: number | string): boolean {
    const labels = this.choice?.choices ?? [];
    const label = typeof given === "number" ? labels[given] : given;
    if (label === undefined) return super.choose(given);
    const isShared = typeof given === "number" && labels.indexOf(label) !== labels.lastIndexOf(label);
    this.playTraced(isShared ? String(given + 1) : label);
    return true;
  }

  /** Plays an earlier session's commands. Only the last is traced, which is all that WHY needs. */
  replay(turns: readonly Turn[]): void {
    for (const [at, { input, click, intervention }] of turns.entries()) {
      if (input === undefined) continue;
      withClick(click, () =>
        at < turns.length - 1 ? this.playAndRecord(input, intervention) : this.playTraced(input, intervention),
      );
      // A replayed QUIT must not end play: the author went on after it, or it once answered a question.
      this.hasQuit = false;
    }
  }

  /** @internal It plays the turns again in another session, so that ordinary play need keep nothing. */
  pastStates(): (Snapshot | undefined)[] {
    const copy = new DevSession(
      { modules: this.modules, seed: this.seed, storage: () => new ReplayStorage() },
      this.reloader,
    );
    return this.turns.map(({ input, click, intervention }) => {
      if (input !== undefined) withClick(click, () => copy.playAndRecord(input, intervention));
      copy.hasQuit = false;
      return copy.engine.question() ? undefined : copy.engine.snapshot();
    });
  }

  private get choice(): Choice | undefined {
    const { runner } = this.loop;
    return runner.open && runner.choiceOf(runner.open.question, runner.open.asked);
  }

  /** False during a simulation, which also comes through `play` and `act`. */
  private get isRealPlay(): boolean {
    return !this.engine.kernel.isTentative;
  }

  /** Whether the game has a use of its own for a line: as a command, or as the answer to a question. */
  private isGameInput(line: string, word: string): boolean {
    const { ownQuestion } = this.loop.runner;
    const isClaimed = this.loop.runner.consult(
      () => isCommand(line, word) || (ownQuestion && typeof readResponse(ownQuestion, line) === "object"),
    );
    const hasParserAsked = !ownQuestion && this.turns.at(-1)?.reply.question !== null;
    return isClaimed || (hasParserAsked && this.simulate(line).result.actions.length > 0);
  }

  private playTraced(input: string, intervention?: Intervention): Reply {
    const { value: reply, steps } = this.engine.trace(() => this.playAndRecord(input, intervention), { brief: true });
    const trace = withoutViews(steps);
    this.trace = trace;
    const { rules, actions } = this.reloader.commentary;
    if (rules) reply.addParagraph(fixed(explain(trace, this.rules).text));
    else if (actions) reply.addParagraph(fixed(actionLines(trace, this.rules, MAX_COMMENTED_ACTIONS).join("\n")));
    return reply;
  }

  private playAndRecord(input: string, intervention: Intervention | undefined): Reply {
    const reply = intervention ? this.runIntervention(intervention, input) : super.play(input);
    this.turns.push({ ...turnOf(reply), input, click: currentClick(), intervention });
    return reply;
  }

  private runIntervention({ hook, target }: Intervention, input: string): Reply {
    return this.intervene((player) => {
      const thing = world.entity(target);
      if (thing === undefined) return say(`Nothing has the id "${target}".`);
      const result = delegate(hook, player, thing);
      if (result === pass) return say(`This game has no rooms, nor a "${hook}" rule of its own.`);
      return result instanceof Verdict ? result : undefined;
    }, input);
  }

  private replyWith(input: string, answer: Answer): Reply {
    const reply = this.loop.runner.begin(input);
    this.answer = answer;
    reply.addParagraph(fixed(answer.text));
    reply.ended = this.loop.ending;
    reply.question = this.choice?.prompt ?? null;
    return reply;
  }
}

/** By the grammar as it is written. The parser would go on to guess, and take GOTO for GO TO. */
function isCommand(line: string, word: string): boolean {
  const player = thePlayer();
  const tokens = tokenize(call("rewrite", player, line) ?? line);
  const lexicon = new Lexicon(player);
  if (beginsCommand(word, player) || !(readLastResort(tokens, lexicon) instanceof Problem)) return true;
  // A stock reply, such as the one to RESET, is no use of the game's for the word.
  return !grammar().spares.has(word) && !(readCommand(tokens, lexicon) instanceof Problem);
}

const turnOf = (reply: Reply): Turn => ({ reply, shown: { text: reply.text, spans: reply.spans } });

const fixed = (text: string): string => text && withMarks(() => marked("fixed", printable(text)));
