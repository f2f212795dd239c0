import { show } from "../rules/show.ts";
import { isPlainObject } from "../world/json.ts";
import { didYouMean } from "../world/suggest.ts";

/**
 * Refuses options that a public function does not have. Those that are `internal` are taken, but never suggested.
 * A function that takes `modules` cannot go without options.
 */
export function readOptions<Options extends object>(
  options: Options | undefined,
  method: string,
  known: readonly (keyof Options & string)[],
  example = "seed: 1",
  internal: readonly (keyof Options & string)[] = [],
): Partial<Options> {
  const names: readonly string[] = [...known, ...internal];
  if (options === undefined && !names.includes("modules")) return {};
  if (!isPlainObject(options))
    throw new TypeError(`The options of ${method} must be an object, such as { ${example} }, not ${show(options)}.`);
  const stray = Object.keys(options).find((name) => !names.includes(name));
  if (stray === undefined) return options;
  throw new TypeError(
    `${method} has no option "${stray}".${didYouMean(stray, known) || ` It has: ${known.join(", ")}.`}`,
  );
}
