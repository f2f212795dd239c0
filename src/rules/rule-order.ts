import { flatMap } from "../world/flat-map.ts";
import { didYouMean } from "../world/suggest.ts";
import { PHASES } from "./dispatch.ts";
import { LoadError } from "./errors.ts";
import type { Predicate } from "./guards.ts";
import type { LoadedModule, Reordering } from "./module.ts";
import type { RuleDefinition } from "./rule.ts";
import { show } from "./show.ts";

export interface NamedRule {
  /** `module/name`, unique in an engine. */
  readonly id: string;
  readonly module: LoadedModule;
  readonly definition: RuleDefinition;
}

export interface ArrangedRule extends NamedRule {
  /** It is passed over while any of these holds. */
  readonly unless: readonly Predicate[];
  /** Its own, or that of the place which it took or was moved to. */
  readonly priority: number;
}

/** A place in the running order. A replacement takes it over, and the old name still finds it. */
interface Seat {
  /** The records of one rule. */
  records: [NamedRule, ...NamedRule[]];
  priority: number;
  readonly unless: Predicate[];
  readonly edits: { readonly by: LoadedModule; readonly verb: "replaces" | "removes"; readonly id: string }[];
}

export function functionName(definition: RuleDefinition): string {
  // Taken apart here, since the published types would show `record` in the signature, and it is internal.
  const { name, record } = definition;
  if (record) return record.function;
  const end = name.indexOf(": ");
  return end < 0 ? name : name.slice(0, end);
}

/** All rules in running order, once each module has replaced, removed and reordered what it will. */
export function arrange(modules: readonly LoadedModule[]): ArrangedRule[] {
  const arrangement = new Arrangement();
  for (const module of modules) {
    const { rules = [], remove = [], reorder = [], disable = [] } = module.definition;
    for (const definition of rules) LoadError.about(definition, () => arrangement.add(module, definition));
    for (const name of remove) arrangement.edit(module, name, "removes");
    for (const reordering of reorder) arrangement.move(module, reordering);
    for (const { rule, when } of disable) arrangement.disable(module, rule, when);
  }
  return arrangement.finish();
}

class Arrangement {
  /** In load order, so the last runs first. */
  readonly #seats: Seat[] = [];
  readonly #named = new Map<string, NamedRule & { readonly seat: Seat }>();

  add(module: LoadedModule, definition: RuleDefinition): void {
    if (typeof IS_PAGE === "undefined") checkDefinition(module, definition);
    const { name, priority, replaces } = definition;
    const rule = { id: `${module.name}/${name}`, module, definition };
    const twin = this.#named.get(rule.id);
    if (twin && definition.record?.isFirst === false) {
      twin.seat.records.push(rule);
      return;
    }
    if (twin) throw new LoadError(`Duplicate rule "${name}" in module "${module.name}". Give each a label of its own.`);
    const seat: Seat =
      replaces === undefined
        ? { records: [rule], priority: 0, unless: [], edits: [] }
        : this.edit(module, replaces, "replaces");
    if (replaces === undefined) this.#seats.push(seat);
    seat.records = [rule];
    seat.priority = priority ?? seat.priority;
    this.#named.set(rule.id, { id: rule.id, module, definition, seat });
  }

  edit(by: LoadedModule, name: string, verb: "replaces" | "removes"): Seat {
    const { seat, id } = this.#find(by, name, verb, false);
    if (seat.edits.at(-1)?.by === by) throw new LoadError(`Module "${by.name}" replaces or removes "${id}" twice.`);
    seat.edits.push({ by, verb, id });
    return seat;
  }

  disable(by: LoadedModule, name: string, when: Predicate): void {
    const { seat, id } = this.#find(by, name, "disables", false);
    if (typeof when !== "function") throw new LoadError(`Module "${by.name}" disables "${id}", but gives no when.`);
    seat.unless.push(when);
  }

