import type { IncomingMessage } from "node:http";
import { isIP, isIPv6 } from "node:net";

/** As one form: an IPv4 client of an IPv6 socket has a prefix, and IPv6 has many spellings. */
function plain(address: string): string {
  const bare = address.replace(/^::ffff:(?=\d+\.)|%.*/gi, "");
  return isIPv6(bare) ? new URL(`http://[${bare}]`).hostname.slice(1, -1) : bare;
}

export const isLoopback = (address: string): boolean => /^(127\.[\d.]+|::1)$/.test(plain(address));

/** What limits count by. One IPv6 subscriber has a whole /64. */
export function networkOf(address: string): string {
  const ip = plain(address);
  if (!isIPv6(ip) || isLoopback(ip)) return ip;
  const [head = [], tail = []] = ip.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return `${groups.slice(0, 4).join(":")}::/64`;
}

/** `proxy` is its address, or true for one on this machine. */
export function isProxy(peer: string, proxy: string | boolean | undefined): boolean {
  return typeof proxy === "string" ? plain(peer) === plain(proxy) : proxy === true && isLoopback(peer);
}

/** Only the last forwarded address was written by the proxy. The client could have written the others. */
export function clientAddress({ socket, headers }: IncomingMessage, proxy: string | boolean | undefined): string {
  const peer = socket.remoteAddress ?? "";
  const forwarded = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  return isProxy(peer, proxy) && isIP(forwarded) ? forwarded : peer;
}
