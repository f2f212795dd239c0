import type { Command } from "commander";
import { FINDING_KINDS } from "../../story/doctor-hooks.ts";
import type { DoctorOptions } from "../../tools/doctor/index.ts";
import { GAME } from "../arguments.ts";
import { writeReport } from "../output.ts";

const KIND_WIDTH = Math.max(...Object.keys(FINDING_KINDS).map(({ length }) => length)) + 2;

const HELP = `
Finds:
${Object.entries(FINDING_KINDS)
  .map(([kind, about]) => `  ${kind.padEnd(KIND_WIDTH)}${about}`)
  .join("\n")}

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
