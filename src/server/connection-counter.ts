import { isLoopback, networkOf } from "./addresses.ts";

/** Counts connections, in all and by address. This machine's own have no limit of their own. */
export class ConnectionCounter {
  private total = 0;
  private readonly byNetwork = new Map<string, number>();

  constructor(
    private readonly limit: number,
    private readonly limitPerAddress: number,
  ) {}

  /** Why there is no room, if there is none. */
  refusal(address: string): string | undefined {
    if (this.total >= this.limit) return "The server is full. Try again later.";
    if (isLoopback(address) || (this.byNetwork.get(networkOf(address)) ?? 0) < this.limitPerAddress) return undefined;
    return `Your address already has ${this.limitPerAddress} connections, which is the limit.`;
  }

  /** Gives a function that takes it off the count, once however often it is called. */
  add(address: string): () => void {
    const network = networkOf(address);
    let isCounted = true;
    this.change(network, 1);
    return () => {
      if (isCounted) this.change(network, -1);
      isCounted = false;
    };
  }

  private change(network: string, by: number): void {
    const count = (this.byNetwork.get(network) ?? 0) + by;
    this.total += by;
    if (count === 0) this.byNetwork.delete(network);
    else this.byNetwork.set(network, count);
  }
}
