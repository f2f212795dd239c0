import { UsageError } from "../node/faults.ts";
import type { Module } from "../rules/module.ts";
import { SaveError } from "../saves/read-save.ts";
import { print } from "./piped.ts";
import { Playback, readRecording, recordingsIn } from "./recording.ts";
import { openGame } from "./stored-game.ts";

/** Writes what a recorded game showed, as piped play would. Without a path, the recording is the game's latest. */
export async function replayRecording(modules: Module[], path: string | undefined, asJson: boolean): Promise<void> {
  const { start, lines } = readRecording(path ?? latestRecording(modules));
  try {
    const playback = new Playback(modules, start);
    await print([playback.reply, ...lines.map((line) => playback.play(line))], asJson);
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    throw new UsageError(`The recording begins from a save that will not restore. ${error.message}`);
  }
}

function latestRecording(modules: readonly Module[]): string {
  const latest = recordingsIn(openGame({ modules }).storage.folder).at(-1);
  if (latest === undefined) throw new UsageError("This game has no recording yet. Playing it in a terminal makes one.");
  return latest;
}
