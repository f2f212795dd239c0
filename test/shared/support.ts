import { Host } from "rulewright/host";

/** A shared world whose players are served at once, with no waiting between a request and its answers. */
export function share(game, { seed = 1, save = undefined, viewShare = undefined } = {}) {
  const faults = [];
  const host = new Host({
    modules: [game].flat(),
    seed,
    shared: true,
    viewShare,
    onFault: (fault) => faults.push(fault),
  });
  host.begin(save);
  const join = (name, hasView = false) => {
    const messages = [];
    let [deliver, read, id] = [undefined, 0, 0];
    const transport = { send: (message) => messages.push(message), listen: (to) => (deliver = to), close() {} };
    const leave = host.connect(transport, { name, hasView });
    /** All that they have been told since the last time. */
    const heard = () => {
      const fresh = messages.slice(read);
      read = messages.length;
      return fresh
        .flatMap((message) => (message.type === "reply" ? message.spans.map(({ text }) => text).join("") : []))
        .join("\n");
    };
    const send = (message) => deliver({ v: 1, id: ++id, ...message });
    const play = (input) => {
      heard();
      send({ type: "action", input });
      return heard();
    };
    return { name, messages, heard, send, play, leave };
  };
  /** Joins them all, and drops what they read on the way in. */
  const gather = (...names) => {
    const players = names.map((name) => join(name));
    for (const player of players) player.heard();
    return players;
  };
  return { host, faults, join, gather };
}
