// What the subcommands write to standard output.
import { Writable } from "node:stream";
import picocolors from "picocolors";
import type { Colors } from "picocolors/types.js";
import { printableJson } from "../node/printable.ts";

export const isInteractive = (): boolean => process.stdin.isTTY === true && process.stdout.isTTY === true;

/** Left to itself, picocolors colours even a pipe or a file whenever CI is set. */
export function coloursFor(isTerminal: boolean): Colors {
  return picocolors.createColors(isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

export const jsonLine = (value: unknown): string => `${printableJson(JSON.stringify(value))}\n`;

export function writeJson(value: unknown): void {
  process.stdout.write(jsonLine(value));
}

/** Writes the report of a check, as JSON or in words, and sets the exit code by it. */
export function writeReport<Report extends { readonly ok: boolean }>(
  report: Report,
  asJson: boolean | undefined,
  show: (report: Report, colours: Colors) => string,
): void {
  if (asJson) writeJson(report);
  else console.log(show(report, coloursFor(process.stdout.isTTY === true)));
  process.exitCode = report.ok ? 0 : 1;
}

/** Returns the only stream that still reaches standard output. Every other write there goes to standard error. */
export function claimStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  // A failure is left to the listener on standard output, which ends the process.
  return new Writable({ write: (chunk, _, done) => write(chunk, () => done()) });
}
