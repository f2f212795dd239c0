import type { JsonAction } from "../commands/json-actions.ts";
import type { Appearance, View } from "../story/view.ts";
import type { Span } from "../text/spans.ts";
import {
  type ClientMessage,
  deliver,
  type HostError,
  HostMessage,
  type Operation,
  type OptionInfo,
  type PendingChoice,
  type Receivers,
  RequestError,
  readMessage,
  VERSION,
  type Without,
} from "./protocol.ts";
import type { Transport } from "./transport.ts";

export interface ShownReply {
  /** Null for text that this client did not ask for. */
  readonly input: string | null;
  readonly text: string;
  readonly spans: readonly Span[];
  readonly question: string | null;
  /** What the engine reports of the line, if the client `keepsTranscript`. */
  readonly notes?: readonly string[];
}

export type Result =
  { readonly ok: true; readonly reply: ShownReply | undefined } | { readonly ok: false; readonly error: HostError };

export interface ClientEvents {
  view: View;
  reply: ShownReply;
  notification: string;
  choice: PendingChoice | undefined;
  options: Readonly<Record<string, OptionInfo>>;
  error: HostError;
  restart: undefined;
  quit: undefined;
}

interface Call {
  readonly resolve: (result: Result) => void;
  reply?: ShownReply;
}

const CLOSED: HostError = { code: "CLOSED", message: "This client has left the game." };

/** One seat's side of the protocol. */
export class Client {
  view: View | undefined = undefined;
  choice: PendingChoice | undefined = undefined;
  options: Readonly<Record<string, OptionInfo>> = {};
  /** By name, the JSON Schema of the params of each cheat that the host allows. */
  cheats: Readonly<Record<string, Readonly<Record<string, unknown>>>> = {};
  hasQuit = false;
  /** As of the latest reply. */
  canUndo = false;
  /** Sent with each line. With `keepsTranscript`, SCRIPT leaves that to this client, and replies have `notes`. */
  lineOptions: { readonly keepsTranscript?: boolean } = {};
  private seq = 0;
  private chunks: Operation[] = [];
  /** While a snapshot is on its way, patches are of no use. */
  private resyncing: Promise<Result> | undefined = undefined;
  private lastId = 0;
  private readonly calls = new Map<number, Call>();
  private readonly listeners = new Map<string, Set<(value: never) => void>>();

  private readonly receivers: Receivers<HostMessage> = {
    snapshot: ({ seq, view }) => {
      this.seq = seq;
      this.chunks = [];
      this.resyncing = undefined;
      this.show(view);
    },
    patch: ({ seq, ops, isLast }) => {
      if (this.resyncing || this.view === undefined || seq !== this.seq + 1) return void this.catchUp();
      this.seq = seq;
      this.chunks.push(...ops);
      if (isLast) this.show(patched(this.view, this.chunks.splice(0)));
    },
    reply: ({ id, input, spans, question, notes, canUndo = false }) => {
      this.canUndo = canUndo;
      const shown = (spans: Span[]) => ({
        input,
        spans,
        question,
        text: spans.map(({ text }) => text).join(""),
        ...(notes && { notes }),
      });
      const call = id === null ? undefined : this.calls.get(id);
      // A reply comes in parts if there were notifications in the middle of it.
      const earlier = call?.reply?.text ? [...call.reply.spans, { text: "\n\n", styles: [] }] : [];
      if (call) call.reply = shown([...earlier, ...spans]);
      this.emit("reply", shown(spans));
    },
    notification: ({ text }) => this.emit("notification", text),
    chooseFromList: ({ choice }) => this.offer(choice),
    choiceClosed: () => this.offer(undefined),
    options: ({ options, cheats }) => {
      this.options = options;
      this.cheats = cheats;
      this.emit("options", options);
    },
    restart: () => this.emit("restart", undefined),
    quit: () => {
      this.hasQuit = true;
      this.offer(undefined);
      this.emit("quit", undefined);
    },
    done: ({ id, seq }) => {
      const finish = (): void => this.settle(id, { ok: true, reply: this.calls.get(id)?.reply });
      if (seq === this.seq || this.hasQuit) finish();
      else this.catchUp().then(finish);
    },
    error: ({ id, code, message }) => this.fail(id, { code, message }),
  };

