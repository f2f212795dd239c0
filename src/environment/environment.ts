import { readOptions } from "../commands/read-options.ts";
import { show } from "../rules/show.ts";
import { EpisodeError } from "./episode-error.ts";
import { type EnvironmentOptions, type Episode, EpisodeRunner } from "./episode-runner.ts";

export interface Step {
  readonly text: string;
  /** The lines that would change the world. While a question is open, its answers. */
  readonly actions: readonly string[];
  /** The change in the score. */
  readonly reward: number;
  readonly score: number;
  readonly done: boolean;
  readonly won: boolean;
}

export function createEnvironment(options: EnvironmentOptions): Environment {
  const { allow } = readOptions(options, "createEnvironment", ["modules", "text", "allow"], "modules: [...]");
  if (typeof allow === "string") throw new TypeError(`allow must be a list of verbs, such as [${show(allow)}].`);
  return new Environment(new EpisodeRunner(options), undefined);
}

/** One episode at a time of a game, for a program to play. */
export class Environment {
  /** @internal */
  constructor(
    private readonly runner: EpisodeRunner,
    private episode: Episode | undefined,
  ) {}

  /** Starts an episode. With the lines, the seed decides all that happens. */
  reset(seed = 0): Step {
    if (!Number.isSafeInteger(seed)) throw new RangeError(`The seed must be a whole number, not ${show(seed)}.`);
    const [episode, text] = this.runner.begin(seed);
    this.episode = episode;
    return this.stepFor(text, undefined);
  }

  /** Plays one command, or answers the open question. If it cannot, it throws an EpisodeError. */
  step(line: string): Step {
    const runner = this.entered();
    if (typeof line !== "string")
      throw new EpisodeError("NOT_UNDERSTOOD", `A step is a line of text, not ${show(line)}.`);
    const before = runner.score;
    return this.stepFor(runner.play(line), before);
  }

  /** Another environment in the same state, with the same random numbers to come. */
  fork(): Environment {
    if (this.episode === undefined) return new Environment(this.runner.forFork(), undefined);
    return new Environment(this.runner.forFork(), this.entered().copyEpisode());
  }

  /** The same for two states that differ only in pronouns, wording, random numbers to come, or a time that nothing reads. */
  hash(): string {
    return this.entered().hash();
  }

  /** What a player might try, the likeliest first. It gives no secret away. */
  suggestions(): readonly string[] {
    return this.entered().suggestions();
  }

  private entered(): EpisodeRunner {
    if (this.episode === undefined) throw new EpisodeError("NOT_STARTED", "There is no episode yet. Reset first.");
    this.runner.enter(this.episode);
    return this.runner;
  }

  private stepFor(text: string, before: number | undefined): Step {
    const { score, isDone: done, isWon: won } = this.runner;
    return { text, actions: this.runner.listing().lines, reward: score - (before ?? score), score, done, won };
  }
}
