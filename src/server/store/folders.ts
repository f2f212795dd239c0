import { closeSync, fsyncSync, mkdirSync, openSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { errnoOf } from "../../node/faults.ts";

/** Windows cannot flush a folder, and journals its entries instead. */
const CAN_SYNC = process.platform !== "win32";

/** What Windows says when either file of a rename is open. */
const IN_USE = ["EPERM", "EBUSY", "EACCES"];
const RETRY_MILLISECONDS = [10, 30, 100, 300, 600];

/** Renames a file that this process has closed. It waits a second for any other, such as a virus scanner, to let go. */
export async function moveFile(from: string, to: string): Promise<void> {
  for (const wait of RETRY_MILLISECONDS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!IN_USE.includes(errnoOf(error) ?? "")) throw error;
      await setTimeout(wait);
    }
  }
  await rename(from, to);
}

/** A new or renamed file is safe only once its folder is on disk too. */
export async function syncFolder(folder: string): Promise<void> {
  if (!CAN_SYNC) return;
  const handle = await open(folder, "r");
  await handle.sync().finally(() => handle.close());
}

export function syncFolderNow(folder: string): void {
  if (!CAN_SYNC) return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes a folder, and any above it, so that they outlast a power cut. */
export function makeFolder(folder: string): void {
  const first = mkdirSync(resolve(folder), { recursive: true });
  if (first === undefined) return;
  for (let made = resolve(folder); made.length >= first.length; made = dirname(made)) syncFolderNow(dirname(made));
}
