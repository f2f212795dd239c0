import type { Module } from "../rules/module.ts";
import { ProgressTracker } from "../session/progress.ts";
import { imprintOf } from "../session/saves.ts";
import type { Session } from "../session/session.ts";
import { MemoryStorage, type Storage } from "../session/storage.ts";
import { reasonFor } from "../world/fault.ts";
import { Host, type HostOptions } from "./host.ts";
import { deliver, idOf, type Receivers, VERSION } from "./protocol.ts";
import { type Port, portTransport } from "./transport.ts";
import { type FromWorker, ToWorker } from "./wire.ts";

export type WorkerOptions = Pick<HostOptions, "seed" | "cheats" | "aiTimeout" | "undoLimit">;

/** Runs a host in this worker, for the `Supervisor` at the other end of `port`. */
export function serveInWorker(modules: readonly Module[], port: Port, options: WorkerOptions = {}): void {
  const transport = portTransport(port);
  const send = (message: FromWorker): void => transport.send(message);
  const onFault = (error: unknown): void => send({ type: "fault", message: reasonFor(error) });
  const channels = new Map<number, (message: unknown) => void>();
  let host: Host | undefined;

  const receivers: Receivers<ToWorker> = {
    boot({ seed = options.seed, cheats = options.cheats, saves }) {
      const storage = mirrored(saves, (name, save) => send({ type: "stored", name, save }));
      host = new Host({ ...options, modules, seed, cheats, storage: () => storage, onMove: follower(send), onFault });
    },
    connect({ channel, seat, isAi }) {
      host?.connect(
        {
          send: (message) => send({ type: "relay", channel, message }),
          listen: (receive) => channels.set(channel, receive),
          close: () => channels.delete(channel),
        },
        { seat, isAi },
      );
    },
    relay({ channel, message }) {
      const receive = channels.get(channel);
      if (receive) return receive(message);
      const error = {
        v: VERSION,
        type: "error",
        id: idOf(message),
        code: "CLOSED",
        message: "This client has no seat.",
      };
      send({ type: "relay", channel, message: error });
    },
    restore({ save }) {
      try {
        if (host === undefined) throw new Error("The game did not load.");
        host.restore(save);
        send({ type: "restored", problem: null });
      } catch (error) {
        send({ type: "restored", problem: reasonFor(error) });
      }
    },
  };

  transport.listen((raw) => {
    try {
      deliver(receivers, ToWorker.parse(raw));
    } catch (error) {
      onFault(error);
    }
    send({ type: "idle" });
  });
}

/** Tells the owner all that there is, and from then on what changes. */
function follower(send: (message: FromWorker) => void): (session: Session) => void {
  let tracker: ProgressTracker | undefined;
  return (session) => {
    if (tracker) {
      const progress = tracker.take();
      if (progress) send({ type: "moved", progress });
      return;
    }
    tracker = new ProgressTracker(session);
    const whole = tracker.whole();
    send({ type: "moved", progress: { ...whole, entities: [...whole.entities] }, imprint: imprintOf(session.edition) });
  };
}

/** A session's storage is synchronous and the owner is a message away, so the worker keeps a copy. */
function mirrored(saves: readonly [string, string][], onWrite: (name: string, save: string) => void): Storage {
  const copy = new MemoryStorage();
  for (const [name, save] of saves) copy.write(name, save);
  return {
    read: (name) => copy.read(name),
    list: () => copy.list(),
    write(name, save) {
      copy.write(name, save);
      onWrite(name, save);
    },
    startTranscript() {
      throw new Error("A worker keeps no transcripts.");
    },
  };
}
