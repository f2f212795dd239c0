import { closeSync, fsyncSync, mkdirSync, openSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, resolve } from "node:path";

/** Windows cannot flush a folder, and journals its entries instead. */
const CAN_SYNC = process.platform !== "win32";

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
