// Gathers the same problem from every tester's turns.

import { getOrCreate } from "../../world/get-or-create.ts";
import { groupedBy } from "../../world/grouped-by.ts";
import type { FeedbackFinding, FindingStatus, Problem, TesterTranscript, Try, TurnAt, Verdict } from "./types.ts";

interface Occurrence extends TurnAt {
  readonly tester: string;
  readonly command: string;
  readonly place: string | undefined;
  readonly verdict: Verdict;
}

/** From the one that tells most. */
const VERDICTS: readonly Verdict[] = ["open", "mended", "perhaps", "unknown"];

const testersIn = (some: readonly Occurrence[]): number => new Set(some.map(({ tester }) => tester)).size;

/** `subjectOf` gives what a problem is to be listed under, or nothing to leave it out. */
export function findingsIn(
  transcripts: readonly TesterTranscript[],
  subjectOf: (problem: Problem, command: string) => string | undefined,
): FeedbackFinding[] {
  const bySubject = new Map<string, Occurrence[]>();
  transcripts.forEach(({ tester, turns }, transcript) => {
    turns.forEach(({ command: typed, place, problems }, turn) => {
      for (const problem of problems) {
        const command = (typed ?? "").toLowerCase().replace(/\s+/g, " ");
        const subject = subjectOf(problem, command);
        if (subject === undefined) continue;
        getOrCreate(bySubject, subject, () => []).push({
          transcript,
          turn,
          tester,
          command,
          place,
          verdict: problem.verdict,
        });
      }
    });
  });
  return Array.from(bySubject, ([subject, all]): FeedbackFinding => {
    const tries = Array.from(groupedBy(all, ({ command, place }) => `${command}\n${place}`).values(), tryOf);
    const places = Array.from(
      groupedBy(all, ({ place }) => place),
      ([place, some]) => ({ place, testers: testersIn(some) }),
    );
    for (const list of [tries, places]) list.sort((one, other) => other.testers - one.testers);
    return {
      subject,
      testers: testersIn(all),
      times: all.length,
      status: statusOf(tries.map(({ status }) => status)),
      places,
      tries,
    };
  }).sort(
    (one, other) =>
      other.testers - one.testers || other.times - one.times || one.subject.localeCompare(other.subject, "en"),
  );
}

function tryOf(all: readonly Occurrence[]): Try {
  const verdicts = VERDICTS.filter((verdict) => all.some((one) => one.verdict === verdict));
  // One tester's replay may tell what another's could not.
  const status = verdicts[0] === "open" && verdicts[1] === "mended" ? "partly" : (verdicts[0] as Verdict);
  const { transcript, turn, command, place } = all.find(({ verdict }) => verdict === verdicts[0]) as Occurrence;
  return { transcript, turn, command, place, testers: testersIn(all), status };
}

/** It is mended only if every try is. */
function statusOf(statuses: readonly FindingStatus[]): FindingStatus {
  if (statuses.every((status) => status === "mended")) return "mended";
  if (statuses.includes("mended") || statuses.includes("partly")) return "partly";
  return VERDICTS.find((verdict) => statuses.includes(verdict)) as Verdict;
}
