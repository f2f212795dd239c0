import type { VNode } from "preact";
import type { Change, Problem, Report } from "../../host/dev-messages.ts";

interface Props {
  readonly report: Report | undefined;
  readonly dismiss: () => void;
}

function Changed({ change: { turn, input, repeats, outcome, pieces } }: { readonly change: Change }): VNode {
  return (
    <li>
      <b>{input === null ? "The opening" : `Turn ${turn}: ${input}`}</b>
      {repeats.length > 0 && ` (and ${repeats.length} more like it)`}
      {outcome && <p class="strayed">{`Before, ${outcome.was}. Now, ${outcome.now}.`}</p>}
      <p class="pieces">
        {pieces.map(({ kind, text }, at) =>
          kind === "same" ? text : kind === "added" ? <ins key={at}>{text}</ins> : <del key={at}>{text}</del>,
        )}
      </p>
    </li>
  );
}

/** What came of the latest reload. */
export function ReportPanel({ report, dismiss }: Props): VNode {
  return (
    <section class="report" aria-label="Reload" aria-live="polite" data-kind={report?.kind} hidden={!report}>
      <div class="summary">
        <p>{report?.summary}</p>
        <button type="button" onClick={dismiss}>
          Dismiss
        </button>
      </div>
      {report?.kind === "failed" ? (
        <pre>{report.fault}</pre>
      ) : (
        <ul>
          {report?.changes.map((change) => (
            <Changed key={change.turn} change={change} />
          ))}
        </ul>
      )}
    </section>
  );
}

/** What tsc and the doctor have found. */
export function ProblemPanel({ problems }: { readonly problems: readonly Problem[] }): VNode {
  return (
    <section class="report" aria-label="Problems" data-kind="failed" hidden={problems.length === 0}>
      <ul>
        {problems.map(({ by, place, message }) => (
          <li key={place + message}>
            <b>{place}</b> ({by})<p class="pieces">{message}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
