// A recording is JSON Lines: how play began, then each input with the results of the storage calls that it made.
// So it plays back the same on any machine, whatever has become of the saves that it restored.

import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { parseJson } from "../commands/json-actions.ts";
import { Rejection } from "../commands/params.ts";
import { UsageError } from "../node/faults.ts";
import { createDatedFile, namesIn } from "../node/files.ts";
import type { Module } from "../rules/module.ts";
import type { Reply } from "../session/reply.ts";
import type { Storage } from "../session/storage.ts";
import { createSession, type Session } from "../session.ts";
import { reasonFor } from "../world/fault.ts";
import { jsonLine } from "./output.ts";

const MAX_RECORDINGS = 20;
const EXTENSION = ".jsonl";

const RecordingStart = z.object({
  rulewright: z.literal("recording"),
  format: z.literal(1),
  game: z.string(),
  seed: z.int(),
  seat: z.string().optional(),
  /** The save from which play was resumed. */
  resumed: z.string().optional(),
});
const StorageResult = z.object({ value: z.unknown().optional(), error: z.string().optional() });
const RecordedInput = z.object({ input: z.string(), disk: z.array(StorageResult).optional() });

export type RecordingStart = Omit<z.output<typeof RecordingStart>, "rulewright" | "format">;
export type StorageResult = z.output<typeof StorageResult>;
export type RecordedInput = z.output<typeof RecordedInput>;

interface Recording {
  readonly start: RecordingStart;
  readonly lines: readonly RecordedInput[];
}

/** The paths of a game's recordings, the oldest first. */
export function recordingsIn(gameFolder: string): string[] {
  const folder = join(gameFolder, "recordings");
  return namesIn(folder, EXTENSION).map((name) => join(folder, name + EXTENSION));
}

/** Returns the new recording's path. The oldest recordings are deleted to keep within the limit. */
export function startRecording(gameFolder: string, start: RecordingStart): string {
  for (const path of recordingsIn(gameFolder).slice(0, 1 - MAX_RECORDINGS)) rmSync(path, { force: true });
  const firstLine = jsonLine({ rulewright: "recording", format: 1, ...start });
  return createDatedFile(join(gameFolder, "recordings"), EXTENSION, firstLine);
}

export function record(path: string, line: RecordedInput): void {
  appendFileSync(path, jsonLine(line));
}

export function readRecording(path: string): Recording {
  try {
    const written = readFileSync(path, "utf8").split(/[\r\n]/);
    // What follows the last line break may be a line whose writing was cut short.
    if (parseJson(written.at(-1) ?? "") instanceof Rejection) written.pop();
    const [start, ...lines] = written.map((line) => line.trim()).filter(Boolean);
    return {
      start: RecordingStart.parse(JSON.parse(start ?? "")),
      lines: lines.map((line) => RecordedInput.parse(JSON.parse(line))),
    };
  } catch (error) {
    const isMalformed = error instanceof SyntaxError || error instanceof z.ZodError;
    throw new UsageError(isMalformed ? `${path} is not a recording, or is damaged.` : reasonFor(error));
  }
}

/** Wraps storage, and passes the result or error of each call to `note`. */
export function observedStorage(storage: Storage, note: (answer: StorageResult) => void): Storage {
  function observed<Value>(use: () => Value): Value {
    try {
      const value = use();
      note({ value });
      return value;
    } catch (error) {
      note({ error: reasonFor(error) });
      throw error;
    }
  }
  return {
    read: (name) => observed(() => storage.read(name)),
    write: (name, contents) => observed(() => storage.write(name, contents)),
    list: () => observed(() => storage.list()),
    describe: (name) => observed(() => storage.describe?.(name) ?? ""),
    startTranscript: () => observed(() => storage.startTranscript()),
  };
}

/** A recording's game, played again without touching the disk. */
export class Playback {
  readonly session: Session;
  /** The latest reply: at first, the opening. */
  reply: Reply;
  private results: StorageResult[] = [];

  constructor(modules: readonly Module[], { game, seed, seat, resumed }: RecordingStart) {
    const storage = (id: string, title: string | undefined): Storage => {
      if (id !== game && title !== game) throw new UsageError(`That is a recording of another game, "${game}".`);
      return {
        read: () => this.nextResult(),
        write: () => this.nextResult(),
        list: () => this.nextResult() ?? [],
        describe: () => this.nextResult(),
        startTranscript: () => ({ ...this.nextResult<{ place: string }>(), append: () => {} }),
      };
    };
    this.session = createSession({ modules, seed, seat, storage });
    this.reply = resumed === undefined ? this.session.opening : this.session.restore(resumed);
  }

  play({ input, disk = [] }: RecordedInput): Reply {
    this.results = [...disk];
    this.reply = this.session.play(input);
    return this.reply;
  }

  private nextResult<Value>(): Value {
    const { value, error } = this.results.shift() ?? {};
    if (error !== undefined) throw new Error(error);
    return value as Value;
  }
}
