// The lines that would change the world. Each stage is remembered by what it read: who and what is in scope, the
// options on those things, what each would do, and the line that says it.
import type { Engine } from "../../commands/engine.ts";
import { Rejection } from "../../commands/params.ts";
import type { Action } from "../../parser/command.ts";
import { thingsOf } from "../../parser/lexicon.ts";
import { actingAs } from "../../rules/ambient.ts";
import { readOnly } from "../../rules/computation.ts";
import { asCommand, typings } from "../../story/command-grammar.ts";
import { hasSceneJustEnded } from "../../story/scenes.ts";
import { thePlayer } from "../../story/story-info.ts";
import { Timer } from "../../story/timers.ts";
import type { Entity } from "../../world/entity.ts";
import { type Footprints, footprintsOf } from "../../world/footprints.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { sameValue } from "../../world/json.ts";
import { Memo } from "../../world/memo.ts";
import { isOffered } from "../action-forms.ts";
import { bareCommands, describe } from "../legal-actions.ts";
import type { Filler } from "../slot-fillers.ts";
import { Constants } from "./constants.ts";
import { type Option, OptionGroup, Options, usualRepertoire, type Verdicts } from "./options.ts";
import { ActorScope, type Reading, readScopes } from "./scope.ts";
import { FAILED, isProse, type Trial, Trials } from "./trials.ts";
import { vouchedIn } from "./vouched.ts";

export interface Listing {
  readonly lines: readonly string[];
  /** As a trial's, of them all. */
  readonly timesRead: ReadonlySet<string>;
}

/** Past this many bytes all is forgotten and learnt afresh. */
const MAX_REMEMBERED = 400e6;
/** Roughly, in bytes. */
const SCOPE_SIZE = 10_000;

const NONE: readonly never[] = [];
/** One empty list for all, which is sure to be in the processor's cache. */
const orNone = <Item>(items: readonly Item[]): readonly Item[] => (items.length === 0 ? NONE : items);

export class ExactList {
  private readonly footprints: Footprints;
  private readonly constants: Constants;
  private readonly trials: Trials;
  private readonly options: Options;
  private readonly typedCommands: ReadonlyMap<string, unknown>;
  private scopes = new Memo<readonly ActorScope[]>();
  /** By all that their readings hold. Many states differ only in where things are within a room. */
  private readonly scopesByKey = new Map<string, readonly ActorScope[]>();
  /** By speaker and actor. */
  private readonly roots = new Map<string, OptionGroup>();
  private readonly wholeTurns = new WeakMap<Option, Memo<Trial>>();
  private readonly bare = new Map<Entity, { action: Action; line: string; trial: Memo<Trial> }[]>();
  /** Rules can see that a scene has just ended, which no footprint shows. */
  private isUnusual = false;

  constructor(private readonly engine: Engine) {
    const vouched = vouchedIn(engine.kernel.book);
    this.footprints = footprintsOf(engine.kernel.store);
    this.constants = new Constants(this.footprints);
    this.typedCommands = engine.transact(typings);
    this.trials = new Trials(engine, vouched);
    this.options = engine.transact(
      () => new Options(engine, this.constants, vouched, usualRepertoire(engine.kernel.book, vouched)),
    );
  }

  list(): Listing {
    const { footprints, constants } = this;
    if (footprints.remembered > MAX_REMEMBERED) this.forget();
    footprints.settle();
    for (;;) {
      const { version } = constants;
      const listing = this.listOnce();
      // A trial may have shown that something taken for a constant can change, within an action or after one.
      footprints.settle();
      if (constants.version === version) return listing;
    }
  }

  private forget(): void {
    this.footprints.remembered = 0;
    this.scopes = new Memo();
    for (const known of [this.scopesByKey, this.roots, this.bare, this.constants.dependants]) known.clear();
  }

