import type { ZodType } from "zod";
import * as z from "zod";
import type { Question } from "../rules/questions.ts";
import { isPlainObject } from "../world/json.ts";
import { parseSafely } from "../world/safe-parse.ts";
import { didYouMean } from "../world/suggest.ts";
import { unknownAction } from "./engine.ts";
import { parseParams, Rejection } from "./params.ts";

export interface JsonAction {
  readonly type: string;
  readonly payload?: unknown;
  /** The answers, in order, to the questions that it will ask. */
  readonly answers?: readonly unknown[] | undefined;
}

/** By type, the schema of each payload. */
export type Payloads = ReadonlyMap<string, ZodType>;

const FIELDS = ["type", "payload", "answers"];

const Answers = z.array(z.unknown()).optional();

export const MAX_JSON = 100_000;

export const isJson = (line: string): boolean => /^\s*\{\s*"/.test(line);

/** A line as an action, yet to be checked. */
export function parseJson(line: string): JsonAction | Rejection {
  if (line.length > MAX_JSON)
    return new Rejection("INVALID_ACTION", `A JSON action may have at most ${MAX_JSON} characters.`);
  try {
    return JSON.parse(line.trim());
  } catch (error) {
    return new Rejection("INVALID_ACTION", `That is not valid JSON. ${(error as Error).message}`);
  }
}

/** An action, or a part of one, as text. */
export function writeJson(value: unknown): string | Rejection {
  try {
    return JSON.stringify(value) ?? "";
  } catch {
    return new Rejection("INVALID_ACTION", "An action must be plain JSON, and not circular or nested thousands deep.");
  }
}

export function actionSchema(payloads: Payloads): ZodType<JsonAction> {
  const [first, ...rest] = [...payloads].map(([type, payload]) =>
    z.object({
      type: z.literal(type),
      payload: parseSafely(payload, {}).success ? z.optional(payload) : payload,
      answers: Answers,
    }),
  );
  return first === undefined ? z.never() : z.discriminatedUnion("type", [first, ...rest]);
}

/** Checks an action as the union would, but with errors that say how to mend it. `offered` may be suggested. */
export function parseAction(
  payloads: Payloads,
  action: unknown,
  offered: () => Iterable<string> = () => payloads.keys(),
): { readonly type: string; readonly data: unknown } | Rejection {
  if (!isPlainObject(action))
    return new Rejection("INVALID_ACTION", 'An action is an object: { "type": ..., "payload": { ... } }.');
  for (const field in action) {
    if (FIELDS.includes(field)) continue;
    const hint = didYouMean(field, FIELDS) || ' Its details belong in "payload".';
    return new Rejection("INVALID_ACTION", `An action has no field "${field}".${hint}`);
  }
  const { type, payload, answers = [] } = action;
  if (typeof type !== "string" || !Array.isArray(answers)) {
    return new Rejection(
      "INVALID_ACTION",
      'An action needs a "type" that is a string, and any "answers" must be a list.',
    );
  }
  const schema = payloads.get(type);
  if (schema === undefined) return unknownAction(type, offered());
  const parsed = parseParams(schema, payload, type, "payload");
  return parsed instanceof Rejection ? parsed : { type, data: parsed.data };
}

/** The choice that one of an action's answers stands for. An entity is given by its id. */
export function readAnswer({ prompt, choices }: Question, given: unknown, at: number): { choice: unknown } | Rejection {
  const written = writeJson(given);
  const place = choices?.findIndex((choice) => JSON.stringify(choice) === written) ?? -1;
  if (choices ? place >= 0 : typeof given === "string") return { choice: choices ? choices[place] : given };
  const wanted = choices ? `one of ${JSON.stringify(choices)}` : "text";
  return new Rejection("INVALID_ACTION", `answers[${at}]: "${prompt}" takes ${wanted}.`);
}
