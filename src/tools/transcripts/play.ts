import { describeFault, UsageError } from "../../node/faults.ts";
import { LoadError } from "../../rules/errors.ts";
import type { Module } from "../../rules/module.ts";
import { SaveError } from "../../saves/read-save.ts";
import type { ActionRecord, Reply } from "../../session/reply.ts";
import { directive, escaped, noteLine } from "../../session/transcript-format.ts";
import { createSession, type Session } from "../../session.ts";
import { Request } from "../../story/requests.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { type Exchange, isExact, type Script, saveAfter, tidied } from "./format.ts";

interface Played extends Exchange {
  readonly actual: string;
  readonly actions: readonly ActionRecord[];
  /** The engine failures, if there were any. */
  readonly failure: string | undefined;
}

function sessionFor(modules: readonly Module[], seed: number, seat: string | undefined): Session {
  try {
    return createSession({ modules, seed, seat });
  } catch (error) {
    if (seat === undefined || !(error instanceof LoadError)) throw error;
    // This throws if the fault is the game's, and not the transcript's.
    createSession({ modules, seed });
    throw new UsageError(`Its # seat cannot be played. ${error.message}`);
  }
}

function restore(session: Session, save: string): Reply {
  try {
    return session.restore(save);
  } catch (error) {
    throw error instanceof SaveError ? new UsageError(`Its # save cannot be restored. ${error.message}`) : error;
  }
}

/** Plays a script in a new session, whose saves and transcripts stay in memory. One that cannot be is a UsageError. */
export function playScript(
  modules: readonly Module[],
  script: Script,
  seed: number,
  afterEach?: (exchange: Exchange, session: Session) => void,
): Played[] {
  const session = sessionFor(modules, seed, script.seat);
  let hasBegunRecording = false;
  session.engine.on(Request, ({ data }) => {
    hasBegunRecording ||= data.kind === "startTranscript";
  });
  const open = (): Reply => (script.save === undefined ? session.opening : restore(session, script.save));
  return script.exchanges.map((expected) => {
    hasBegunRecording = false;
    const { text, errors, actions } = expected.command === null ? open() : session.play(expected.command);
    afterEach?.(expected, session);
    const save = saveAfter(expected);
    if (save !== undefined) restore(session, save);
    return {
      ...expected,
      actions,
      // SCRIPT answers with the name of a file, which is never the same twice.
      actual: (hasBegunRecording && expected.text) || tidied(text),
      failure: errors.map(describeFault).join("\n") || undefined,
    };
  });
}

/** The file as it should now be. */
export function rewritten(script: Script, played: readonly Played[], seed: number): string {
  // A file with checks was written to outlast rewording, so it is not given an opening that it left out.
  const hasChecks = played.some(({ checks }) => checks.length > 0);
  const body = played.flatMap((one) => {
    const save = saveAfter(one);
    const lines = [
      ...(one.command === null ? [] : [`> ${one.command}`]),
      ...(isExact(one) || !hasChecks ? [escaped(one.actual)] : []),
      ...one.checks.map(({ written }) => written),
      ...(save === undefined ? [] : [noteLine(`save ${save}`).trimEnd()]),
    ];
    return lines.length === 0 ? [] : `${lines.join("\n")}\n`;
  });
  const isSeedKept = /^# *seed:? /im.test(script.preamble) || seed === DEFAULT_SEED;
  const head = `${isSeedKept ? "" : directive("seed", seed)}${script.preamble}`.trim();
  return [...(head === "" ? [] : [`${head}\n`]), ...body].join("\n").replaceAll("\n", script.newline);
}
