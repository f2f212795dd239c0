// The shape of the `characters` option, so that a misspelt option stops the game from loading.
import { aCallback, defineOptions, isHandle } from "rulewright/lib/standard";
import * as z from "zod";

function charactersSchema(): z.ZodType {
  const text = z.string();
  const code = aCallback();
  const reference = z.custom((value) => typeof value === "string" || isHandle(value), "must be a handle or an id");
  const isState = (value: unknown): boolean => typeof value === "function" && "tag" in value;
  const stateOrName = z.custom((value) => typeof value === "string" || isState(value), "must be a state or its name");
  const byName = (item: z.ZodType): z.ZodType => z.object().catchall(item);
  const listOrFlag = (item: z.ZodType): z.ZodType =>
    z.preprocess((value) => (typeof value === "boolean" ? [] : value), z.array(item));

  const step = {
    goTo: reference,
    waitsFor: code,
    does: z.tuple([text], z.unknown(), 'must be a list of a verb and its nouns, such as ["take", tray]'),
    says: text,
    bringsUp: text,
    seen: text,
    becomes: stateOrName,
    effect: code,
    waits: z.int().min(0).max(1440),
  };
  // A union would not say which option was wrong.
  const stop = z.preprocess(
    (value) => (typeof value === "object" ? value : { goTo: value }),
    z.strictObject(step).partial(),
  );
  const task = z.strictObject({
    ...step,
    when: code,
    until: code,
    repeats: z.boolean(),
    isQuick: z.boolean(),
    steps: z.array(stop),
  });
  const conduct = {
    ...{ paragraph: text, description: text, details: text, arrives: text, leaves: text, idle: text, unwilling: text },
    ...{ beforehand: byName(z.unknown()), instead: byName(z.unknown()), after: byName(z.unknown()) },
    aka: z.array(text),
    obeys: listOrFlag(text),
    accepts: listOrFlag(reference),
    isHurried: z.boolean(),
    agenda: byName(task.partial()),
    follows: reference,
    home: reference,
    patrol: z.array(stop),
    wanders: z.array(reference),
    stays: z.literal(true),
  };
  const state = z
    .custom<{ options: unknown }>(isState, "must be made with state(...)")
    .transform(({ options }) => options)
    .pipe(z.strictObject({ ...conduct, begins: text, ends: text }).partial());
  const options = z.strictObject({
    ...conduct,
    states: z.array(state),
    starts: stateOrName,
    timetable: byName(z.preprocess((value) => [value].flat(), z.array(stop))),
    daily: z.boolean(),
  });
  const made = z.custom(
    (one) => typeof one === "object" && "options" in Object(one),
    "must be made with character(...)",
  );
  return z.array(made.pipe(z.strictObject({ who: reference, options: options.partial() })));
}

export function defineCharacterOptions(): void {
  defineOptions(() => ({ characters: charactersSchema() }), "cast");
}
