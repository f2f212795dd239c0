// Every message between a host and a seat's client. Nothing here may import the engine, which a page leaves to its worker.
import * as z from "zod";
import type { Appearance } from "../story/view.ts";
import { STYLES } from "../text/marks.ts";
import { CUES } from "../text/spans.ts";
import { isPlainObject } from "../world/json.ts";

export const VERSION = 1;

const Fields = z.custom<Record<string, unknown>>(isPlainObject, "expected an object");
/** As z.record, which would drop the name "__proto__". */
const byName = <Value>(schema: z.ZodType<Value>) =>
  z.custom<Record<string, Value>>(
    (all) => isPlainObject(all) && Object.values(all).every((one) => schema.safeParse(one).success),
  );
const Id = z.int().nonnegative();

const request = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ v: z.literal(VERSION), type: z.literal(type), id: Id, ...shape });

/** True from a client that keeps a transcript. SCRIPT then leaves that to it, and the reply has notes. */
const keepsTranscript = z.boolean().optional();

export const ClientMessage = z.discriminatedUnion("type", [
  request("start", {}),
  request("setOption", { name: z.string(), value: z.unknown() }),
  request("setOptions", { values: Fields }),
  request("getOptions", {}),
  // An action's `answers` name things by the author's ids, so a client answers with `choose` instead.
  // `about` is the view's id for the entity whose offer the line is.
  request("action", { input: z.union([z.string(), Fields]), about: z.string().optional(), keepsTranscript }),
  request("cheat", { name: z.string(), params: z.unknown().optional() }),
  request("choose", { choice: Id, answer: z.union([z.int(), z.string()]), keepsTranscript }),
  request("resync", {}),
  request("restart", { options: Fields.optional() }),
  request("quit", {}),
]);
export type ClientMessage = z.output<typeof ClientMessage>;

const ErrorCode = z.enum([
  "BAD_MESSAGE",
  "BAD_VERSION",
  "NOT_STARTED",
  "ALREADY_STARTED",
  "NOT_ALLOWED",
  "BAD_OPTION",
  "BAD_ACTION",
  "BAD_CHOICE",
  "BUSY",
  "FAULT",
  "STUCK",
  "CLOSED",
]);
export type ErrorCode = z.output<typeof ErrorCode>;

export interface HostError {
  readonly code: ErrorCode;
  readonly message: string;
}

const Words = z.array(z.string()).readonly();
const View = z.object({
  title: z.string(),
  seat: z.string(),
  status: z.object({ left: z.string(), right: z.string() }),
  prompt: z.string(),
  words: z.object({
    verbs: Words,
    nouns: Words,
    names: z
      .array(z.object({ after: Words, names: Words }))
      .readonly()
      .exactOptional(),
  }),
  ended: z.string().nullable(),
  entities: z.record(z.string(), z.custom<Appearance>(isPlainObject)),
});

/** The part of RFC 6902 that a host uses: on a field of the view, a list of its words, or one of its entities. */
const Path = z.string().regex(/^\/(title|status|prompt|ended|words\/(verbs|nouns|names)|entities\/e\d+)$/);
const Operation = z.discriminatedUnion("op", [
  z.object({ op: z.enum(["add", "replace"]), path: Path, value: z.unknown() }),
  z.object({ op: z.literal("remove"), path: Path }),
]);
export type Operation = z.output<typeof Operation>;

export const Span = z.object({
  text: z.string(),
  styles: z.array(z.enum(STYLES)).readonly(),
  link: z.string().optional(),
  names: Words.optional(),
  block: z.string().optional(),
  cue: z.object({ kind: z.enum(CUES), name: z.string().optional() }).optional(),
});
const PendingChoice = z.object({ id: Id, prompt: z.string(), choices: Words.nullable() });
export type PendingChoice = z.output<typeof PendingChoice>;
const OptionInfo = z.object({ value: z.unknown(), schema: Fields });
export type OptionInfo = z.output<typeof OptionInfo>;

const hostMessage = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ v: z.literal(VERSION), type: z.literal(type), ...shape });

export const HostMessage = z.discriminatedUnion("type", [
  hostMessage("snapshot", { seq: Id, view: View }),
  hostMessage("patch", { seq: Id, ops: z.array(Operation), isLast: z.boolean() }),
  hostMessage("reply", {
    id: Id.nullable(),
    input: z.string().nullable(),
    spans: z.array(Span),
    question: z.string().nullable(),
    /** Only for a client without a view, in a reply to its own request or on its arrival. */
    prompt: z.string().optional(),
    /** Present if UNDO would take something back. */
    canUndo: z.literal(true).optional(),
    /** Only for a client that keeps a transcript. */
    notes: Words.optional(),
  }),
  hostMessage("notification", { text: z.string() }),
  hostMessage("chooseFromList", { choice: PendingChoice }),
  hostMessage("choiceClosed", {}),
  hostMessage("options", { options: byName(OptionInfo), cheats: byName(Fields) }),
  hostMessage("restart", {}),
  hostMessage("quit", {}),
  // With the latest number, so that the loss of a last patch is noticed too.
  hostMessage("done", { id: Id, seq: Id }),
  hostMessage("error", { id: Id.nullable(), code: ErrorCode, message: z.string() }),
]);
export type HostMessage = z.output<typeof HostMessage>;

export type Without<Message, Field extends string> = Message extends unknown ? Omit<Message, Field> : never;

/** A handler for every type of message, so that the compiler notices a missing one. */
export type Receivers<Message extends { type: string }, Rest extends unknown[] = []> = {
  readonly [Type in Message["type"]]: (message: Extract<Message, { type: Type }>, ...rest: Rest) => void;
};

export function deliver<Message extends { type: string }, Rest extends unknown[]>(
  receivers: Receivers<Message, Rest>,
  message: Message,
  ...rest: Rest
): void {
  (receivers[message.type as Message["type"]] as (message: Message, ...rest: Rest) => void)(message, ...rest);
}

/** A refused request. Its message is safe to send to the client. */
export class RequestError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function idOf(raw: unknown): number | null {
  return (isPlainObject(raw) ? Id.safeParse(raw.id).data : undefined) ?? null;
}

export function readMessage<Message>(schema: z.ZodType<Message>, raw: unknown): Message | RequestError {
  if (!isPlainObject(raw)) return new RequestError("BAD_MESSAGE", 'A message is an object with "v" and "type".');
  if (raw.v !== VERSION) {
    const given = typeof raw.v === "number" ? `is of version ${raw.v}` : 'has no version number, "v"';
    return new RequestError("BAD_VERSION", `The message ${given}, and this side speaks version ${VERSION}.`);
  }
  const parsed = schema.safeParse(raw);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  return new RequestError("BAD_MESSAGE", `Bad message${path.length > 0 ? ` at "${path.join(".")}"` : ""}: ${message}`);
}
