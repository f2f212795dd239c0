import { once } from "node:events";
import { createServer } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { connectToRedis } from "../../src/server/colyseus/redis.ts";

test.each([
  ["localhost", ["localhost"]],
  ["127.0.0.1", []],
])("rediss://%s names the server as %j", async (host, expected) => {
  const names = new Set<string>();
  // The name comes in the first message, so the server needs no certificate to hear it.
  const server = createServer({
    SNICallback(name, done) {
      names.add(name);
      done(null);
    },
  }).listen(0, host);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await expect(connectToRedis(`rediss://${host}:${port}`)).rejects.toThrow(/cannot be used.*handshake/s);
  expect([...names]).toEqual(expected);
});
