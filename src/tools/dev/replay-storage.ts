import { MemoryStorage, type Transcript } from "../../session/storage.ts";

/** A replay does each SAVE again, which must not touch a player's files. */
export class ReplayStorage extends MemoryStorage {
  override startTranscript(): Transcript {
    throw new Error('Record transcripts with "rulewright play". Here, /history lists the commands.');
  }
}
