// The ways that one piece of work can go: how the player answers its questions and, in a proof, how its dice fall.
import type { Kernel } from "../../rules/kernel.ts";
import { setting } from "../../text/render.ts";

/** For each choice in turn, which way it goes. One that is left out goes the first way. */
export type Script = readonly number[];

const MAX_FACES = 100;
const MAX_WAYS = 1000;
const MAX_CHOICES = 200;
/** Where a draw has too many results to try, those at these shares of its range are tried. */
const SAMPLES = [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1 - Number.EPSILON];

/** Unwinds work that keeps on asking, or rolling. */
export class TooManyChoices extends Error {}

export class Choices {
  /** Whether some ways have been left untried, since `each` began. */
  isPartial = false;
  private script: Script = [];
  private counts: number[] = [];
  private rollsEveryWay = false;

  constructor(private readonly kernel: Kernel) {
    const { dice } = kernel.state;
    const [int, float, shuffle] = [dice.int.bind(dice), dice.float.bind(dice), dice.shuffle.bind(dice)];
    // The turn's own draw belongs to no rule, and one in the midst of a text only picks its words.
    const isChoice = (): boolean => this.rollsEveryWay && kernel.ruleId !== null && setting.reader === undefined;
    const sample = (): number => {
      this.isPartial = true;
      return SAMPLES[this.choose(SAMPLES.length)] as number;
    };
    dice.int = (min, max) => {
      const [rolled, faces] = [int(min, max), max - min + 1];
      if (!isChoice()) return rolled;
      return min + (faces <= MAX_FACES ? this.choose(faces) : Math.floor(sample() * faces));
    };
    dice.float = () => (isChoice() ? sample() : float());
    dice.shuffle = (items) => {
      const left = [...items];
      return isChoice() ? items.flatMap(() => left.splice(this.choose(left.length), 1)) : shuffle(items);
    };
  }

  choose(count: number): number {
    if (this.counts.length === MAX_CHOICES) this.kernel.journal.abort(new TooManyChoices());
    return Math.min(count - 1, this.script[this.counts.push(count) - 1] ?? 0);
  }

  following<Value>(script: Script, work: () => Value): Value {
    [this.script, this.counts] = [script, []];
    return work();
  }

  /** Runs `work` once for each way of answering it and, if `withDice`, each way that they can fall. */
  each<Value>(withDice: boolean, work: (script: Script) => Value): Value[] {
    const values: Value[] = [];
    [this.rollsEveryWay, this.isPartial] = [withDice, false];
    try {
      for (let script: Script = []; values.length < MAX_WAYS; ) {
        values.push(this.following(script, () => work(script)));
        const taken = this.counts.map((_, at) => script[at] ?? 0);
        const last = taken.findLastIndex((way, at) => way + 1 < (this.counts[at] as number));
        if (last < 0) return values;
        script = [...taken.slice(0, last), (taken[last] as number) + 1];
      }
      this.isPartial = true;
      return values;
    } finally {
      this.rollsEveryWay = false;
    }
  }
}
