import type { ComponentChildren } from "preact";
import { counted } from "../../node/counted.ts";
import { groupedBy } from "../../world/grouped-by.ts";
import { firstParagraph } from "./read.ts";
import { isMended } from "./show.ts";
import { isCommand } from "./stuck.ts";
import { badge, excerpt, idOf, linkTo, Turn, transcriptOf, turnOf } from "./turns.tsx";
import type { Feedback, FeedbackFinding, Stretch, TesterTranscript, Try, TurnAt } from "./types.ts";

const SHOWN_TRIES = 4;
const SHOWN_COMMANDS = 30;
const UNPLACED = "Place not known";

const nameOf = (place: string | undefined): string => place || UNPLACED;

const testersAt = (feedback: Feedback, some: readonly TurnAt[]): number =>
  new Set(some.map((at) => transcriptOf(feedback, at).tester)).size;

/** Under a heading for each place, with the most testers' first. */
function byPlace<Item extends TurnAt>(
  feedback: Feedback,
  items: readonly Item[],
  placeOf: (item: Item) => string,
  show: (item: Item) => ComponentChildren,
): ComponentChildren {
  return Array.from(groupedBy(items, placeOf), ([place, some]) => ({ place, some, testers: testersAt(feedback, some) }))
    .sort((one, other) => other.testers - one.testers)
    .map(({ place, some, testers }) => [
      <h3>
        {place} <small>{counted(testers, "tester")}</small>
      </h3>,
      some.map((item) => <article>{show(item)}</article>),
    ]);
}

export function commentsSection(feedback: Feedback): ComponentChildren {
  return byPlace(
    feedback,
    feedback.comments,
    (at) => nameOf(turnOf(feedback, at).place),
    (at) => [
      excerpt(feedback, at, isCommand(turnOf(feedback, at)) ? 0 : 1),
      <p class="source">{linkTo(feedback, at)}</p>,
    ],
  );
}

function tryItem(feedback: Feedback, one: Try, { status, tries }: FeedbackFinding, at: number): ComponentChildren {
  const { text, now } = turnOf(feedback, one);
  const before = tries[at - 1];
  const said = firstParagraph(text);
  return (
    <li>
      <a href={`#${idOf(one)}`}>
        <kbd>{one.command}</kbd>
      </a>{" "}
      <small>
        {nameOf(one.place)} · {counted(one.testers, "tester")}
      </small>{" "}
      {one.status !== status && badge(one.status)}
      {!(before && firstParagraph(turnOf(feedback, before).text) === said) && <p>{said}</p>}
      {now !== undefined && firstParagraph(now) !== said && one.status !== "unknown" && (
        <p class="now">
          <b>Now:</b> {firstParagraph(now)}
        </p>
      )}
    </li>
  );
}

function findingItem(feedback: Feedback, finding: FeedbackFinding): ComponentChildren {
  const { subject, testers, times, status, isKnown, places, tries } = finding;
  const items = tries.map((one, at) => tryItem(feedback, one, finding, at));
  return (
    <article class="finding">
      <div>
        <h3>{subject}</h3>
        <b>{counted(testers, "tester")}</b>, {counted(times, "time")} {badge(status)}{" "}
        {isKnown && status === "open" && <span class="tag">names something elsewhere</span>}
        {places.length > 1 && (
          <p class="source">
            {places
              .slice(0, SHOWN_TRIES)
              .map(({ place, testers }) => `${nameOf(place)} (${testers})`)
              .join(", ")}
            {places.length > SHOWN_TRIES && ", …"}
          </p>
        )}
      </div>
      <div>
        <ul>{items.slice(0, SHOWN_TRIES)}</ul>
        {items.length > SHOWN_TRIES && (
          <details>
            <summary>{items.length - SHOWN_TRIES} more</summary>
            <ul>{items.slice(SHOWN_TRIES)}</ul>
          </details>
        )}
      </div>
    </article>
  );
}

