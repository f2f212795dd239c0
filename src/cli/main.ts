import { program } from "commander";
import { manifest } from "../node/manifest.ts";
import { runProgram } from "./program.ts";
import { addBuild } from "./subcommands/build.ts";
import { addDev } from "./subcommands/dev.ts";
import { addDoctor } from "./subcommands/doctor.ts";
import { addEnv } from "./subcommands/env.ts";
import { addFeedback } from "./subcommands/feedback.ts";
import { addIndex } from "./subcommands/index-page.ts";
import { addMcp } from "./subcommands/mcp.ts";
import { addNew } from "./subcommands/new.ts";
import { addPlay, addReplay } from "./subcommands/play.ts";
import { addRelease } from "./subcommands/release.ts";
import { addResponses } from "./subcommands/responses.ts";
import { addServe } from "./subcommands/serve.ts";
import { addSolve } from "./subcommands/solve.ts";
import { addTest } from "./subcommands/test.ts";

program.version(manifest.version);

runProgram([
  addPlay,
  addBuild,
  addReplay,
  addMcp,
  addEnv,
  addServe,
  addNew,
  addDev,
  addTest,
  addDoctor,
  addSolve,
  addIndex,
  addFeedback,
  addResponses,
  addRelease,
]);
