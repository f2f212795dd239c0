import { strToU8 } from "fflate";
import { readOptions } from "../../commands/read-options.ts";
import { UsageError } from "../../node/faults.ts";
import { findGame, loadGameWithSites } from "../../node/load.ts";
import { readMedia } from "../../node/page/game-media.ts";
import { gamePage, identify } from "../../node/page/page.ts";
import { offerOfIfid, ownIfid, requireOwnId } from "../../node/story-ids.ts";
import { sourceOf } from "../common/sources.ts";
import { diagnose, showDiagnosis } from "../doctor/index.ts";
import { findStockResponses } from "../responses/find.ts";
import { describeSolution, type SearchOptions, solveGame } from "../solve/index.ts";
import { transcriptsOf } from "../transcripts/find.ts";
import { showTestReport, testGame } from "../transcripts/index.ts";
import { RECORD, refuseToOverwrite, writeArchive } from "./archive.ts";
import { adviceOnCover, coverOf } from "./cover.ts";
import { adviceOn, checkStory, recordOf } from "./ifiction.ts";
import { section, showRelease } from "./show.ts";
import { DEFAULT_SECONDS, type Release, type ReleaseOptions, type ReleaseReport } from "./types.ts";
import { findWalkthrough, textOf } from "./walkthrough.ts";

const WALKTHROUGH = { leafname: "walkthrough.txt", description: "Walkthrough" };
const STOPPED = "Nothing was written. Mend what is reported above, or release the game as it is with --force.";

function fileNamedAfter(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["game"];
  return `${[...words.join("-")].slice(0, 60).join("")}.zip`;
}

/** Builds the page first, so that what would stop a release is found before the slow checks. */
async function prepare(game: string, { out, seed }: ReleaseOptions) {
  const modules = await loadGameWithSites(game);
  const { id, title, story } = identify(modules);
  requireOwnId(modules, id);
  const ifid = ownIfid(story);
  if (ifid === undefined) throw new UsageError(`The game has no IFID, by which archives know it. ${offerOfIfid()}`);
  checkStory(story);
  const file = out ?? fileNamedAfter(title);
  refuseToOverwrite(file, ifid);
  const media = await readMedia(modules, sourceOf(game).folder);
  const cover = coverOf(media);
  const settings = { id, title, seed };
  const page = await gamePage({ entry: findGame(game).path, settings, ifid, media, isOneFile: false });
  return { modules, story, title, ifid, file, cover, page };
}

/** A game that the solver refuses can still be released. */
async function askSolver(game: string, options: SearchOptions) {
  try {
    const solution = await solveGame(game, options);
    return { solution, words: describeSolution(solution) };
  } catch (error) {
    if (error instanceof UsageError) return { solution: null, words: error.message };
    throw error;
  }
}

/** Checks a bundled game, or the one at a path, and writes a zip of it for itch.io, IFComp and archives. */
export async function releaseGame(game: string, options: ReleaseOptions = {}): Promise<ReleaseReport> {
  readOptions(options, "releaseGame", ["out", "seed", "seconds", "force", "onReport"]);
  const { seed, seconds = DEFAULT_SECONDS, force = false, onReport = () => {} } = options;
  const { modules, story, title, ifid, file, cover, page } = await prepare(game, options);

  const tests = transcriptsOf(game).length > 0 ? await testGame(game, { coverage: "off" }) : null;
  onReport(section("Transcripts", tests ? showTestReport(tests) : "There are none."));
  const diagnosis = await diagnose(game);
  onReport(section("Doctor", showDiagnosis(diagnosis)));
  if (!force && (tests?.ok === false || !diagnosis.ok)) {
    onReport(STOPPED);
    return { ok: false, tests, diagnosis, release: null };
  }
  const { solution, words } = await askSolver(game, { seed, seconds });
  onReport(section("Solver", words));

  // One that could not be played has no commands.
  const transcripts = tests?.transcripts.flatMap(({ file, commands }) => (commands > 0 ? file : [])) ?? [];
  const walkthrough = findWalkthrough(modules, transcripts, solution, seed);
  const date = new Date().toISOString().slice(0, 10);
  const contents = {
    "index.html": strToU8(page.html),
    ...(cover && { [`cover.${cover.format}`]: cover.bytes }),
    ...(walkthrough && { [WALKTHROUGH.leafname]: strToU8(textOf(walkthrough, title)) }),
    [RECORD]: strToU8(recordOf({ story, ifid, cover, date, extras: walkthrough ? [WALKTHROUGH] : [] })),
    ...Object.fromEntries(page.files.map(({ path, bytes }) => [path, bytes])),
  };
  const { canBeMet } = await findStockResponses(game);
  const release: Release = {
    file,
    bytes: writeArchive(file, contents),
    files: Object.keys(contents),
    ifid,
    solution,
    walkthrough: walkthrough ?? null,
    stockResponses: canBeMet,
    advice: [...adviceOn(story, ifid), ...adviceOnCover(cover)],
  };
  onReport(showRelease(release));
  return { ok: true, tests, diagnosis, release };
}