/** What is mended is folded away, below what is not. */
export function findingsSection(feedback: Feedback, findings: readonly FeedbackFinding[]): ComponentChildren {
  const mended = findings.filter(isMended);
  return [
    findings.filter((one) => !isMended(one)).map((one) => findingItem(feedback, one)),
    mended.length > 0 && (
      <details>
        <summary>
          {mended.length} mended:{" "}
          {mended
            .slice(0, SHOWN_COMMANDS)
            .map(({ subject }) => subject)
            .join(", ")}
          {mended.length > SHOWN_COMMANDS && ", …"}
        </summary>
        {mended.map((one) => findingItem(feedback, one))}
      </details>
    ),
  ];
}

function stretchItem(feedback: Feedback, stretch: Stretch): ComponentChildren {
  const { turn, end, commands, mended, wayOut } = stretch;
  const { turns } = transcriptOf(feedback, stretch);
  const typed = turns.slice(turn, end).filter(isCommand).slice(0, SHOWN_COMMANDS);
  return (
    <>
      <p>
        <b>{counted(commands, "command")}</b> from {linkTo(feedback, stretch)}{" "}
        {mended > 0 && <span class="tag mended">{mended} mended</span>}
      </p>
      <p>
        <kbd>
          {typed.map(({ command }) => command).join(" · ")}
          {commands > typed.length && " …"}
        </kbd>
      </p>
      <p>
        {wayOut === undefined ? (
          "They got no further."
        ) : (
          <>
            They next got further at{" "}
            <a href={`#${idOf({ ...stretch, turn: wayOut })}`}>
              <kbd>{turns[wayOut]?.command}</kbd>
            </a>
            .
          </>
        )}
      </p>
    </>
  );
}

export function stuckSection(feedback: Feedback): ComponentChildren {
  return byPlace(
    feedback,
    feedback.stuck,
    ({ place }) => nameOf(place),
    (stretch) => stretchItem(feedback, stretch),
  );
}

export function stopsSection(feedback: Feedback): ComponentChildren {
  const placeOf = (at: TurnAt): string => {
    const { ending, place } = turnOf(feedback, at);
    return ending ? `At the ending “${ending.text}”` : nameOf(place);
  };
  return byPlace(feedback, feedback.stops, placeOf, (at) => {
    const { score } = turnOf(feedback, at);
    const wasStuck = feedback.stuck.some(
      ({ transcript, wayOut }) => transcript === at.transcript && wayOut === undefined,
    );
    return [
      excerpt(feedback, at, 2),
      <p class="source">
        {linkTo(feedback, at)}
        {score !== undefined && `, with ${counted(score, "point")}`}{" "}
        {wasStuck && <span class="tag open">gave up while stuck</span>}
      </p>,
    ];
  });
}

function transcriptItem({ file, turns, warnings }: TesterTranscript, transcript: number): ComponentChildren {
  const drifted = turns.filter((turn) => turn.hasDrifted && isCommand(turn)).length;
  const facts = [
    counted(turns.filter(isCommand).length, "command"),
    turns.some(({ ending }) => ending?.won) && "won",
    drifted > 0 && `the replay had drifted for ${drifted.toLocaleString("en")}`,
  ];
  return (
    <details class="whole">
      <summary>
        {file} <small>{facts.filter(Boolean).join(" · ")}</small>
      </summary>
      {warnings.map((warning) => (
        <p class="drift">{warning}</p>
      ))}
      {turns.map((one, turn) => [
        <Turn turn={one} id={idOf({ transcript, turn })} />,
        one.hasDrifted !== (turns[turn - 1]?.hasDrifted ?? false) && (
          <p class="drift">
            {one.hasDrifted
              ? `The replay drifts from the tester's game here.${one.now ? ` Now: ${one.now}` : ""}`
              : "The replay is in step again."}
          </p>
        ),
      ])}
    </details>
  );
}

export function transcriptsSection({ transcripts, leftOut }: Feedback): ComponentChildren {
  return [
    transcripts.map(transcriptItem),
    leftOut.map(({ file, reason }) => (
      <p class="drift">
        Left out <b>{file}</b>: {reason}
      </p>
    )),
  ];
}
