import { describeFault } from "../../node/faults.ts";
import type { Module } from "../../rules/module.ts";
import type { Reply } from "../../session/reply.ts";
import { directive, escaped, exchange } from "../../session/transcript-format.ts";
import { createSession, type Session } from "../../session.ts";
import { Request } from "../../story/requests.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { type Exchange, type Script, tidied } from "./format.ts";

export interface Played extends Exchange {
  readonly actual: string;
  /** The engine failures, if there were any. */
  readonly failure: string | undefined;
}

/** Plays a script in a new session, whose saves and transcripts stay in memory. */
export function playScript(
  modules: readonly Module[],
  script: Script,
  seed: number,
  afterEach?: (exchange: Exchange, session: Session) => void,
): Played[] {
  const session = createSession({ modules, seed, seat: script.seat });
  let hasBegunRecording = false;
  session.engine.on(Request, ({ data }) => {
    hasBegunRecording ||= data.kind === "startTranscript";
  });
  const open = (): Reply => (script.save === undefined ? session.opening : session.restore(script.save));
  return script.exchanges.map((expected) => {
    hasBegunRecording = false;
    const { text, errors } = expected.command === null ? open() : session.play(expected.command);
    afterEach?.(expected, session);
    return {
      ...expected,
      // SCRIPT answers with the name of a file, which is never the same twice.
      actual: (hasBegunRecording && expected.text) || tidied(text),
      failure: errors.map(describeFault).join("\n") || undefined,
    };
  });
}

/** The file as it should now be. */
export function rewritten(script: Script, played: readonly Played[], seed: number): string {
  const body = played.map(({ command, actual }) =>
    command === null ? `${escaped(actual)}\n` : exchange(command, actual),
  );
  const isSeedKept = /^# *seed:? /im.test(script.preamble) || seed === DEFAULT_SEED;
  const head = `${isSeedKept ? "" : directive("seed", seed)}${script.preamble}`.trim();
  return [...(head === "" ? [] : [`${head}\n`]), ...body].join("\n").replaceAll("\n", script.newline);
}