  private listOnce(): Listing {
    const { footprints, engine } = this;
    this.isUnusual = hasSceneJustEnded(engine.kernel.store);
    const scopes = this.scopes.peek(footprints) ?? this.scopes.get(footprints, () => this.findScopes());
    const player = (scopes[0] as ActorScope).reading.actor;
    const [lines, timesRead] = [new Set<string>(), new Set<string>()];
    /** By how long they take, those that only let time pass. */
    const idle = new Map<number, [ActorScope, Option]>();
    const fleeting: [ActorScope, Option, Trial][] = [];
    for (const scope of scopes) {
      for (const group of scope.groupsBy(this.constants, () => this.groupsOf(scope, player))) {
        const verdicts = (!this.isUnusual && group.verdicts?.peek(footprints)) || this.judge(group, scope, player);
        for (const time of verdicts.timesRead) timesRead.add(time);
        for (const option of verdicts.changing) lines.add(this.lineFor(option, scope));
        for (const [option, trial] of verdicts.fleeting) fleeting.push([scope, option, trial]);
        for (const [minutes, options] of verdicts.idle) {
          const option = !idle.has(minutes) && options.find((one) => this.lineFor(one, scope) !== "");
          if (option) idle.set(minutes, [scope, option]);
        }
      }
    }
    for (const { action, line, trial } of this.bareCommandsOf(player))
      if (this.trialOf(action, trial, player).changesWorld) lines.add(line);
    for (const [scope, option] of idle.values())
      if (this.turnChangesWorld(option, player, timesRead) || this.isTimeRunning(timesRead))
        lines.add(this.lineFor(option, scope));
    // Those that change the same are followed by the same turn.
    const lasts = new Map<string | undefined, boolean>();
    for (const [scope, option, { fleeting: key, minutes }] of fleeting) {
      const tellsByTime = (): boolean => minutes > 0 && this.isTimeRunning(timesRead);
      const changesWorld = (): boolean =>
        getOrCreate(lasts, key, () => this.turnChangesWorld(option, player, timesRead));
      // The turn itself may be the first to read the time.
      if (tellsByTime() || changesWorld() || tellsByTime()) lines.add(this.lineFor(option, scope));
    }
    lines.delete("");
    return { lines: [...lines], timesRead };
  }

  private get hasTimers(): boolean {
    return this.engine.kernel.store.holders(Timer.key).list().length > 0;
  }

  /** Whether a turn's going by is itself a change. */
  private isTimeRunning(timesRead: ReadonlySet<string>): boolean {
    return this.hasTimers || this.isUnusual || timesRead.size > 0;
  }

  private turnChangesWorld(option: Option, player: Entity, timesRead: Set<string>): boolean {
    // When a timer is due is not in a footprint either.
    const memo = this.hasTimers ? new Memo<Trial>() : getOrCreate(this.wholeTurns, option, () => new Memo<Trial>());
    const turn = this.trialOf(option, memo, player, true);
    for (const time of turn.timesRead ?? []) timesRead.add(time);
    return turn.changesWorld;
  }

  private judge(group: OptionGroup, scope: ActorScope, player: Entity): Verdicts {
    const judgeEach = (): Verdicts => {
      const [changing, idle, times] = [[] as Option[], new Map<number, Option[]>(), new Set<string>()];
      const fleeting: [Option, Trial][] = [];
      for (const option of this.optionsOf(group, scope)) {
        const trial = this.trialOf(option, option.trial, player);
        const { changesWorld, minutes, timesRead = [] } = trial;
        for (const time of timesRead) times.add(time);
        if (trial.fleeting) fleeting.push([option, trial]);
        else if (changesWorld) changing.push(option);
        else if (minutes > 0) getOrCreate(idle, minutes, () => []).push(option);
      }
      return {
        changing: orNone(changing),
        idle: orNone([...idle]),
        fleeting: orNone(fleeting),
        timesRead: orNone([...times]),
      };
    };
    if (this.isUnusual) return judgeEach();
    group.verdicts ??= new Memo();
    return group.verdicts.get(this.footprints, judgeEach);
  }

  private trialOf(action: Action, known: Memo<Trial>, player: Entity, passesTime = false): Trial {
    const { trials } = this;
    return (this.isUnusual ? new Memo<Trial>() : known).get(
      this.footprints,
      (footprint) => {
        const meant = this.typedCommands.has(action.verb) ? this.consult(player, () => asCommand(action)) : action;
        return meant && !(meant instanceof Rejection) ? trials.run(meant, player, footprint, passesTime) : FAILED;
      },
      trials.newFootprint,
    );
  }

