import { isIP } from "node:net";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { UsageError } from "../../node/faults.ts";
import { reasonFor } from "../../world/fault.ts";

/** Tries Redis once. The lasting connections try for ever, and so would hide a wrong address or password. */
class Probe extends RedisPresence {
  async ping(): Promise<void> {
    const failure = new Promise<never>((_, reject) => {
      for (const client of [this.pub, this.sub]) client.on("error", reject);
    });
    try {
      await Promise.race([failure, this.pub.ping()]);
    } finally {
      for (const client of [this.pub, this.sub]) client.disconnect();
    }
  }
}

export async function connectToRedis(address: string): Promise<{ presence: RedisPresence; driver: RedisDriver }> {
  if (!(URL.canParse(address) && /^rediss?:\/\/[^/]+(\/\d*)?$/.test(address))) {
    throw new UsageError("Write Redis's address as redis://host:6379, or rediss://user:password@host:6379/0.");
  }
  const url = new URL(address);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  // Node sends the server's name only if asked. It may be neither an address nor end in a dot (RFC 6066, section 3).
  const tls = isIP(host) ? {} : { servername: host.replace(/\.$/, "") };
  const options = {
    host,
    port: Number(url.port || 6379),
    username: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    db: Number(url.pathname.slice(1)),
    ...(url.protocol === "rediss:" && { tls }),
    // Colyseus leaves many commands unawaited, so one that gave up in an outage would end the process.
    maxRetriesPerRequest: null,
  };
  await new Probe({ ...options, commandTimeout: 10_000 }).ping().catch((cause) => {
    throw new UsageError(`Redis at ${url.host} cannot be used. ${reasonFor(cause)}`, { cause });
  });
  return { presence: new RedisPresence(options), driver: new RedisDriver(options) };
}
