import { once } from "node:events";
import { createEnvironment } from "../../environment/index.ts";
import { describeFault } from "../../node/faults.ts";
import { printableJson } from "../../node/printable.ts";
import { claimStdout } from "../claim-stdout.ts";
import { loadAndWarn } from "../load-game.ts";
import { EnvProtocol } from "./protocol.ts";
import { requestLines } from "./request-lines.ts";

export interface EnvOptions {
  readonly text: boolean;
  readonly allow?: readonly string[];
}

/** Answers each line of standard input with a line of standard output, until the input closes. */
export async function serveEnvironments(game: string, { text, allow }: EnvOptions): Promise<void> {
  const output = claimStdout();
  // Forks of this share the loaded game, so each costs only its state.
  const unstarted = createEnvironment({ modules: await loadAndWarn(game), text, allow });
  const protocol = new EnvProtocol(
    () => unstarted.fork(),
    (error) => console.error(describeFault(error)),
  );
  for await (const line of requestLines(process.stdin.setEncoding("utf8"))) {
    const reply = printableJson(JSON.stringify(protocol.answerLine(line)));
    if (!output.write(`${reply}\n`)) await once(output, "drain");
  }
  // A timer of the game's own would otherwise keep the process alive.
  output.end(() => process.exit(0));
}
