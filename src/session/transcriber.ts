import { MAX_LINE } from "../parser/interpreter.ts";
import { sessionSays as says } from "../story/wording.ts";
import { asPlainText } from "../text/marks.ts";
import type { Reply } from "./reply.ts";
import { outcome, plainReason } from "./requests.ts";
import type { Storage, Transcript } from "./storage.ts";
import { directive, exchange, isComment } from "./transcript-format.ts";
import type { TurnLoop } from "./turn-loop.ts";

const MAX_COMMENT = 10_000;

/** What it takes to play a transcript again. */
export interface Origin {
  readonly seed: number;
  readonly seat: string | undefined;
  save(): string;
}

/** Keeps the transcript that SCRIPT asks for. */
export class Transcriber {
  /** Whether the seed alone leads to the line that is being played. */
  isAtOpening = true;
  private transcript: Transcript | undefined = undefined;
  private isEmpty = false;

  /** There is no `origin` if the seed is a secret from the player. */
  constructor(
    private readonly loop: TurnLoop,
    private readonly storage: Storage,
    private readonly origin: Origin | undefined,
  ) {
    loop.handlers.startTranscript = () => this.start();
    loop.handlers.stopTranscript = () => this.stop();
  }

  add(line: string, reply: Reply): void {
    const limit = isComment(line) ? MAX_COMMENT : MAX_LINE + 1;
    try {
      this.transcript?.append(this.headed(`${exchange(asPlainText(line.slice(0, limit)), reply.text)}\n`));
    } catch (error) {
      this.transcript = undefined;
      this.loop.runner.say(says.transcriptFailed({ reason: plainReason(error) }));
    }
    this.isAtOpening = this.isEmpty = false;
  }

  /** A transcript's first entry comes with what it takes to play the rest again. */
  private headed(entry: string): string {
    const { origin } = this;
    if (!this.isEmpty || origin === undefined) return entry;
    const save = this.isAtOpening ? "" : `${directive("save", origin.save())}\n`;
    return `${directive("seed", origin.seed)}${directive("seat", origin.seat)}\n${entry}${save}`;
  }

  private start(): boolean {
    try {
      this.isEmpty ||= this.transcript === undefined;
      this.transcript ??= this.storage.startTranscript();
    } catch (error) {
      return outcome(this.loop, false, says.transcriptFailed({ reason: plainReason(error) }));
    }
    return outcome(this.loop, true, says.transcriptOn({ place: this.transcript.place }));
  }

  private stop(): boolean {
    const wasOn = this.transcript !== undefined;
    this.transcript = undefined;
    return outcome(this.loop, wasOn, wasOn ? says.transcriptOff() : says.noTranscript());
  }
}
