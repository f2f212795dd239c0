import { type PartyMessage, STORY_IS_CUT } from "../../server/messages.ts";
import type { Alert } from "../page-controller.ts";
import type { RemoteController } from "../remote-controller.ts";
import type { Entry } from "../story-log.ts";

type Of<Type> = Extract<PartyMessage, { type: Type }>;

const LINK = /^#join=([^\s.]+)\.(\w+)$/;
const NAME = /^[\p{L}\p{M}\p{N}_-]+$/u;

/** Who is in the story that the page shows, and who has invited its player. */
export class PartyState {
  /** The owner of the story, if that is someone else. */
  host: string | undefined = undefined;
  others: readonly string[] = [];
  /** One that lets others into the player's story, from when they ask for it until their next line. */
  link: string | undefined = undefined;
  private invitations: readonly string[] = [];
  /** The key of the log's last entry when the game was restarted. The story so far has none of the lines before it. */
  private restartKey = 0;

  /** `player` gives the name of whoever has logged in. */
  constructor(
    private readonly controller: RemoteController,
    player: () => string | null,
  ) {
    const on = <Type extends PartyMessage["type"]>(type: Type, handle: (message: Of<Type>) => void): unknown =>
      controller.serverHandlers.set(type, (message) => [handle(message), controller.onChange()]);
    on("party", ({ owner, present }) => {
      const name = player();
      this.host = owner === name ? undefined : owner;
      this.others = present.filter((one) => one !== name);
      this.invitations = this.invitations.filter((one) => one !== owner);
    });
    on("invitation", ({ from }) => {
      this.invitations = [...new Set([...this.invitations, from])];
    });
    on("link", ({ owner, code }) => {
      this.link = `${location.origin}${location.pathname}#join=${encodeURIComponent(owner)}.${code}`;
      controller.showNote(`Or they can open ${this.link}`);
    });
    on("typed", ({ by, input }) => {
      controller.log.add("typed", input, false, by);
      controller.script?.hear(`${by}> ${input}`);
    });
    on("story", (message) => this.showStory(message));
    addEventListener("hashchange", () => player() !== null && this.followLink());
  }

  get alerts(): Alert[] {
    const { invitations, controller } = this;
    return invitations.map((owner) => ({
      text: `${owner} invites you into their story.`,
      label: "Join",
      act: () => {
        this.decline(owner);
        return controller.send(`/join ${owner}`);
      },
      dismiss: () => this.decline(owner),
    }));
  }

  /** The owner of the story that the page's address has a link to. */
  get inviter(): string | undefined {
    const owner = new URLSearchParams(`name=${LINK.exec(location.hash)?.[1] ?? ""}`).get("name") as string;
    // Anyone can write a link, and must not be able to put a sentence above the login form.
    return NAME.test(owner) ? owner : undefined;
  }

  /** Joins the story that the page's address has a link to, and takes that out of the address. */
  followLink(): void {
    const [owner, code] = [this.inviter, LINK.exec(location.hash)?.[2]];
    if (owner === undefined) return;
    history.replaceState(null, "", location.pathname + location.search);
    void this.controller.send(`/join ${owner} ${code}`);
  }

  onRestart(): void {
    const { entries, held } = this.controller.log;
    this.restartKey = (held.at(-1) ?? entries.at(-1))?.key ?? 0;
  }

  forget(): void {
    [this.host, this.others, this.link, this.invitations] = [undefined, [], undefined, []];
  }

  private decline(owner: string): void {
    this.invitations = this.invitations.filter((one) => one !== owner);
    this.controller.onChange();
  }

  private showStory({ entries, isCut }: Of<"story">): void {
    const { client, log } = this.controller;
    // With no view yet, the page has connected again, rather than gone to another story.
    const shown = client.view === undefined ? [...log.entries, ...log.held] : [];
    const notices = noticesBefore(
      entries,
      shown.filter(({ kind, key }) => kind === "notification" || key >= this.restartKey),
    );
    const kept = (at: number) => (notices[at] ?? []).map(({ spans }) => ["notification", spans] as const);
    const story = entries.flatMap(({ by, input, spans }, at) => [
      ...kept(at),
      ["typed", input ?? "", by] as const,
      ["reply", spans] as const,
    ]);
    log.replace([["aside", isCut ? STORY_IS_CUT : ""], ...story, ...kept(entries.length)]);
  }
}

/** The server keeps no table talk, so the page's own is put back: by the index of the story's entry that it came before. */
function noticesBefore(story: Of<"story">["entries"], shown: readonly Entry[]): Entry[][] {
  const notices: Entry[][] = [];
  let typed = -1;
  for (const entry of shown) {
    if (entry.kind === "input" || entry.kind === "typed") {
      const found = story.findIndex(({ input }, at) => at > typed && input?.trim() === entry.spans[0]?.text.trim());
      typed = Math.max(typed, found);
    } else if (entry.kind === "notification") {
      const next = story.findIndex(({ input }, at) => at > typed && input !== null);
      const at = next < 0 ? story.length : next;
      notices[at] = [...(notices[at] ?? []), entry];
    }
  }
  return notices;
}
