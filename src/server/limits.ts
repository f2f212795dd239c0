import { UsageError } from "../node/faults.ts";
import { UNDO_STEPS } from "../saves/autosave-format.ts";
import { didYouMean } from "../world/suggest.ts";

export const DEFAULT_LIMITS = {
  /** Of one line, or one JSON message. */
  lineBytes: 4096,
  /** Lines that are played at once. Later ones wait their turn, at `linesPerSecond`. */
  lineBurst: 500,
  linesPerSecond: 20,
  waitingLines: 2000,
  /** Of all that a client sends, whether or not it makes a line. */
  byteBurst: 262_144,
  bytesPerSecond: 32_768,
  /** Sent to a client, and not yet taken by the network. */
  backlogBytes: 1_048_576,
  connections: 5000,
  connectionsPerAddress: 100,
  /** Connections that have not logged in. */
  arrivals: 2000,
  loginSeconds: 120,
  /** Wrong passwords that may come at once. One more is allowed each `guessSeconds`. */
  guessesPerName: 5,
  guessesPerAddress: 20,
  guessSeconds: 30,
  accountsPerHour: 60,
  /** The silence after which a connection is probed. */
  probeSeconds: 30,
  /** Of one story. Only this many outlast a restart, and ten times as many would triple its memory. */
  undoTurns: UNDO_STEPS,
  /** Who are invited into one story. */
  guests: 50,
  /** In a game with seats, how long a party waits for a member who has gone before a bot plays for them. */
  holdSeconds: 600,
  /** How long a private world stays open after its player has gone. */
  idleSeconds: 60,
  /** How long one whose player is still connected stays in memory with nothing typed. */
  sleepSeconds: 300,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;

/** The longest wait of a timer. */
const MOST_SECONDS = 2_147_483;

export function limitsWith(changes: Partial<Limits> = {}): Limits {
  const names = Object.keys(DEFAULT_LIMITS);
  for (const [name, value] of Object.entries(changes)) {
    if (!names.includes(name)) {
      throw new UsageError(
        `There is no limit "${name}".${didYouMean(name, names) || ` They are: ${names.join(", ")}.`}`,
      );
    }
    const most = name.endsWith("Seconds") ? MOST_SECONDS : Number.MAX_SAFE_INTEGER;
    if (!(value > 0 && value <= most))
      throw new UsageError(`The limit ${name} must be a number above 0, up to ${most}.`);
  }
  return { ...DEFAULT_LIMITS, ...changes };
}
