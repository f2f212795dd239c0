// One search of a game: it watches what is outside the world, confirms each finding, and gives the verdict.
import type { Module } from "../../rules/module.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { type Claim, holdsInNewSession } from "./confirm-findings.ts";
import { Inspector } from "./outside/inspector.ts";
import type { OutsideInput } from "./outside/outside-input.ts";
import { OutsideState } from "./outside/outside-state.ts";
import { type Found, search } from "./search.ts";
import type { SearchOptions, Solution } from "./types.ts";

export class SolverRun {
  readonly gameState: OutsideState;
  readonly processState: OutsideState;
  private readonly inspector = new Inspector();
  private readonly started = performance.now();
  private readonly seed: number;
  private readonly inputsUsed = new Set<string>();
  private readonly confirmed = new Set<Claim>();
  private found!: Found;

  constructor(
    private readonly input: OutsideInput,
    private readonly options: SearchOptions,
  ) {
    this.seed = options.seed ?? DEFAULT_SEED;
    this.gameState = new OutsideState(this.inspector, input);
    this.processState = new OutsideState(this.inspector, input).watchProcess();
  }

  get isSelfContained(): boolean {
    return this.outsideGaps().length === 0;
  }

  close(): void {
    this.inspector.close();
  }

  search(modules: readonly Module[]): Found {
    this.found = search(modules, { ...this.options, seed: this.seed }, this.gameState);
    this.checkOutside();
    return this.found;
  }

  checkOutside(): void {
    this.gameState.check();
    this.processState.check();
    for (const name of [...this.input.calls.keys(), ...this.gameState.keptInputs]) this.inputsUsed.add(name);
  }

  /** A claim that holds only by luck, or only today, is not confirmed. */
  confirm(claims: readonly Claim[], modules: readonly Module[]): void {
    for (const claim of claims) {
      if (holdsInNewSession(modules, this.seed, claim, this.options.from) && this.input.calls.size === 0)
        this.confirmed.add(claim);
    }
  }

  conclude(assumptions: readonly string[]): Solution {
    const { found, confirmed, seed } = this;
    const { stoppedBy, states, undeclared, proof, chapters, hasEndedAtOnce } = found;
    const caps = proof?.caps ?? [];
    const isWhole = hasEndedAtOnce || (proof?.isFinished === true && proof.chapter === undefined);
    const kept = <Finding extends Claim["finding"]>(claims: readonly Claim<Finding>[]): Finding[] =>
      claims.filter((claim) => confirmed.has(claim)).map(({ finding }) => finding);
    const endings = kept(found.endings);
    const win = endings.find(({ won }) => won);
    const isStartDead = hasEndedAtOnce ? !win : proof?.isLost === true;
    const unconfirmed = [...found.endings, ...found.faults, ...(this.isSelfContained ? found.deadEnds : [])]
      .filter((claim) => !confirmed.has(claim))
      .map(({ finding, outcome }) => {
        const way = finding.commands.join(" > ") || "The opening";
        return `"${way}" seemed to lead to ${outcome}, but that could not be confirmed, and is left out.`;
      });
    const undeclaredWins = undeclared.map((text) => `The game does not say whether "${text}" is a win`);
    // Any of these puts the whole search in doubt, and not only the states that lead to it.
    const doubts = [
      ...this.outsideGaps(),
      ...unconfirmed,
      ...(win ? [] : undeclaredWins.map((words) => `${words}. Use endStory(text, { won }), or --win.`)),
      ...(win && isStartDead ? ["A win was found that the proof had ruled out."] : []),
    ];
    const gaps = [...doubts, ...found.gaps, ...(proof?.gaps ?? [])];
    const isSure = gaps.length + caps.length === 0;
    const isExhaustive = isWhole && isSure;
    const isTrusted = proof?.isFinished === true && doubts.length === 0;
    // What can be typed in any state may get out of any dead end.
    const isClosed = proof?.hasOpenGaps === false;
    const deadEnds = (doubts.length > 0 ? [] : kept(found.deadEnds)).map((one) => ({
      ...one,
      isProved: one.isProved && isClosed,
    }));
    return {
      seed,
      verdict: win ? "winnable" : isStartDead && isSure ? "unwinnable" : "unknown",
      walkthrough: win?.commands ?? null,
      endings,
      deadEnds: deadEnds.sort((one, other) => one.commands.length - other.commands.length),
      hasLookedForDeadEnds: isExhaustive || (isTrusted && !isStartDead),
      isExhaustive,
      stoppedBy,
      growth: found.growth,
      chapters: isTrusted ? chapters : [],
      unreached: (isExhaustive && proof?.unreached) || null,
      strayMarks: isExhaustive ? found.strayMarks : [],
      gaps,
      caps,
      assumptions: [
        ...assumptions,
        ...(proof?.assumptions ?? []),
        ...(win ? undeclaredWins.map((words) => `${words}, so it is not one.`) : []),
      ],
      faults: kept(found.faults),
      states,
      deadStates: isExhaustive ? (proof?.deadStates ?? 0) : null,
      checkedTurns: proof?.checkedTurns ?? 0,
      seconds: (performance.now() - this.started) / 1000,
    };
  }

  private outsideGaps(): string[] {
    const remedy = "Keep such state in globals or a component.";
    return [
      ...[this.gameState, this.processState].flatMap(({ changed }) =>
        changed ? `The game changes ${changed}, which is outside the world, where no search can follow. ${remedy}` : [],
      ),
      ...[...this.gameState.unseen].map((name) => `The search cannot tell whether the game changes ${name}. ${remedy}`),
      ...[...this.inputsUsed].map(
        (name) =>
          `The game uses ${name}, which neither the seed nor the player decides. A game has random, a clock and globals of its own.`,
      ),
    ];
  }
}
