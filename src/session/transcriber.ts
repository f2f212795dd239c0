import { MAX_LINE } from "../parser/interpreter.ts";
import { sessionSays as says } from "../story/wording.ts";
import type { Reply } from "./reply.ts";
import { outcome, plainReason } from "./requests.ts";
import type { Storage, Transcript } from "./storage.ts";
import { directive, exchange, isComment, noteLine } from "./transcript-format.ts";
import type { TurnLoop } from "./turn-loop.ts";

const MAX_COMMENT = 10_000;

/** What it takes to play a transcript again. */
interface Origin {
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
      this.transcript?.append(
        this.headed(`${exchange(line.slice(0, limit), reply.text, reply.notes)}${this.stateAfter(reply)}\n`),
      );
    } catch (error) {
      this.use(undefined);
      this.loop.runner.say(says.transcriptFailed({ reason: plainReason(error) }));
    }
    this.isAtOpening = this.isEmpty = false;
  }

  /** A replay may not have the save that was restored. */
  private stateAfter({ notes }: Reply): string {
    return this.origin && notes.includes("did restore") ? noteLine(`save ${this.origin.save().trim()}`) : "";
  }

  /** A transcript's first entry comes with what it takes to play the rest again. */
  private headed(entry: string): string {
    const { origin } = this;
    if (!this.isEmpty || origin === undefined) return entry;
    const save = this.isAtOpening ? "" : `${directive("save", origin.save())}\n`;
    return `${directive("seed", origin.seed)}${directive("seat", origin.seat)}\n${entry}${save}`;
  }

  private start(): boolean {
    const { seat } = this.loop.seating;
    seat.standing = [];
    if (seat.keepsTranscript) return outcome(this.loop, true, says.transcriptKept());
    let { transcript } = this;
    try {
      this.isEmpty ||= transcript === undefined;
      transcript ??= this.storage.startTranscript();
    } catch (error) {
      return outcome(this.loop, false, says.transcriptFailed({ reason: plainReason(error) }));
    }
    this.use(transcript);
    return outcome(this.loop, true, says.transcriptOn({ place: transcript.place }));
  }

  private use(transcript: Transcript | undefined): void {
    this.transcript = transcript;
    this.loop.seating.seat.isTranscribed = transcript !== undefined;
  }

  private stop(): boolean {
    const wasOn = this.transcript !== undefined || this.loop.seating.seat.keepsTranscript;
    this.use(undefined);
    return outcome(this.loop, wasOn, wasOn ? says.transcriptOff() : says.noTranscript());
  }
}
