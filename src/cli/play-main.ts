// The part of the command that is bundled.
import { runProgram } from "./program.ts";
import { addPlay, addReplay } from "./subcommands/play.ts";

runProgram([addPlay, addReplay]);
