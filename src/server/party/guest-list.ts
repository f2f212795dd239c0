// The commands with which a player lets others into their story, puts them out, or asks to come into another's.
import { VERSION } from "../../host/protocol.ts";
import { readName } from "../account-names.ts";
import type { Accounts } from "../accounts.ts";
import type { Limits } from "../limits.ts";
import type { ServerMessage } from "../messages.ts";
import type { Invitation } from "../worlds.ts";
import type { Invitations } from "./invitations.ts";
import { misuse, notice, refusal, type SlashCommand } from "./slash-commands.ts";

export interface GuestListContext {
  readonly limits: Limits;
  readonly accounts: Accounts;
  /** Tells the guest, if they are connected. */
  announce(invitation: Invitation): void;
  /** Where browsers find the page. */
  address(): string;
}

interface Asker {
  readonly name: string;
  readonly hasView: boolean;
  /** The owner of the story that they are in. */
  readonly host: string | undefined;
  /** What they are to be told with the answer. */
  readonly later: ServerMessage[];
}

export class GuestList {
  constructor(
    private readonly player: Asker,
    private readonly invitations: Invitations,
    private readonly context: GuestListContext,
  ) {}

  listGuests(): void {
    const guests = this.invitations.guestsOf(this.player.name);
    if (guests.length > 0) this.player.later.push(notice(`You have invited: ${guests.join(", ")}.`));
  }

  async invite({ rest }: SlashCommand): Promise<void> {
    const { context } = this;
    const { name: owner, hasView, later } = this.player;
    this.requireOwnStory("invite others into this story");
    if (rest === "") {
      const code = this.invitations.codeOf(owner);
      const link = hasView ? "" : `open ${context.address()}#join=${encodeURIComponent(owner)}.${code} or `;
      later.push(notice(`To come into your story, anyone can ${link}type /join ${owner} ${code}`));
      later.push({ v: VERSION, type: "link", owner, code });
      return;
    }
    const guest = await this.accountOf(rest, " For one who has yet to sign up, /invite gives a link.");
    if (guest === owner) throw refusal("You need no invitation to your own story.");
    const isNew = !this.invitations.isInvited(owner, guest);
    if (isNew) this.admit(owner, guest);
    if (isNew) context.announce({ owner, guest });
    later.push(notice(`${guest} ${isNew ? "is invited" : "is invited already"}, and can come with /join ${owner}.`));
  }

  private admit(owner: string, guest: string): void {
    const { guests } = this.context.limits;
    if (this.invitations.guestsOf(owner).length >= guests)
      throw refusal(`A story can have no more than ${guests} guests. Its owner can /remove one.`);
    this.invitations.invite(owner, guest);
  }

  async remove(command: SlashCommand): Promise<string> {
    if (command.rest === "") throw misuse(command);
    const guest = await this.accountOf(command.rest);
    // After the wait, since an owner who has gone could end the invitation but not put the guest out.
    this.requireOwnStory("remove a guest");
    if (!this.invitations.isInvited(this.player.name, guest)) throw refusal(`${guest} is no guest of yours.`);
    this.invitations.remove(this.player.name, guest);
    this.player.later.push(
      notice(`${guest} is no longer invited, and any link that you have given out no longer works.`),
    );
    return guest;
  }

  private requireOwnStory(doing: string): void {
    if (this.player.host !== this.player.name) throw refusal(`Only ${this.player.host ?? "its owner"} can ${doing}.`);
  }

  /** The owner of the story that a /join asks for, if the player may come. */
  async hostIn(command: SlashCommand): Promise<string> {
    const unanswered = this.invitations.unanswered(this.player.name);
    const [typed = unanswered.length === 1 ? unanswered[0] : undefined, code] = command.rest.match(/\S+/g) ?? [];
    if (typed === undefined) throw misuse(command);
    const owner = await this.accountOf(typed, " /join takes the name of one who has invited you.");
    if (owner === this.player.name || this.invitations.isInvited(owner, this.player.name)) return owner;
    if (code === undefined) throw refusal(`${owner} has not invited you.`);
    if (!this.invitations.isCodeOf(owner, code)) throw refusal(`That link does not work. Ask ${owner} for another.`);
    this.admit(owner, this.player.name);
    return owner;
  }

  private async accountOf(typed: string, advice = ""): Promise<string> {
    let name: string;
    try {
      name = readName(typed);
    } catch (error) {
      throw refusal((error as RangeError).message);
    }
    const account = await this.context.accounts.find(name);
    if (account === undefined) throw refusal(`Nobody here is called ${name}.${advice}`);
    return account.name;
  }
}
