import { printableJson } from "../node/printable.ts";

/** As one line of standard output. */
export function writeJson(value: unknown): void {
  process.stdout.write(`${printableJson(JSON.stringify(value))}\n`);
}
