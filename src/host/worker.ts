import type { Module } from "../rules/module.ts";
import { describeGame, type Keeper, readGame } from "../saves/autosave-format.ts";
import { ProgressTracker } from "../saves/save-deltas.ts";
import type { Storage } from "../session/storage.ts";
import type { Session } from "../session.ts";
import { reasonFor } from "../world/fault.ts";
import { Host, type HostOptions } from "./host.ts";
import { deliver, idOf, type Receivers, VERSION } from "./protocol.ts";
import { type Port, portTransport } from "./transport.ts";
import { type FromWorker, ToWorker } from "./worker-messages.ts";

export type WorkerOptions = Pick<HostOptions, "seed" | "cheats" | "mayPass" | "aiTimeout" | "undoLimit">;

/** Runs a host in this worker, for the `Supervisor` at the other end of `port`. */
export function serveInWorker(modules: readonly Module[], port: Port, options: WorkerOptions = {}): void {
  const transport = portTransport(port);
  const send = (message: FromWorker): void => transport.send(message);
  const onFault = (error: unknown): void => send({ type: "fault", message: reasonFor(error) });
  const channels = new Map<number, (message: unknown) => void>();
  const saves = new Map<string, string>();
  /** A callback for each write that the supervisor has not yet answered. */
  const writes: ((problem: string | null) => void)[] = [];
  // A session reads at once and the owner is a message away, so the worker keeps a copy of the saves.
  const storage: Storage = {
    read: (name) => saves.get(name),
    list: () => [...saves.keys()],
    describe: (name) => describeGame(readGame(saves.get(name) ?? "")),
    write: (name, save) =>
      new Promise<void>((resolve, reject) => {
        writes.push((problem) => (problem === null ? resolve() : reject(new Error(problem))));
        send({ type: "store", name, save });
      }),
    startTranscript() {
      throw new Error("A worker keeps no transcripts.");
    },
  };
  let host: Host | undefined;

  const receivers: Receivers<ToWorker> = {
    boot({ seed = options.seed, cheats = options.cheats }) {
      const keep: Keeper = (game, why) => send({ type: "keep", game, why });
      const hooks = { onMove: progressSender(send), keep, onFault };
      host = new Host({ ...options, modules, seed, cheats, storage: () => storage, ...hooks });
    },
    saves(changed) {
      for (const [name, save] of changed.saves) {
        if (save === null) saves.delete(name);
        else saves.set(name, save);
      }
    },
    stored({ problem }) {
      writes.shift()?.(problem);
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
    // The line that waited for a write goes on first, so that the owner would notice if it hung.
    if ((raw as ToWorker | undefined)?.type === "stored") setTimeout(() => send({ type: "idle" }));
    else send({ type: "idle" });
  });
}

/** Sends the supervisor the whole game the first time, and after that only the changes. */
function progressSender(send: (message: FromWorker) => void): (session: Session) => void {
  let tracker: ProgressTracker | undefined;
  return (session) => {
    if (tracker) {
      const progress = tracker.take();
      if (progress) send({ type: "moved", progress });
      return;
    }
    tracker = new ProgressTracker(session.saver);
    const whole = tracker.whole();
    send({
      type: "moved",
      progress: { ...whole, entities: [...whole.entities] },
      header: session.saver.edition.header,
    });
  };
}