  move(by: LoadedModule, reordering: Reordering): void {
    const { seat } = this.#find(by, reordering.rule, "reorders", true);
    const { before, after, to } = reordering as { before?: string; after?: string; to?: string };
    const peers = this.#inRunningOrder().filter(({ records }) =>
      records.some((one) => seat.records.some((other) => compete(one, other))),
    );
    const beside = before ?? after;
    const end = to === "first" ? peers[0] : to === "last" ? peers.at(-1) : undefined;
    const anchor = beside === undefined ? end : this.#find(by, beside, "reorders beside", true).seat;
    const place = `Module "${by.name}" reorders "${seat.records[0].id}"`;
    if (anchor === undefined) {
      throw new LoadError(`${place}, but needs a before, an after, or a to of "first" or "last".`);
    }
    if (!peers.includes(anchor)) {
      throw new LoadError(`${place} beside "${anchor.records[0].id}", which has another function, arity or phase.`);
    }
    if (anchor === seat) return;
    this.#seats.splice(this.#seats.indexOf(seat), 1);
    this.#seats.splice(this.#seats.indexOf(anchor) + (before !== undefined || to === "first" ? 1 : 0), 0, seat);
    seat.priority = anchor.priority;
  }

  finish(): ArrangedRule[] {
    if (typeof IS_PAGE === "undefined") for (const seat of this.#seats) refuseRivals(seat);
    const kept = this.#inRunningOrder().filter(({ edits }) => edits.at(-1)?.verb !== "removes");
    return flatMap(kept, ({ records, unless, priority }) =>
      records.map(({ id, module, definition }) => ({ id, module, definition, unless, priority })),
    );
  }

  #inRunningOrder(): Seat[] {
    return this.#seats.toReversed().sort((left, right) => right.priority - left.priority || 0);
  }

  #find(by: LoadedModule, name: string, verb: string, mayBeOwn: boolean): NamedRule & { seat: Seat } {
    const all = [...this.#named.values()];
    const isWithinReach = ({ module }: NamedRule): boolean => by.required.has(module) || (mayBeOwn && module === by);
    const matches = all.filter(({ id, definition }) => id === name || definition.name === name);
    const [found, ...others] = matches.filter(isWithinReach);
    const place = `Module "${by.name}" ${verb} ${show(name)}`;
    const rival = others.find(({ seat }) => seat !== found?.seat);
    if (found && rival) {
      throw new LoadError(`${place}, which could be "${found.id}" or "${rival.id}". Give its whole id.`);
    }
    if (found) return found;
    if (matches[0]) throw new LoadError(`${place}, a rule of "${matches[0].module.name}", which it does not require.`);
    const hint = didYouMean(
      String(name),
      all.filter(isWithinReach).flatMap(({ id, definition }) => [definition.name, id]),
    );
    const required = [...by.required].map((module) => `"${module.name}"`).join(", ") || "none";
    throw new LoadError(`${place}, but no such rule is in the modules that it requires (${required}).${hint}`);
  }
}

function compete({ definition: left }: NamedRule, { definition: right }: NamedRule): boolean {
  if (left.phase === "on" || right.phase === "on") return left.fact === right.fact;
  return (
    left.phase === right.phase &&
    left.guards.length === right.guards.length &&
    functionName(left) === functionName(right)
  );
}

/** Two edits of one rule conflict, unless the later module requires the earlier or both remove the rule. */
function refuseRivals({ edits }: Seat): void {
  const last = edits.at(-1);
  if (last === undefined) return;
  const rival = edits.find(
    ({ by, verb }) => by !== last.by && !last.by.required.has(by) && (verb === "replaces" || last.verb === "replaces"),
  );
  if (rival === undefined) return;
  throw new LoadError(
    `Module "${rival.by.name}" ${rival.verb} "${rival.id}", and the unrelated module "${last.by.name}" ${last.verb} it. Settle it by replacing or removing the rule in a module that requires both.`,
  );
}

function checkDefinition(module: LoadedModule, definition: RuleDefinition): void {
  const flaw = flawIn(definition ?? {});
  if (flaw) throw new LoadError(`Rule ${show(definition?.name)} in module "${module.name}" ${flaw}`);
}

function flawIn({ phase, name, guards, body, priority = 0, when = [] }: RuleDefinition): string | undefined {
  if (typeof name !== "string" || !Array.isArray(guards) || typeof body !== "function")
    return 'needs a name, a list of guards and a function: rule.given("f", [], () => 1).';
  if (!PHASES.includes(phase)) return `has the unknown phase ${show(phase)}.${didYouMean(String(phase), PHASES)}`;
  if (typeof priority !== "number" || Number.isNaN(priority))
    return `has the priority ${show(priority)}, which is not a number.`;
  const isCallable = (condition: unknown): boolean => typeof condition === "function";
  if (!(Array.isArray(when) ? when.every(isCallable) : isCallable(when))) return "has a when that is not a function.";
  return undefined;
}
