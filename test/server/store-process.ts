// Real server processes, and players who reach them over WebSocket.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { conversation } from "./store-support.ts";

export const ROOT = join(import.meta.dirname, "../..");
export const LEDGER = join(import.meta.dirname, "store-ledger.ts");
export const serving = (data: string, ...flags: string[]): string[] => [
  ...[process.execPath, join(ROOT, "dist/src/cli/bin.cjs"), "serve", LEDGER],
  ...["--port", "0", "--data", data, ...flags],
];

/** Runs a program, which is killed when the test ends. */
export function launch([program, ...args]: string[]) {
  const child = spawn(program, args, { cwd: ROOT });
  const exited = once(child, "close");
  const kill = async (signal: NodeJS.Signals = "SIGKILL") => {
    child.kill(signal);
    return (await exited)[0];
  };
  onTestFinished(async () => void (await kill().catch(() => {})));
  return { child, exited, kill };
}

/** Runs a program until it prints that it is ready, and on what port. */
export async function start(command: string[], ready = /http:\/\/127\.0\.0\.1:(\d+)/) {
  const { child, exited, kill } = launch(command);
  let output = "";
  const [, port] = await new Promise<RegExpExecArray>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        if (ready.test(output)) resolve(ready.exec(output));
      });
    }
    exited.then(([code]) => reject(new Error(`It exited with ${code}: ${output}`)), reject);
  });
  return { child, port: Number(port), kill, output: () => output };
}

/** Resolves once the player is in the world, or the connection has closed. */
export async function logIn({ port }: { port: number }, name: string, password = "a password") {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/`).on("error", () => {});
  onTestFinished(() => socket.terminate());
  const talk = conversation((message) => (isOpen() ? socket.send(JSON.stringify(message)) : talk.endAll()));
  const isOpen = () => socket.readyState === WebSocket.OPEN;
  const closed = new Promise((resolve) => socket.on("close", resolve)).then(talk.endAll);
  await new Promise((resolve) => {
    closed.then(resolve);
    socket.on("message", (data) => {
      const message = JSON.parse(String(data));
      talk.hear(message);
      if (message.type === "snapshot" || message.problem) resolve(undefined);
      else if (message.type === "login" && message.step !== "in")
        socket.send(message.step === "name" ? name : password);
    });
  });
  return { ...talk, closed, isOpen };
}

/** Writes notes until the connection ends or `shouldGoOn` says no, and adds each that is acknowledged. */
export async function keepNoting(player, notes: { sent: number; acknowledged: number[] }, shouldGoOn = () => true) {
  while (player.isOpen() && shouldGoOn()) {
    const number = ++notes.sent;
    if ((await player.play(`note ${number}`)).includes(`Noted ${number}.`)) notes.acknowledged.push(number);
  }
}
