// Messages that say who reads them. Each means the same in a story that is played alone.
import { call } from "../../rules/ambient.ts";
import { currentActor } from "../../rules/derived.ts";
import type { Message, Speech } from "../../rules/speech.ts";
import { textFor } from "../../text/prose.ts";

/** For the one who is acting, and nobody else. */
export function toActor(speech: Speech): Message {
  return (reader) => (reader === currentActor() ? textFor(reader, speech) || undefined : undefined);
}

/** For those who notice the one who is acting. The actor does not read it. */
export function toOnlookers(speech: Speech): Message {
  return (reader) => {
    const actor = currentActor();
    if (reader === undefined || reader === actor) return undefined;
    return actor && call("notices", reader, actor) === false ? undefined : textFor(reader, speech) || undefined;
  };
}

const forEveryone = new WeakSet<Message>();

/** For every player, wherever they are. */
export function toEveryone(speech: Speech): Message {
  const message: Message = (reader) => textFor(reader, speech) || undefined;
  forEveryone.add(message);
  return message;
}

export const isToEveryone = (speech: Speech): boolean => typeof speech === "function" && forEveryone.has(speech);
