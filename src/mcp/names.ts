// MCP allows almost any name, but a model's API refuses a whole request for one that it does not. These suit the
// strictest of Anthropic's, OpenAI's and Google's rules.

export interface NameRule {
  readonly unfit: RegExp;
  readonly most: number;
}

/** The APIs allow 64 characters, but clients add a prefix. */
export const TOOL_NAME: NameRule = { unfit: /[^\w-]+/g, most: 48 };
/** Short of 64, to leave room for a count. */
export const PROPERTY_NAME: NameRule = { unfit: /\W+/g, most: 58 };

/** By key, a name of its own. A key that will do as it stands is never displaced by one that had to be changed. */
export function namesFor(
  keys: readonly string[],
  { unfit, most }: NameRule,
  reserved: readonly string[] = [],
): Map<string, string> {
  const fitted = (key: string): string =>
    (reserved.includes(key) ? `game_${key}` : key)
      .replace(unfit, "_")
      .replace(/^(?![A-Za-z_])/, "_")
      .slice(0, most);
  const isFit = (key: string): number => Number(fitted(key) === key);
  const taken = new Set(reserved);
  const names = new Map<string, string>();
  for (const key of keys.toSorted((one, other) => isFit(other) - isFit(one))) {
    let name = fitted(key);
    for (let count = 2; taken.has(name); count++) name = `${fitted(key)}_${count}`;
    taken.add(name);
    names.set(key, name);
  }
  return names;
}