  constructor(private readonly transport: Transport) {
    transport.listen((raw) => {
      const message = readMessage(HostMessage, raw);
      if (message instanceof RequestError) this.fail(null, { code: message.code, message: message.message });
      else deliver(this.receivers, message);
    });
  }

  /** Gives a function that stops it. */
  on<Name extends keyof ClientEvents>(name: Name, listener: (value: ClientEvents[Name]) => void): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  start(): Promise<Result> {
    return this.request({ type: "start" });
  }

  getOptions(): Promise<Result> {
    return this.request({ type: "getOptions" });
  }

  setOption(name: string, value: unknown): Promise<Result> {
    return this.request({ type: "setOption", name, value });
  }

  setOptions(values: Readonly<Record<string, unknown>>): Promise<Result> {
    return this.request({ type: "setOptions", values });
  }

  /** For the line of an offer, `about` is the id in the view of the entity that made it. Its name then means it alone. */
  action(given: string | JsonAction, about?: string): Promise<Result> {
    const input = typeof given === "string" ? given : { ...given };
    return this.request({ type: "action", input, ...(about !== undefined && { about }), ...this.lineOptions });
  }

  cheat(name: string, params?: unknown): Promise<Result> {
    return this.request({ type: "cheat", name, params });
  }

  /** Answers the pending choice with an index, a label or, where any will do, some text. */
  choose(answer: number | string): Promise<Result> {
    return this.request({ type: "choose", choice: this.choice?.id ?? 0, answer, ...this.lineOptions });
  }

  resync(): Promise<Result> {
    return this.request({ type: "resync" });
  }

  /** With `options`, the new game has those, and the defaults of any others. */
  restart(options?: Readonly<Record<string, unknown>>): Promise<Result> {
    return this.request({ type: "restart", ...(options && { options }) });
  }

  quit(): Promise<Result> {
    return this.request({ type: "quit" });
  }

  private request(message: Without<ClientMessage, "v" | "id">): Promise<Result> {
    const id = ++this.lastId;
    return new Promise((resolve) => {
      this.calls.set(id, { resolve });
      if (this.hasQuit) return this.fail(id, CLOSED);
      try {
        this.transport.send({ ...message, v: VERSION, id });
      } catch (error) {
        this.fail(id, { code: "BAD_MESSAGE", message: `It could not be sent. ${error}` });
      }
    });
  }

  private catchUp(): Promise<Result> {
    this.resyncing ??= this.resync().finally(() => {
      this.resyncing = undefined;
    });
    return this.resyncing;
  }

  private settle(id: number, result: Result): void {
    this.calls.get(id)?.resolve(result);
    this.calls.delete(id);
  }

  /** An error that is for no one request ends them all, since their answers may never come. */
  private fail(id: number | null, error: HostError): void {
    for (const one of id === null ? [...this.calls.keys()] : [id]) this.settle(one, { ok: false, error });
    if (error.code === "STUCK") this.offer(undefined);
    this.emit("error", error);
  }

  private show(view: View): void {
    this.view = view;
    this.emit("view", view);
  }

  private offer(choice: PendingChoice | undefined): void {
    if (choice?.id === this.choice?.id) return;
    this.choice = choice;
    this.emit("choice", choice);
  }

  private emit<Name extends keyof ClientEvents>(name: Name, value: ClientEvents[Name]): void {
    for (const listener of [...(this.listeners.get(name) ?? [])]) listener(value as never);
  }
}

/** Changes `entities` in place, since a copy would cost as much as the view. The protocol allows only two depths of path. */
function patched(view: View, operations: readonly Operation[]): View {
  const next: Record<string, unknown> = { ...view };
  const entities = view.entities as Record<string, Appearance>;
  for (const operation of operations) {
    const [, field = "", id] = operation.path.split("/");
    const value = operation.op === "remove" ? undefined : operation.value;
    if (id === undefined) next[field] = value;
    else if (field === "words") {
      const { [id]: _, ...others } = next.words as Record<string, unknown>;
      next.words = value === undefined ? others : { ...others, [id]: value };
    } else if (value === undefined) delete entities[id];
    else entities[id] = value as Appearance;
  }
  return { ...next, entities } as View;
}
