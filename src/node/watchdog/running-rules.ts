import type { Part, Runtime } from "../../rules/stopping.ts";

/** A rule, or a timer or a scene, that is running now. */
interface RunningRule {
  readonly name: string;
  readonly rule: string | null;
  readonly isPart: boolean;
  /** When it was first seen. */
  readonly since: number;
}

/** Measures how long each rule has been running by sampling, so that a dispatch need not read the clock. */
export class RunningRules {
  /** By its part or its dispatch's arguments, which are new each time. */
  private readonly seen = new WeakMap<object, RunningRule>();

  /** The outermost first. */
  at(now: number, runtime: Runtime): RunningRule[] {
    const parts: Part[] = [];
    for (let part = runtime.part; part; part = part.outer) parts.unshift(part);
    return runtime.frames.flatMap((frame) => {
      const rule = frame.rule?.id ?? null;
      const own =
        rule === null ? [] : [this.note(frame.args, { name: `rule "${rule}"`, rule, isPart: false, since: now })];
      const within = parts.filter((part) => part.frame === frame);
      return [
        ...own,
        ...within.map((part) => this.note(part, { name: part.name, rule: part.rule, isPart: true, since: now })),
      ];
    });
  }

  private note(key: object, running: RunningRule): RunningRule {
    if (this.seen.get(key)?.name !== running.name) this.seen.set(key, running);
    return this.seen.get(key) as RunningRule;
  }
}
