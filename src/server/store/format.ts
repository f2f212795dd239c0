// A world's file is lines of `CHECKSUM JSON`: a head, a header, a snapshot in parts, a mark, and a line per commit.
import { crc32 } from "node:zlib";
import { UsageError } from "../../node/faults.ts";
import type { SavedGame } from "../../saves/autosave-format.ts";
import type { Progress, WholeProgress } from "../../saves/save-deltas.ts";
import { SaveBuilder } from "../../saves/save-from-deltas.ts";
import type { SaveHeader } from "../../saves/write-save.ts";
import type { EntityDelta } from "../../world/delta-tracker.ts";

const FORMAT = 1;
const END_OF_SNAPSHOT = '"end of snapshot"';
/** How many entities or facts are turned to text at a time, between which play goes on. */
const PART = 250;
const NEWLINE = 0x0a;

/** Stored data that cannot be used. The message is for whoever runs the server. */
export class StoreError extends UsageError {
  override name = "StoreError";
}

/** Each checksum runs on from the one before, so a line that is lost or moved is noticed too. */
export class Checksums {
  private sum = 0;

  line(json: string): string {
    this.sum = crc32(json, this.sum);
    return `${this.sum.toString(16).padStart(8, "0")} ${json}\n`;
  }
}

/** The records that a file begins with. `header` is JSON. */
export function* snapshotRecords(
  header: string,
  { entities, facts, resume, ...rest }: WholeProgress,
): Generator<string> {
  const part = (fields: Partial<Progress>): string => JSON.stringify({ ...rest, entities: [], facts: [], ...fields });
  yield JSON.stringify({ rulewright: "world", format: FORMAT });
  yield header;
  const some: EntityDelta[] = [];
  for (const entity of entities) if (some.push(entity) === PART) yield part({ entities: some.splice(0) });
  yield part({ entities: some, resume });
  for (const { added, ...range } of facts) {
    for (let at = 0; at < added.length; at += PART) {
      yield part({ facts: [{ ...range, added: added.slice(at, at + PART) }] });
    }
  }
  yield END_OF_SNAPSHOT;
}

export interface Recovered {
  readonly game: SavedGame;
  /** The JSON of the header of the edition that wrote it. */
  readonly header: string;
}

/** The game that a file holds. It drops a torn last line, and throws a StoreError for any other damage. */
export function recover(path: string, bytes: Buffer): Recovered {
  const builder = new SaveBuilder();
  const checksums = new Checksums();
  let header = "";
  let isWhole = false;
  let number = 0;
  for (let start = 0, end = bytes.indexOf(NEWLINE); end >= 0; start = end + 1, end = bytes.indexOf(NEWLINE, start)) {
    number++;
    const line = bytes.toString("utf8", start, end).trim();
    const json = line.slice(9);
    if (checksums.line(json) !== `${line}\n`) {
      // A power cut can leave a hole in the last write, though its end arrived.
      if (end === bytes.length - 1 && line.includes("\0")) break;
      throw damaged(path, number, isWhole);
    }
    if (number === 1) requireFormat(path, JSON.parse(json).format);
    else if (number === 2) header = json;
    else if (json === END_OF_SNAPSHOT) isWhole = true;
    else builder.add(JSON.parse(json) as Progress);
  }
  if (!isWhole) throw damaged(path, number + 1, false);
  return { game: builder.game(JSON.parse(header) as SaveHeader), header };
}

function requireFormat(path: string, format: unknown): void {
  if (format === FORMAT) return;
  throw new StoreError(`${path} is in format ${format}, from a newer Rulewright; this one reads format ${FORMAT}.`);
}

function damaged(path: string, line: number, isAfterSnapshot: boolean): StoreError {
  const remedy = isAfterSnapshot ? `, or keep only its first ${line - 1} lines and lose the play that follows` : "";
  return new StoreError(`${path} is damaged at line ${line}, and has been left as it is. Put back a backup${remedy}.`);
}
