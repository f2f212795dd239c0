import { fileURLToPath } from "node:url";

const PACKAGE = new URL(import.meta.url.endsWith(".ts") ? "../../" : "../../../", import.meta.url);

/** Where a part of this package is, as source and as built. A stack names either, by whether its map was read. */
export function ownFolder(part: "src" | "lib" | "game"): [source: string, built: string] {
  return [fileURLToPath(new URL(`${part}/`, PACKAGE)), fileURLToPath(new URL(`dist/${part}/`, PACKAGE))];
}
