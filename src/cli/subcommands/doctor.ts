import type { Command } from "commander";
import type { DoctorOptions } from "../../tools/doctor/index.ts";
import { GAME } from "../arguments.ts";
import { writeReport } from "../output.ts";

const HELP = `
Finds:
  covered-rule          a rule that can never run, because another covers it
  shadowed-rule         a check, before or after that silences another library's
  uncalled-rule         a rule with a misspelt name, or guards that cannot match
  overruling-check      a check whose true switches off the library's checks
  dropped-verdict       a refuse(...), a stop(...) or a condition with no return
  get-as-test           a thing.get(C) or a guard used as a condition: never false
  plain-template        a template that is said as a plain string
  unknown-id            an id that nothing has
  unknown-name          a verb, hook, scene, direction or guard that there is not
  unlisted              a thing, globals or a class that no module lists
  outside-state         a variable, Math.random or the date, which UNDO and SAVE miss
  failing-transcript    a transcript that cannot be played, or in which a rule throws
  grammar-without-rule  a command that is understood, and that no rule answers
  unreachable-room      a room that no exit or rule leads to
  unreachable-topic     a character's reply that can never come up
  unnameable-thing      a thing that no player can refer to
  idle-component        a component that does nothing without another
  unknown-noun          a noun in a description that the parser does not know
  missing-alt           a picture with no words to stand in for it

To excuse a finding, name it in any module:
  intended: { "unknown-noun": ["horizon"], "unreachable-room": ["limbo"] }

Exits with 1 if there are findings, or if the game does not load.`;

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("look for likely mistakes in a game, each with its file, line and remedy")
    .argument("<game>", GAME)
    .argument("[transcripts...]", "files or folders to watch being played (default: as for test)")
    .option("--thorough", "look for nouns in the descriptions of things, as well as of rooms")
    .option("--json", "write the report as one JSON object")
    .addHelpText("after", HELP)
    .action(async (game: string, paths: string[], { json, thorough }: DoctorOptions & { readonly json?: boolean }) => {
      const { diagnose, showDiagnosis } = await import("../../tools/doctor/index.ts");
      writeReport(await diagnose(game, { paths, thorough }), json, showDiagnosis);
    });
}
