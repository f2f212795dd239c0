// While a line is edited the terminal is in raw mode, where Ctrl-C is only a key, and a busy rule lets no key be read.
import { AsyncResource } from "node:async_hooks";
import { closeSync, constants, openSync, readSync } from "node:fs";
import type { ReadStream } from "node:tty";

const CTRL_C = 3;
const NO_KEYS = Buffer.alloc(0);

/** Gives a function that tells whether Ctrl-C has been pressed. The keys that it reads go on to `input` afterwards. */
export function pollForCtrlC(input: ReadStream): () => boolean {
  let isPressed = false;
  // Bound now, so that playing those keys is not taken for work that the rule left behind.
  const passOnSoon = AsyncResource.bind((keys: Buffer) =>
    // As in any terminal, Ctrl-C drops what was typed ahead.
    process.nextTick(() => input.emit("data", isPressed ? Buffer.of(CTRL_C) : keys)),
  );
  return () => {
    const keys = isPressed ? NO_KEYS : waitingKeys();
    isPressed ||= keys.includes(CTRL_C);
    if (keys.length > 0) passOnSoon(keys);
    return isPressed;
  };
}

/** Reading standard input could block. */
function waitingKeys(): Buffer {
  const keys = Buffer.alloc(4096);
  let terminal: number | undefined;
  try {
    terminal = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
    return keys.subarray(0, readSync(terminal, keys));
  } catch {
    // There are none, or this is Windows, where Ctrl-C is read once the rule has been stopped.
    return NO_KEYS;
  } finally {
    if (terminal !== undefined) closeSync(terminal);
  }
}
