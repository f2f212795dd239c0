import type { Engine } from "../commands/engine.ts";
import type { JsonAction } from "../commands/json-actions.ts";
import { show } from "../rules/show.ts";
import { asPlainText } from "../text/marks.ts";
import { isPlainObject } from "../world/json.ts";

/** Whether a field of a verb's payload names a thing. */
export const isThingField = (field: string): boolean => /^(thing\d*|other|listener)$/.test(field);

/**
 * A session takes a thing by its id, so trying "true-key" would show which key that is. Ids heed case and names do
 * not, so this respells any noun that is an id. `asGiven` puts the spelling back where an error quotes it.
 */
export function withoutIds(action: JsonAction, engine: Engine): { named: JsonAction; asGiven(text: string): string } {
  const isId = (noun: string): boolean => engine.entity(noun) !== undefined;
  const respelt = new Map<string, string>();
  const respell = (field: string, given: unknown): unknown => {
    const noun = typeof given === "string" && isThingField(field) ? asPlainText(given) : undefined;
    if (noun === undefined || !isId(noun)) return given;
    const cases = [noun.replace(/[a-z]/g, (letter) => letter.toUpperCase()), noun.toLowerCase()];
    const name = cases.find((spelling) => !isId(spelling)) ?? `the ${noun}`;
    respelt.set(show(name), show(noun));
    return name;
  };
  const payload = isPlainObject(action.payload)
    ? Object.fromEntries(Object.entries(action.payload).map(([field, given]) => [field, respell(field, given)]))
    : action.payload;
  return {
    named: { ...action, payload },
    asGiven: (text) => [...respelt].reduce((mended, [name, noun]) => mended.replace(name, () => noun), text),
  };
}
