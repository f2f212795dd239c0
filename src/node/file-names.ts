import { createHash } from "node:crypto";
import { join } from "node:path";
import envPaths from "env-paths";

const PLAIN_NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9-]{0,59}$/;

/** A name of its own for any text, on any file system: the text itself if it is plain, or else a hint and a hash. */
export function fileNameFor(text: string): string {
  if (PLAIN_NAME.test(text)) return text;
  const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return `${words.join("-").slice(0, 40)}_${createHash("sha256").update(text, "utf16le").digest("hex").slice(0, 16)}`;
}

/** Where all that belongs to one game is kept. It is made when something is first written there. */
export function gameFolder(id: string): string {
  return join(envPaths("rulewright", { suffix: "" }).data, fileNameFor(id));
}
