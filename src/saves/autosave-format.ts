// An autosave is an ordinary save with two more fields. Like a save, it is written without the engine.
import * as z from "zod";
import { hash } from "../world/hash.ts";
import type { UndoStep } from "../world/history.ts";
import { isPlainObject } from "../world/json.ts";
import { lazy } from "../world/lazy.ts";
import type { SavedInput } from "./saved-input.ts";

/** How many turns can still be undone after a resume. */
export const UNDO_STEPS = 100;

const aboutSchema = lazy(() =>
  z.object({
    place: z.string(),
    turn: z.number(),
    /** False for a game that has only been glanced at. */
    isPlayed: z.boolean(),
    hasEnded: z.boolean(),
    /** When it was stored, in milliseconds since 1970. */
    time: z.int().min(0).max(8e15).optional(),
  }),
);

/** What tells one stored game from another in a list. */
export type About = z.output<ReturnType<typeof aboutSchema>>;

/** What makes a resumed game carry on as if it had never stopped. */
export interface Resume {
  /** A hash of the declared world, which the undo steps hold good for. */
  readonly edition: string;
  readonly undo: readonly UndoStep[];
  readonly input?: SavedInput | undefined;
}

export interface SavedGame {
  readonly save: string;
  readonly about?: About | undefined;
  readonly resume?: Resume | undefined;
}

/** Given a game that was in play until another replaced it, or a save that had to be changed as it was restored. */
export type Keeper = (game: SavedGame, why: "replaced" | "updated") => void;

export function writeGame({ save, about, resume }: SavedGame): string {
  if (about === undefined) return save;
  const json = resume && JSON.stringify(resume);
  const more = json === undefined ? "" : `,"resume":${json},"resumeCheck":"${hash(json)}"`;
  return `${save.slice(0, save.lastIndexOf("}"))},"about":${JSON.stringify(about)}${more}}\n`;
}

/** It never throws. Damage to the extra fields costs only them, and any other is found when the save is restored. */
export function readGame(contents: string): SavedGame {
  let json: unknown;
  try {
    json = JSON.parse(contents.trim());
  } catch {
    return { save: contents };
  }
  if (!isPlainObject(json)) return { save: contents };
  const { about, resume, resumeCheck, ...save } = json;
  const checked = aboutSchema().safeParse(about).data;
  if (checked === undefined) return { save: contents };
  const isWhole = resume !== undefined && resumeCheck === hash(JSON.stringify(resume));
  return { save: `${JSON.stringify(save)}\n`, about: checked, resume: isWhole ? (resume as Resume) : undefined };
}

/** Its place, turn and time, as far as they are known. */
export function describeGame({ about }: SavedGame): string {
  if (about === undefined) return "";
  const { place, turn, time } = about;
  const when = time && new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return [place, `turn ${turn}`, when].filter(Boolean).join(", ");
}
