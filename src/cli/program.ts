// What all the subcommands share: watching rules, and reporting faults.
import { Console } from "node:console";
import { type Command, program } from "commander";
import { describeFault } from "../node/faults.ts";
import { STUCK_SECONDS, watchRules } from "../node/watchdog/index.ts";
import { wholeNumber } from "./arguments.ts";
import { writeJson } from "./output.ts";

interface Options {
  readonly json?: boolean;
  readonly stuck?: number;
}

/** With `--json` each of these writes one object, even if it fails. */
const REPORTERS = ["new", "test", "doctor", "solve", "index", "feedback", "release"];
/** A stray promise fails these. */
const CHECKERS = ["test", "doctor"];

/** Each of `subcommands` adds one. It imports its work only when run, so that the others start quickly. */
export function runProgram(subcommands: readonly ((program: Command) => void)[]): void {
  program
    .name("rulewright")
    .description("Plays games that are written as rulebooks.")
    .hook("preAction", (_, command) => {
      // An author's console.log must not break the JSON.
      if (command.opts<Options>().json) globalThis.console = new Console(process.stderr);
      if (command.name() === "new") return;
      const onFault = (error: unknown): void => {
        console.error(describeFault(error));
        if (CHECKERS.includes(command.name())) process.exitCode ||= 1;
      };
      watchRules({ stuck: command.opts<Options>().stuck, onFault });
    });

  for (const add of subcommands) add(program);
  for (const command of program.commands.filter((one) => one.name() !== "new")) {
    const help = `stop a rule that runs for this long, or never if 0 (default: ${STUCK_SECONDS})`;
    command.option("--stuck <seconds>", help, wholeNumber);
  }

  // A reader that has seen enough, as `head` has, is no error.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

  // The author's own line is often more than the usual ten frames down.
  Error.stackTraceLimit = 40;

  program.parseAsync().catch((error: unknown) => {
    const fault = describeFault(error);
    console.error(fault);
    const isJsonExpected = program.commands.some((one) => REPORTERS.includes(one.name()) && one.opts<Options>().json);
    if (isJsonExpected) writeJson({ ok: false, error: fault });
    process.exitCode = 1;
  });
}
