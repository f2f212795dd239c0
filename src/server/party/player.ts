// A player who has logged in: which story they are in, and their moves from one to another.
import { idOf, RequestError, VERSION } from "../../host/protocol.ts";
import type { Transport } from "../../host/transport.ts";
import type { ServerMessage } from "../messages.ts";
import type { Worlds } from "../worlds.ts";
import { GuestList, type GuestListContext } from "./guest-list.ts";
import type { Invitations } from "./invitations.ts";
import type { Dismissal } from "./party.ts";
import {
  failure,
  HELP,
  HELP_WITHOUT_PARTIES,
  notice,
  refusal,
  requestFor,
  type SlashCommand,
  slashCommandIn,
} from "./slash-commands.ts";

export interface PlayerContext extends GuestListContext {
  readonly worlds: Worlds;
  /** A shared world has none. */
  readonly invitations: Invitations | undefined;
  readonly onFault: (error: unknown) => void;
}

export interface PlayerClient {
  readonly hasView: boolean;
  send(message: ServerMessage): void;
  /** Its world has closed or, given an error, could not be opened. */
  end(error?: unknown): void;
}

/** A player's place in one world. */
interface Visit {
  readonly owner: string;
  toWorld(request: unknown): void;
  leave(): void;
}

const NO_PARTIES = "Everyone here is in the one world already.";

const wordOf = (owner: string): ServerMessage[] => [
  notice(`${owner} invites you into their story. Type /join ${owner} to go.`),
  { v: VERSION, type: "invitation", from: owner },
];

export class Player {
  private visit: Visit | undefined = undefined;
  /** Settles when the player is in a world. */
  private arriving: Promise<void> = Promise.resolve();
  /** The id of the request that awaits its answer. */
  private awaited: number | null | undefined = undefined;
  /** These wait for a reply or an answer: showing a story would clear them from a page, and a terminal would prompt twice. */
  readonly later: ServerMessage[] = [];
  /** Why they have been moved. These go after the story so far, which would clear them, and before the first reply. */
  private readonly reasons: ServerMessage[] = [];
  private seq = 0;
  private isStopping = false;

  constructor(
    readonly name: string,
    private readonly client: PlayerClient,
    private readonly context: PlayerContext,
  ) {}

  get hasView(): boolean {
    return this.client.hasView;
  }

  get host(): string | undefined {
    return this.visit?.owner;
  }

  /** Puts them back in the story that they were last in. `welcome` is called before they are sent anything. */
  async arrive(welcome: () => void): Promise<void> {
    const { name } = this;
    const { invitations } = this.context;
    const last = invitations?.visitOf(name) ?? name;
    const owner = invitations?.isInvited(last, name) ? last : name;
    await this.goTo(owner, false);
    if (this.visit === undefined) return;
    welcome();
    if (last !== this.host) this.reasons.push(notice(`You are no longer in ${last}'s story.`));
    for (const other of invitations?.unanswered(name) ?? []) this.later.push(...wordOf(other));
  }

  invitedBy(owner: string): void {
    this.sendAll(wordOf(owner));
  }

  /** The answer comes later, as a `done` or an `error`. */
  async request(request: unknown): Promise<void> {
    if (this.visit === undefined) await this.arriving;
    try {
      const command = slashCommandIn(request);
      if (command === undefined) this.forward(request);
      else await this.obey(command);
    } catch (error) {
      if (!(error instanceof RequestError)) this.context.onFault(error);
      const reason =
        error instanceof RequestError
          ? error
          : new RequestError("FAULT", "The server could not do that. Whoever runs it can see why.");
      this.client.send(failure(idOf(request), reason));
    }
  }

  /** From now on they enter no world. */
  stop(): void {
    this.isStopping = true;
  }

  leave(): void {
    this.stop();
    this.leaveWorld();
  }

