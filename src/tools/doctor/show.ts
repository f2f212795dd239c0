import colors from "picocolors";
import type { Colors } from "picocolors/types.js";
import { counted } from "../../node/counted.ts";
import { printable } from "../../node/printable.ts";
import { showSite } from "../../node/sites.ts";
import type { Diagnosis } from "./finding.ts";

export function showDiagnosis(diagnosis: Diagnosis, paint: Colors = colors.createColors(false)): string {
  const { findings, intended, transcripts } = diagnosis;
  const shown = findings.map(
    (finding) =>
      `${paint.cyan(printable(showSite(finding)))}  ${paint.yellow(finding.kind)}\n${printable(`  ${finding.message}\n  ${finding.remedy}`)}`,
  );
  const [first] = findings;
  const summary = [
    `${first ? counted(findings.length, "finding") : "No findings"}${intended.length > 0 ? `, and ${intended.length} intended` : ""}.`,
    transcripts.length > 0
      ? `Played ${counted(transcripts.length, "transcript")}.`
      : "No transcripts were played, so only what can be read off was checked.",
  ].join(" ");
  const excuse =
    first &&
    `\nIf you meant one, say so in a module: intended: { "${first.kind}": [${JSON.stringify(first.subject)}] }`;
  return [...shown, summary + printable(excuse ?? "")].join("\n\n");
}
