// Chooses a release's walkthrough, by replaying the author's transcripts and the solver's win in a new game.
import { parse } from "node:path";
import type { Module } from "../../rules/module.ts";
import { isComment } from "../../session/transcript-format.ts";
import { createSession } from "../../session.ts";
import { Request } from "../../story/requests.ts";
import { Ended } from "../../story/score.ts";
import { ownState } from "../../story/story-info.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import type { Solution } from "../solve/index.ts";
import { readScript } from "../transcripts/format.ts";

/** A page draws a new seed for each game, so a walkthrough is tried with this many more. */
const OTHER_SEEDS = 10;

interface Route {
  /** The transcript that it is from, or null if it is the solver's. */
  readonly file: string | null;
  readonly commands: readonly string[];
  readonly seed: number;
}

export interface Walkthrough extends Replayed {
  /** Whether some other seed brings it to another end. */
  readonly dependsOnChance: boolean;
}

interface Replayed extends Route {
  /** Where each command was typed, as the status line has it. */
  readonly places: readonly string[];
  readonly ending: string | null;
  readonly won: boolean | undefined;
}

/** Plays as far as a win, and leaves out SCRIPT, with which a recorded transcript begins. Nothing, if a rule fails. */
function replay(modules: readonly Module[], route: Route): Replayed | undefined {
  const session = createSession({ modules, seed: route.seed });
  const ending = () => session.engine.transact(() => ownState().maybe(Ended));
  const places: string[] = [];
  let scriptAt: number | undefined;
  session.engine.on(Request, ({ data: { kind } }) => {
    if (kind === "startTranscript" || kind === "stopTranscript") scriptAt = places.length - 1;
  });
  for (const [at, command] of route.commands.entries()) {
    if (ending()?.won) break;
    places.push(session.status.left);
    const { errors, actions } = session.play(command);
    if (errors.length > 0) return undefined;
    if (scriptAt === at && actions.length <= 1)
      return replay(modules, { ...route, commands: route.commands.toSpliced(at, 1) });
  }
  const commands = route.commands.slice(0, places.length);
  return { ...route, commands, places, ending: ending()?.text ?? null, won: ending()?.won };
}

/** One that begins from a save is no use to a player. */
function routesIn(file: string): Route[] {
  const { save, seed = DEFAULT_SEED, exchanges } = readScript(file);
  const commands = exchanges.flatMap(({ command }) => (command && !isComment(command) ? command : []));
  return save === undefined ? [{ file, commands, seed }] : [];
}

const isNamed = ({ file }: Route): boolean => file !== null && parse(file).name.toLowerCase() === "walkthrough";

/**
 * The transcript called "walkthrough" if it wins, else the shortest that wins, else the solver's. In a game with no win
 * to be found, that first transcript serves unless it loses. `seed` is the one that the page is to have, if any.
 */
export function findWalkthrough(
  modules: readonly Module[],
  transcripts: readonly string[],
  solution: Solution | null,
  seed: number | undefined,
): Walkthrough | undefined {
  const written = transcripts
    .flatMap(routesIn)
    .sort((one, other) => Number(isNamed(other)) - Number(isNamed(one)) || one.commands.length - other.commands.length);
  const solved = solution?.walkthrough ? [{ file: null, commands: solution.walkthrough, seed: solution.seed }] : [];
  const played = [...written, ...solved].flatMap(
    (route) => replay(modules, { ...route, seed: seed ?? route.seed }) ?? [],
  );
  const best = played.find(({ won }) => won) ?? played.find((one) => isNamed(one) && one.won === undefined);
  if (best === undefined) return undefined;
  const others = Array.from({ length: seed === undefined ? OTHER_SEEDS : 0 }, (_, at) => best.seed + at + 1);
  const differs = (other: number): boolean => replay(modules, { ...best, seed: other })?.ending !== best.ending;
  return { ...best, dependsOnChance: others.some(differs) };
}

/** All but the commands are comments, so that the whole file can be pasted into the game. */
export function textOf({ commands, places, dependsOnChance }: Walkthrough, title: string): string {
  const comment = (text: string): string => `* ${text.replace(/\s+/g, " ")}`;
  const lines = [
    comment(`${title}: a walkthrough`),
    comment("From the start of a new game, type each line that has no star."),
    ...(dependsOnChance ? [comment("Chance plays a part in this game, so yours may go differently.")] : []),
    "",
    ...commands.flatMap((command, at) => {
      const place = places[at];
      return place && place !== places[at - 1] ? [...(at > 0 ? [""] : []), comment(place), command] : command;
    }),
  ];
  return `${lines.join("\n")}\n`;
}
