import { once } from "node:events";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { LEDGER, ROOT, start as run } from "./store-process.ts";
import { browse, start, temporaryFolder } from "./support.ts";

const H2C = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "AAMAAABkAAQCAAAAAAIAAAAA" };

async function ask(port: number, options: object = {}) {
  const sent = request({ host: "127.0.0.1", port, headers: H2C, ...options }).end();
  const [response] = await once(sent, "response");
  return { status: response.statusCode, body: await text(response), isReused: sent.reusedSocket };
}

test.each([["serve"], ["play", "--web"], ["dev", "--web"]])("%s gives the page to an offer of h2c", async (...args) => {
  const bin = ["env", `XDG_DATA_HOME=${temporaryFolder()}`, process.execPath, join(ROOT, "dist/src/cli/bin.cjs")];
  const { port } = await run([...bin, ...args, LEDGER, "--port", "0"]);
  const plain = await ask(port, { headers: {} });
  expect(plain.body).toMatch(/^<!doctype html>/i);
  expect(await ask(port)).toMatchObject({ status: 200, body: plain.body });
});

test("a request that offers anything but a WebSocket is an ordinary one", async () => {
  const { port } = await start();
  const agent = new Agent({ keepAlive: true });
  onTestFinished(() => agent.destroy());
  expect(await ask(port, { agent, path: "/other" })).toMatchObject({ status: 404 });
  expect(await ask(port, { agent, method: "HEAD" })).toEqual({ status: 200, body: "", isReused: true });
  expect(await ask(port, { headers: { connection: "upgrade", upgrade: "TLS/1.2" } })).toMatchObject({ status: 200 });
  expect(await ask(port, { headers: { ...H2C, host: "other.example" } })).toMatchObject({ status: 403 });
});

test("a WebSocket is pinged 30 seconds after it was last heard, and has 30 more to answer", async () => {
  const server = await start();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { socket, closed } = await browse(server, { autoPong: false });
  const onPing = vi.fn();
  socket.on("ping", onPing);
  /** The client's own ping is answered after any that the server has sent, and ends the silence. */
  const pingsAfter = async (milliseconds: number) => {
    vi.advanceTimersByTime(milliseconds);
    socket.ping();
    await once(socket, "pong");
    return onPing.mock.calls.length;
  };
  expect(await pingsAfter(30_000)).toBe(1);
  expect(await pingsAfter(29_999)).toBe(1);
  expect(await pingsAfter(29_999)).toBe(1);
  expect(await pingsAfter(30_000)).toBe(2);
  expect(await pingsAfter(59_999)).toBe(3);
  vi.advanceTimersByTime(60_000);
  expect(await closed).toContain("stopped answering");
});