  private findScopes(): readonly ActorScope[] {
    const player = readOnly(this.engine, thePlayer) as Entity;
    const readings = this.consult(player, () => readScopes(player)) ?? [
      { actor: player, entries: [], wording: undefined },
    ];
    const keyOf = ({ actor, entries }: Reading): string =>
      `${actor}${entries.map(({ thing, vocabulary }) => `\0${thing}\0${vocabulary.key}`)}`;
    return getOrCreate(this.scopesByKey, readings.map(keyOf).join("\u0001"), () => {
      const scopes: ActorScope[] = [];
      this.footprints.remembered += SCOPE_SIZE * readings.length;
      for (const reading of readings) {
        const root = getOrCreate(this.roots, `${player}\0${reading.actor}`, () => new OptionGroup(reading.actor, []));
        scopes.push(new ActorScope(reading, root, scopes[0]));
      }
      return scopes;
    });
  }

  private groupsOf(scope: ActorScope, player: Entity): readonly OptionGroup[] {
    const things = thingsOf(scope.reading.entries);
    const groups = this.consult(player, () => this.options.groupsAmong(scope.root, things, player)) ?? [];
    for (const group of groups) if (group.varying === undefined) this.optionsOf(group, scope);
    return groups;
  }

  private optionsOf(group: OptionGroup, scope: ActorScope): readonly Option[] {
    if (group.options) return group.options;
    const find = (): readonly Option[] => {
      const lexicon = scope.lexicon();
      return this.consult(lexicon.speaker, () => this.options.of(group, scope.root, lexicon)) ?? [];
    };
    if (group.byLayout === undefined || this.isUnusual) return find();
    group.varying ??= new Memo();
    return group.varying.get(this.footprints, find);
  }

  /** One that the parser reads as this very action, or "". */
  private lineFor(option: Option, scope: ActorScope): string {
    return scope.knownLine(option)?.peek(this.footprints) ?? this.findLine(option, scope);
  }

  private findLine(option: Option, scope: ActorScope): string {
    const { footprints } = this;
    const { actor, wording } = scope.reading;
    const { speaker = scope } = scope;
    const player = speaker.reading.actor;
    const { shared, own } = this.consult(player, () => scope.memosOf(option)) ?? { shared: new Memo<string>() };
    const tryOnParser = (fillers: readonly Filler[]): string => {
      const wordings = option.wordings.filter((one) => isOffered(one, actor));
      const listener = wording && { ...speaker.naming(actor), wording };
      const said = describe({ ...option, fillers, wordings, listener }, speaker.lexicon(), false);
      const wanted = said && asCommand(option);
      // Of things with one name, the parser may have chosen another.
      const isMeant = wanted && !(wanted instanceof Rejection) && wanted.actor === said.meant.actor;
      return isMeant && sameValue(wanted.nouns, said.meant.nouns) ? said.line : "";
    };
    const byName = (): string =>
      shared.get(footprints, () => this.consult(player, () => tryOnParser(scope.fillersOf(option))) ?? "");
    const byPlace = (): string => scope.placedFillersOf(option).reduce((line, one) => line || tryOnParser(one), "");
    return own ? own.get(footprints, () => byName() || (this.consult(player, byPlace) ?? "")) : byName();
  }

  private bareCommandsOf(player: Entity): { action: Action; line: string; trial: Memo<Trial> }[] {
    const find = () =>
      Array.from(bareCommands(player, undefined), ({ action, describe }) => ({
        action,
        line: describe()?.line ?? "",
        trial: new Memo<Trial>(),
      }));
    return getOrCreate(this.bare, player, () => this.consult(player, find) ?? []);
  }

  /** Gives nothing if a rule asks a question. */
  private consult<Value>(player: Entity, work: () => Value): Value | undefined {
    return this.engine.kernel.silencing(isProse, () => readOnly(this.engine, () => actingAs(player, work)));
  }
}
