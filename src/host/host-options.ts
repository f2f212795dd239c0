import type { Keeper } from "../saves/autosave-format.ts";
import type { Session, SessionOptions } from "../session.ts";
import type { Scheduler } from "./scheduling.ts";

export interface HostOptions extends Pick<SessionOptions, "modules" | "seed" | "storage" | "undoLimit"> {
  /** One world for any number of players, each with a character of their own, and no leader. */
  readonly shared?: boolean | undefined;
  /** In a shared world, the share of the time, such as 0.05, that may go on onlookers' views. The default is no limit. */
  readonly viewShare?: number | undefined;
  /** In a game with seats and no bots, lets a client who is alone PASS from seat to seat, and so see each one's secrets. */
  readonly mayPass?: boolean | undefined;
  readonly cheats?: boolean | undefined;
  /** The milliseconds that an AI client has to answer a question. The default is 5,000. */
  readonly aiTimeout?: number | undefined;
  /** Given a save whenever play has moved on. Each costs as much as the world is large. */
  readonly onSave?: (save: string) => void;
  /** Told of each fault in full. The default is `console.error`. */
  readonly onFault?: (error: unknown) => void;
  /** @internal Called whenever `onSave` would be, at no cost. */
  readonly onMove?: (session: Session) => void;
  /** @internal Told as a restart or a restore replaces the game, before anything of the new one is played. */
  readonly onReplaced?: (isRestart: boolean) => void;
  /** @internal */
  readonly keep?: Keeper | undefined;
  /** @internal What the leader has yet to be told about their saves. */
  readonly takeNotices?: (() => string[]) | undefined;
  /** @internal Whether the person who is typing at a seat is one who may not undo, save, restore or restart. */
  readonly isGuest?: ((seat: string) => boolean) | undefined;
  /** @internal What a refusal calls the player who leads. */
  readonly leaderName?: (() => string | undefined) | undefined;
  /** @internal The game's options, in place of any that a client sets. A restart takes them too. */
  readonly options?: SessionOptions["options"];
  /** @internal The milliseconds after which a line of many commands lets other work have a turn. */
  readonly timeSlice?: number | undefined;
  /** @internal With none, a request is played and answered at once. */
  readonly scheduler?: Scheduler | undefined;
  /** @internal Makes the session, for a tool that has a kind of its own. */
  readonly open?: (options: SessionOptions) => Session;
}

export interface SeatOptions {
  /** The default is the first that is free. */
  readonly seat?: string | undefined;
  /** Its questions time out. */
  readonly isAi?: boolean | undefined;
  /** In a shared world, the character to make or resume. It takes the place of `seat` and `isAi`. */
  readonly name?: string | undefined;
  /** With false, it is sent no view, and finds its prompt in its replies. */
  readonly hasView?: boolean | undefined;
  /** It leads, though others came first. */
  readonly leads?: boolean | undefined;
}
