import { sortedVerbsFor } from "../../parser/grammar.ts";
import { Lexicon, type Vocabulary } from "../../parser/lexicon.ts";
import { call } from "../../rules/ambient.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID, storyInfo } from "../../story/story-info.ts";
import type { Heading } from "../../story/view.ts";
import type { Entity } from "../../world/entity.ts";
import { Cell } from "./cells.ts";
import { sameItems, type Viewpoint } from "./viewpoint.ts";

/** Works out one seat's heading, keeping the parts that cannot have changed. */
export class Headings {
  private title: string | undefined = undefined;
  private words: Heading["words"] | undefined = undefined;
  private nouns: { sources: readonly Vocabulary[]; words: readonly string[] } = { sources: [], words: [] };
  private frame: Pick<Heading, "status" | "prompt"> | undefined = undefined;
  private readonly dropFrame = (): void => {
    this.frame = undefined;
  };
  private readonly statusCell = new Cell(this.dropFrame);
  private readonly promptCell = new Cell(this.dropFrame);

  constructor(private readonly viewpoint: Viewpoint) {}

  close(): void {
    this.statusCell.drop();
    this.promptCell.drop();
  }

  /** For when something has come into view, or left it. */
  forgetWords(): void {
    this.words = undefined;
  }

  current(): Heading {
    // In a shared world it is asked for after each neighbour's turn, and most of those leave it as it was.
    const { viewpoint } = this;
    const { character, cells, engine, seat } = viewpoint;
    if (this.frame === undefined || character === undefined) {
      const status = viewpoint.run((seat) => call("status", seat), character && this.statusCell);
      const prompt = viewpoint.run((seat) => call("prompt", seat), character && this.promptCell);
      this.frame = {
        status: { left: String(status?.left ?? ""), right: String(status?.right ?? "") },
        prompt: String(prompt ?? "> "),
      };
    }
    if (this.words === undefined || character === undefined || engine.kernel.sharing?.player === character) {
      this.words = viewpoint.run((seat) => ({ verbs: sortedVerbsFor(seat), nouns: this.nounsFor(seat) }));
    }
    this.title ??= cells.run(() => storyInfo().title ?? storyInfo().id);
    return {
      title: this.title ?? "",
      seat,
      ...this.frame,
      words: this.words ?? { verbs: [], nouns: [] },
      ended: (character ?? engine.entity(STORY_ID))?.maybe(Ended)?.text ?? null,
    };
  }

  private nounsFor(seat: Entity): readonly string[] {
    const sources = new Lexicon(seat).entries().map(({ vocabulary }) => vocabulary);
    if (!sameItems(sources, this.nouns.sources)) {
      const words = new Set<string>();
      for (const source of sources) for (const word of source.words) words.add(word);
      this.nouns = { sources, words: Object.freeze([...words].sort()) };
    }
    return this.nouns.words;
  }
}
