/** One end of a channel for JSON messages, which arrive in order. */
export interface Transport {
  send(message: unknown): void;
  /** Sets the one receiver. */
  listen(receive: (message: unknown) => void): void;
  close(): void;
}

/** A Web Worker or its `self`, a `worker_threads` worker or its `parentPort`, or a message port. */
export interface Port {
  postMessage(message: unknown): void;
  on?(type: string, listener: (value: unknown) => void): unknown;
  addEventListener?(type: never, listener: never): void;
  start?(): void;
  terminate?(): unknown;
  close?(): void;
}

type WebListen = (type: string, listener: (event: { data?: unknown; message?: unknown }) => void) => void;

/** `onError` hears of a worker's uncaught error. */
export function portTransport(port: Port, onError?: (error: unknown) => void): Transport {
  let receiver: ((message: unknown) => void) | undefined;
  const addEventListener = port.addEventListener?.bind(port) as WebListen | undefined;
  if (onError && port.on) port.on("error", onError);
  else if (onError) addEventListener?.("error", ({ message }) => onError(message ?? "The worker failed to load."));
  let isListening = false;
  return {
    send: (message) => port.postMessage(message),
    listen(receive) {
      receiver = receive;
      if (isListening) return;
      isListening = true;
      if (port.on) port.on("message", (message) => receiver?.(message));
      else addEventListener?.("message", ({ data }) => receiver?.(data));
      port.start?.();
    },
    close() {
      receiver = undefined;
      if (port.terminate) port.terminate();
      else port.close?.();
    },
  };
}

/** Two ends in one thread. As between threads, a message is copied, and arrives after its sender has returned. */
export function transportPair(): [Transport, Transport] {
  const ends = [new End(), new End()] as const;
  [ends[0].other, ends[1].other] = [ends[1], ends[0]];
  return [...ends];
}

class End implements Transport {
  other: End | undefined = undefined;
  private receive: ((message: unknown) => void) | undefined = undefined;
  private readonly arrived: unknown[] = [];

  send(message: unknown): void {
    const { other } = this;
    if (other?.other === undefined) return;
    other.arrived.push(structuredClone(message));
    queueMicrotask(() => other.drain());
  }

  listen(receive: (message: unknown) => void): void {
    this.receive = receive;
    queueMicrotask(() => this.drain());
  }

  close(): void {
    this.other = this.receive = undefined;
  }

  private drain(): void {
    while (this.receive && this.arrived.length > 0) this.receive(this.arrived.shift());
  }
}
