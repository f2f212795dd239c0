import { Client, Host, transportPair } from "rulewright/host";
import { onTestFinished } from "vitest";
import { Fog } from "./fog.ts";

/** A client, with every message that reached it. `isLost` drops some on the way. */
export function tapped(transport, isLost = (_message) => false) {
  const messages = [];
  const client = new Client({
    ...transport,
    send: (message) => transport.send(message),
    listen: (receive) =>
      transport.listen((message) => {
        if (isLost(message)) return;
        messages.push(message);
        receive(message);
      }),
  });
  const of = (type) => messages.filter((message) => message.type === type);
  const say = async (input) => {
    const result = await client.action(input);
    return result.ok ? result.reply?.text : result.error.code;
  };
  const send = (type, payload) => client.action({ type, payload });
  return { client, messages, of, say, send, transport };
}

export function hosted(options = {}) {
  const faults = [];
  const host = new Host({ modules: [Fog], seed: 1, onFault: (error) => faults.push(error), ...options });
  onTestFinished(() => host.close());
  const openChannel = (seating?) => {
    const [near, far] = transportPair();
    host.connect(far, seating);
    return near;
  };
  return { host, faults, openChannel, join: (seating?, isLost?) => tapped(openChannel(seating), isLost) };
}

export const next = (client, name) => new Promise((resolve) => client.on(name, resolve));

/** A view's appearances, without their ids. */
export const things = (view) =>
  Object.values(view.entities).sort((one, other) => (JSON.stringify(one) < JSON.stringify(other) ? -1 : 1));
