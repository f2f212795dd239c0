import { Host, type HostOptions } from "../../host/host.ts";
import { type Keeper, writeGame } from "../../saves/autosave-format.ts";
import { SaveError } from "../../saves/read-save.ts";
import { DEFAULT_LIMITS } from "../limits.ts";
import { Party } from "../party/party.ts";
import { Crowd } from "../party/table-talk.ts";
import { Batches } from "./batches.ts";
import { DurableWorld, type ServedWorld } from "./durable-world.ts";
import { type Recovered, recover, StoreError } from "./format.ts";
import { Generation, readLatest, type Stored } from "./generation.ts";
import { Log } from "./log.ts";
import { PlayerSaves } from "./player-saves.ts";

export type { Arrival, ServedWorld } from "./durable-world.ts";
export { StoreError } from "./format.ts";
export { lockFolder } from "./lock.ts";

/** In a busy room, working out every onlooker's view after every turn would cost most of the server's time. */
const VIEW_SHARE = 0.05;
/** How many milliseconds of one player's long line are played before the others have a turn. */
const TIME_SLICE = 10;
/** One for all the worlds, since they share one event loop. */
const scheduler = new Batches();

export interface WorldOptions extends Pick<HostOptions, "modules" | "seed" | "options"> {
  readonly folder: string;
  /** False for one player's world, with UNDO, SAVE, RESTORE and RESTART. */
  readonly shared?: boolean | undefined;
  /** After this long without a request, one player's world leaves memory until the next. The default is never. */
  readonly sleepSeconds?: number | undefined;
  /** How long a party's seat is held for a member who has gone. */
  readonly holdSeconds?: number | undefined;
  /** How many turns of one player's world can be undone. */
  readonly undoTurns?: number | undefined;
  /** The default is `console.error`. */
  readonly onFault?: ((error: unknown) => void) | undefined;
}

/**
 * Opens the world in a folder, or a new one, and takes it over from any process that has it open.
 * If what is there is damaged, or is a shared world that does not fit the game, it throws a StoreError and touches nothing.
 */
export async function openWorld(options: WorldOptions): Promise<ServedWorld> {
  const { modules, folder, seed, shared = true, sleepSeconds, onFault = console.error } = options;
  const saves = new PlayerSaves(
    folder,
    () => host.session?.saver.savedGame(),
    () => generation.confirm(),
    onFault,
  );
  // Nothing may be written before the world is claimed, so what an opening has to keep waits until then.
  let toKeep: (() => void)[] | undefined;
  const keep: Keeper = (game, why) => (toKeep ? toKeep.push(() => saves.keep(game, why)) : saves.keep(game, why));
  const isGuest = (seat: string): boolean => party?.isGuest(seat) === true;
  const leaderName = (): string | undefined => party?.ownerName;
  const onReplaced = (isRestart: boolean): void => party?.onReplaced(isRestart);
  let party: Party | undefined;
  const ownGame = shared ? {} : { keep, takeNotices: () => saves.takeNotices(), isGuest, leaderName, onReplaced };
  const pace = { viewShare: VIEW_SHARE, scheduler, timeSlice: TIME_SLICE };
  const begin = (stored: Stored | undefined): { host: Host; recovered: Recovered | undefined } => {
    toKeep = [];
    const recovered = stored && recover(stored.path, stored.bytes);
    const host = new Host({
      modules,
      seed,
      options: options.options,
      shared,
      undoLimit: Math.ceil(options.undoTurns ?? DEFAULT_LIMITS.undoTurns),
      onFault,
      storage: () => saves,
      ...pace,
      ...ownGame,
    });
    try {
      host.begin(recovered && writeGame(recovered.game));
    } catch (cause) {
      if (!(cause instanceof SaveError && recovered)) throw cause;
      if (shared)
        throw new StoreError(`The world in ${folder} cannot be opened, and is unchanged. ${cause.message}`, { cause });
      onFault(new StoreError(`The game in ${folder} cannot be resumed, and is kept as a save. ${cause.message}`));
      host.begin();
      toKeep.push(() => saves.notResumed(recovered.game, "It does not fit this release of the game."));
    }
    return { host, recovered };
  };

  // Claiming stops the current owner, so first check that the world opens. It is read again after the claim.
  const tried = await readLatest(folder);
  const trial = begin(tried);
  const generation = await Generation.claim(folder);
  const stored = await readLatest(folder);
  const isAsTried = stored === undefined || tried?.bytes.equals(stored.bytes);
  const { host, recovered } = isAsTried ? trial : begin(stored);
  for (const work of toKeep ?? []) work();
  toKeep = undefined;

  party = shared ? undefined : new Party(host, folder, options.holdSeconds ?? DEFAULT_LIMITS.holdSeconds, onFault);
  const beforeCommit = (): void => {
    saves.writeKept();
    party?.write();
  };
  const log = new Log(host, generation, recovered?.header, beforeCommit, onFault);
  const lost = host.session?.saver.restored?.lost ?? [];
  if (lost.length > 0) {
    onFault(new StoreError(`The world in ${folder} has lost what the game no longer has: ${lost.join(", ")}.`));
  }
  const world = new DurableWorld(party ?? new Crowd(host), log, onFault);
  await world.start();
  if (!shared && sleepSeconds !== undefined) world.sleepWhenIdle(sleepSeconds);
  return world;
}

/** The world in a folder as an ordinary save, if there is one. It changes nothing, and a server may be running. */
export async function readWorld(folder: string): Promise<string | undefined> {
  const stored = await readLatest(folder);
  return stored && recover(stored.path, stored.bytes).game.save;
}
