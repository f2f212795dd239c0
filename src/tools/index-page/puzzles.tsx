// The page's puzzle chart, as a drawing and as a list.
import type { ComponentChildren } from "preact";
import type { Point } from "../../host/map-positions.ts";
import { counted } from "../../node/counted.ts";
import type { PuzzleChart, PuzzleStep } from "../solve/puzzles/puzzle-chart.ts";
import { layersOf } from "./layers.ts";
import { Section, wrapped, Zoomable } from "./markup.tsx";

const BOX = { width: 148, height: 54 };
const GAP = { across: 14, down: 34, line: 16 };
const LABEL = { letters: 21, height: 14, most: 2 };
const MARGIN = 24;

const KINDS = { command: "command", scene: "scene", timer: "timer", win: "the win" };
const noteOn = ({ kind, place }: PuzzleStep): string | null => (kind === "command" ? place : KINDS[kind]);
const nameOf = (step: PuzzleStep): string => (noteOn(step) ? `${step.text} (${noteOn(step)})` : step.text);
const middleOf = (row: number): number => row * (BOX.height + GAP.down);

function drawStep(step: PuzzleStep, [x, row]: Point): ComponentChildren {
  const lines = wrapped(step.text, LABEL.letters, LABEL.most);
  const notes = wrapped(noteOn(step) ?? "", LABEL.letters + 3, 1);
  const yOf = (at: number): number => (at - (lines.length + notes.length - 1) / 2) * LABEL.height;
  return (
    <g class={`step ${step.kind}`} transform={`translate(${Math.round(x)} ${middleOf(row)})`}>
      <title>{nameOf(step)}</title>
      <rect x={-BOX.width / 2} y={-BOX.height / 2} width={BOX.width} height={BOX.height} rx="7" />
      {[...lines, ...notes].map((line, at) => (
        <text y={yOf(at)} class={at < lines.length ? undefined : "note"}>
          {line}
        </text>
      ))}
    </g>
  );
}

/** It runs straight down through a row, and curves only between rows, so that it passes under no box. */
function drawLine(points: readonly Point[]): ComponentChildren {
  const pieces = points.map(([exact, row], at) => {
    const [x, from] = [Math.round(exact), Math.round(points[at - 1]?.[0] ?? 0)];
    const [top, bottom] = [middleOf(row) - BOX.height / 2, middleOf(row) + BOX.height / 2];
    if (at === 0) return `M${x} ${bottom}`;
    const isLast = at === points.length - 1;
    const bend = top - GAP.down / 2 - 3;
    return `C${from} ${bend} ${x} ${bend} ${x} ${top - 6}V${isLast ? top : bottom}`;
  });
  return <path d={pieces.join("")} />;
}

function drawChart(steps: readonly PuzzleStep[]): ComponentChildren {
  const { points, lines } = layersOf(
    steps.map(({ needs }) => needs),
    BOX.width + GAP.across,
    GAP.line,
  );
  const across = [...points, ...lines.flat()].map(([x]) => x).sort((one, other) => one - other);
  const left = Math.floor((across[0] as number) - BOX.width / 2 - MARGIN);
  const width = Math.ceil((across.at(-1) as number) + BOX.width / 2 + MARGIN - left);
  // The zoom buttons lie over the top.
  const top = -BOX.height / 2 - 2 * MARGIN;
  const height = middleOf((points.at(-1) as Point)[1]) + BOX.height / 2 + MARGIN - top;
  const label = "Puzzle chart. The list that follows says the same.";
  return (
    <svg id="puzzle-drawing" role="img" aria-label={label} width={width} viewBox={`${left} ${top} ${width} ${height}`}>
      <marker id="then" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0 0L10 5L0 10z" />
      </marker>
      <g class="way">{lines.map(drawLine)}</g>
      {steps.map((step, at) => drawStep(step, points[at] as Point))}
    </svg>
  );
}

export function puzzlesSection(chart: PuzzleChart | null): ComponentChildren {
  if (chart === null) return undefined;
  const { steps, walkthrough, whyNone } = chart;
  if (walkthrough === null) return <Section title="Puzzles" lead={`There is no chart. ${whyNone}`} />;
  const lead = `What must happen before what in one way of winning, which takes ${counted(walkthrough.length, "command")}. An arrow leads from a step to one that needs it. Most walks are left out. Other solutions and optional puzzles are not shown, nor is what must be done before it is too late.`;
  return (
    <Section title="Puzzles" lead={lead}>
      <div class="chart">
        <Zoomable of="the puzzle chart">{drawChart(steps)}</Zoomable>
        <details>
          <summary>As a list</summary>
          <ol>
            {steps.map((step) => (
              <li>
                {nameOf(step)}
                {step.needs.length > 0 && <i>{`, after ${step.needs.map((at) => at + 1).join(", ")}`}</i>}
              </li>
            ))}
          </ol>
        </details>
      </div>
    </Section>
  );
}
