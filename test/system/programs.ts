import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The program that the environment variable names, or else the first of `names` on PATH. */
export function findProgram(variable: string, names: string[]): string {
  const places = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env[variable] || names.flatMap((name) => places.map((place) => join(place, name))).find(existsSync);
  if (found === undefined) throw new Error(`These tests need ${names[0]}: put it on PATH, or its path in ${variable}.`);
  return found;
}