  private async obey(command: SlashCommand): Promise<void> {
    const { invitations } = this.context;
    const guests = invitations && new GuestList(this, invitations, this.context);
    const { name, id } = command;
    if (name === "who" && this.host === this.name) guests?.listGuests();
    if (name === "say" || name === "who") return this.forward(requestFor(command));
    if (name === "help") this.later.push(notice(guests ? HELP : HELP_WITHOUT_PARTIES));
    else if (guests === undefined) throw refusal(NO_PARTIES);
    else if (name === "invite") await guests.invite(command);
    else if (name === "remove") return this.forward(requestFor({ ...command, rest: await guests.remove(command) }));
    else {
      const owner = name === "join" ? await guests.hostIn(command) : this.name;
      if (owner === this.host)
        throw refusal(`You are in ${owner === this.name ? "your own" : `${owner}'s`} story already.`);
      await this.goTo(owner, true);
      // Its answer comes after all that the story shows a newcomer.
      return this.forward(requestFor({ id, name: "who", rest: "" }));
    }
    this.receive({ v: VERSION, type: "done", id, seq: this.seq });
  }

  private forward(request: unknown): void {
    this.awaited = idOf(request);
    this.visit?.toWorld(request);
  }

  /** One move waits for another, since a guest may be put out just as they ask to go elsewhere. */
  private goTo(owner: string, isMoving: boolean, why?: string): Promise<void> {
    this.arriving = this.arriving.then(() => this.move(owner, isMoving, why));
    return this.arriving;
  }

  /** If another's story cannot be had, they go to their own. */
  private async move(owner: string, isMoving: boolean, why?: string): Promise<void> {
    const { name, client, context } = this;
    try {
      this.leaveWorld(true);
      if (why !== undefined) this.reasons.push(notice(why));
      if (isMoving) client.send({ v: VERSION, type: "choiceClosed" });
      await this.enter(owner, isMoving);
      if (this.host === owner && context.invitations?.visitOf(name) !== owner)
        context.invitations?.setVisit(name, owner);
    } catch (error) {
      if (owner === name) return client.end(error);
      if (!(error instanceof RangeError)) context.onFault(error);
      await this.move(name, isMoving, isMoving ? `${owner}'s story cannot be opened just now.` : undefined);
    }
  }

  private async enter(owner: string, isMoving: boolean): Promise<void> {
    const { name, client, context } = this;
    if (this.isStopping) return;
    const { world, release } = await context.worlds.borrow(owner);
    if (this.isStopping) return release();
    const visit: Visit = { owner, toWorld: () => {}, leave: release };
    this.visit = visit;
    const transport: Transport = {
      send: (message) => this.visit === visit && this.receive(message as ServerMessage | Dismissal),
      listen: (receive) => {
        visit.toWorld = receive;
      },
      close: () => this.visit === visit && client.end(),
    };
    // They may have been removed while the story was being opened, and must not be given a seat.
    if (owner !== name && !context.invitations?.isInvited(owner, name)) throw new RangeError("Not invited.");
    const unseat = world.connect(transport, { name, owner, hasView: client.hasView, isMoving });
    visit.leave = () => {
      unseat();
      release();
    };
  }

  private receive(message: ServerMessage | Dismissal): void {
    if (message.type === "dismissal") {
      const { awaited } = this;
      this.leaveWorld();
      void this.goTo(this.name, true, message.reason).then(() => {
        if (awaited !== undefined) this.forward(requestFor({ id: awaited ?? 0, name: "who", rest: "" }));
      });
      return;
    }
    if ("seq" in message) this.seq = message.seq;
    const isAnswer = message.type === "done" || message.type === "error";
    if (isAnswer) this.awaited = undefined;
    if (isAnswer) this.sendAll([...this.reasons.splice(0), ...this.later.splice(0), message]);
    else if (message.type === "reply") this.sendAll([...this.reasons.splice(0), message, ...this.later.splice(0)]);
    else this.client.send(message);
  }

  private sendAll(messages: readonly ServerMessage[]): void {
    for (const message of messages) this.client.send(message);
  }

  private leaveWorld(isForAnother = false): void {
    const { visit } = this;
    this.visit = undefined;
    // Or the party would take it for a dropped connection, and hold their seat.
    if (isForAnother) visit?.toWorld(requestFor({ id: 0, name: "leave", rest: "" }));
    visit?.leave();
  }
}
