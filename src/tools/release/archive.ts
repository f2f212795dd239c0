// The zip of a release.
import { existsSync, readFileSync } from "node:fs";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { UsageError } from "../../node/faults.ts";
import { writeAtomically, writingTo } from "../../node/files.ts";

export const RECORD = "metadata.iFiction";

/** As many as itch.io takes. The limits on a game's media keep it well within the sizes that itch.io takes. */
const MAX_FILES = 1000;

function isReleaseOf(ifid: string, file: string): boolean {
  try {
    const record = unzipSync(readFileSync(file), { filter: ({ name }) => name === RECORD })[RECORD];
    return record !== undefined && strFromU8(record).includes(`<ifid>${ifid}</ifid>`);
  } catch {
    return false;
  }
}

/** Only an earlier release of the same game is written over. */
export function refuseToOverwrite(file: string, ifid: string): void {
  if (!/\.zip$/i.test(file)) throw new UsageError(`A release is a zip, so ${file} must end in .zip.`);
  if (existsSync(file) && !isReleaseOf(ifid, file))
    throw new UsageError(`${file} is not a release of this game, so it is not written over. Name another with --out.`);
}

/** Gives its size in bytes. */
export function writeArchive(file: string, contents: Readonly<Record<string, Uint8Array>>): number {
  const count = Object.keys(contents).length;
  if (count > MAX_FILES)
    throw new UsageError(
      `The release has ${count} files, and itch.io takes ${MAX_FILES}. Use fewer pictures or sounds.`,
    );
  const zip = zipSync(contents);
  writingTo(file, () => writeAtomically(file, zip));
  return zip.length;
}
