// Says whether the game can still be won from here and, if not, what lost it.
import { counted } from "../../node/counted.ts";
import { storyInfo } from "../../story/story-info.ts";
import { firstOf, indented } from "../common/wording.ts";
import { type Outlook, outlookFrom } from "../solve/outlook.ts";
import type { Answer } from "./answer.ts";
import { findLoss, type Loss } from "./losing-turn.ts";
import type { ToolSession } from "./tool.ts";

const DEFAULT_SECONDS = 10;
const MAX_GAPS = 3;
const NOTHING_KNOWN = { verdict: "unknown", walkthrough: null, gaps: [], lostBy: null };

export function winnable(session: ToolSession, rest: string): Answer {
  const seconds = rest === "" ? DEFAULT_SECONDS : Number(rest);
  if (!(seconds > 0 && Number.isFinite(seconds)))
    return { text: "Follow WINNABLE with nothing, or with the seconds that it may take: winnable 60." };
  const { engine, modules, seed } = session;
  if (engine.transact(storyInfo).seats) return unknown(["Only a game for one player can be searched. This has seats."]);
  // The turn that asked has been taken back until it has its answer, so the world is not yet what it will be.
  if (engine.question()) return unknown(["Answer the question first."]);

  const outlook = outlookFrom(modules, seed, engine.snapshot(), seconds);
  const { verdict, walkthrough, gaps } = outlook;
  // The search has shared the modules with this session. A reload makes them anew, and plays the commands again.
  if (outlook.hasChangedModules) void session.reloader.reload();
  if (walkthrough) return { text: describeWin(walkthrough), data: { ...NOTHING_KNOWN, verdict, walkthrough } };
  const more = `/winnable ${Math.ceil(seconds * 6)} looks for longer.`;
  if (verdict === "unknown") return unknown([...describeLimit(outlook, seconds, more), ...gaps]);

  const loss = findLoss(session, outlook, 2 * seconds);
  const [turn] = loss?.turns ?? [];
  const lines = loss?.turns.map((at) => session.turns[at]?.input ?? "") ?? [];
  const command = `command ${turn}, "${lines.join(" > ")}"`;
  const heading =
    verdict === "lost"
      ? ["No. The game cannot be won from here."]
      : ["Probably not. Nothing that was tried wins from here, but:", ...listed(gaps)];
  return {
    text: [...heading, ...(loss ? [describeLoss(loss, command, more)] : [])].join("\n"),
    data: { verdict, walkthrough, gaps, lostBy: turn && loss?.verdict === "lost" ? { turn, lines } : null },
  };
}

const listed = (reasons: readonly string[]): string[] => indented(firstOf(reasons, MAX_GAPS));

function unknown(gaps: readonly string[]): Answer {
  return { text: ["Unknown.", ...listed(gaps)].join("\n"), data: { ...NOTHING_KNOWN, gaps } };
}

function describeWin(walkthrough: readonly string[]): string {
  if (walkthrough.length === 0) return "The game has been won.";
  return `Yes, in ${counted(walkthrough.length, "command")}. The next is: ${walkthrough[0]}`;
}

function describeLimit({ stoppedBy }: Outlook, seconds: number, more: string): string[] {
  if (stoppedBy === "memory") return ["The search ran out of memory."];
  if (stoppedBy === "time")
    return [`No win was found in ${counted(seconds, "second")}, nor was one ruled out. ${more}`];
  return [];
}

function describeLoss({ turns, verdict }: Loss, command: string, more: string): string {
  if (turns.length === 0) {
    if (verdict === "unknown") return `What lost it is not known. ${more}`;
    return verdict === "lost"
      ? "It was already lost when the opening ended."
      : "Nor was a win found from the end of the opening.";
  }
  if (verdict === "lost") return `It was lost by ${command}.`;
  const after = verdict === "unknown" ? `Whether that lost it is not known. ${more}` : "That probably lost it.";
  return `It could still be won before ${command}. ${after}`;
}
