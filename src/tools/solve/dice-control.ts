import type { Kernel } from "../../rules/kernel.ts";

const MAX_ROLLS = 64;

/** Wraps the solver's random generator, to see the rules' draws and to choose their results. */
export class DiceControl {
  /** How many ways each draw since `begin` could have fallen. */
  private ways: number[] = [];
  private script: readonly number[] | undefined = undefined;

  constructor(kernel: Kernel) {
    const { dice } = kernel.state;
    const [int, float, shuffle] = [dice.int.bind(dice), dice.float.bind(dice), dice.shuffle.bind(dice)];
    dice.int = (min, max) => {
      const rolled = int(min, max);
      const at = this.ways.push(max - min + 1) - 1;
      return this.script ? min + (this.script[at] ?? 0) : rolled;
    };
    dice.float = () => {
      // The turn's own draw, which no rule sees, only moves the generator on.
      if (kernel.ruleId !== null) this.ways.push(Infinity);
      return float();
    };
    dice.shuffle = (items) => {
      this.ways.push(Infinity);
      return shuffle(items);
    };
  }

  get hasDrawn(): boolean {
    return this.ways.length > 0;
  }

  begin(): void {
    this.ways = [];
  }

  /** Whether `holds` is true however the dice fall in it. False if there are too many ways to try. */
  always(holds: () => boolean): boolean {
    let script: number[] = [];
    try {
      for (let rolls = 0; rolls < MAX_ROLLS; rolls++) {
        this.script = script;
        this.begin();
        if (!holds() || this.ways.some((ways) => ways > MAX_ROLLS)) return false;
        const fallen = this.ways.map((_, at) => script[at] ?? 0);
        const last = fallen.findLastIndex((way, at) => way + 1 < (this.ways[at] as number));
        if (last < 0) return true;
        script = [...fallen.slice(0, last), (fallen[last] as number) + 1];
      }
      return false;
    } finally {
      this.script = undefined;
    }
  }
}
