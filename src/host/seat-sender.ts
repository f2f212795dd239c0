import type { Click } from "../parser/clicks.ts";
import type { Question } from "../rules/questions.ts";
import { Reply } from "../session/reply.ts";
import type { Views } from "../session/views/views.ts";
import type { Session } from "../session.ts";
import { thePlayer } from "../story/story-info.ts";
import { HostMessage, RequestError, VERSION, type Without } from "./protocol.ts";
import type { JobQueue } from "./scheduling.ts";
import type { Transport } from "./transport.ts";
import { ViewPatcher } from "./view-patcher.ts";

const CHUNK = 200;

/** When what can wait is sent. With no queue, it is at once. */
export interface Pace {
  /** The view, after the seat's own turn. */
  readonly ownView: JobQueue | undefined;
  /** The view, after another's. */
  readonly onlookersView: JobQueue | undefined;
  /** The text of another's turn. */
  readonly news: JobQueue | undefined;
  /** Runs work that has waited, and reports any fault in it. */
  run(work: (session: Session) => void): void;
}

/** Sends every message to one seat's client, taking from the session only what that seat may know. */
export class SeatSender {
  private patcher: ViewPatcher | undefined = undefined;
  private seq = 0;
  /** The question last sent to the client. `choices` counts only this seat's questions. */
  private asked: Question | undefined = undefined;
  private choices = 0;
  /** What others' turns have told it, and has yet to be sent. */
  private news: Reply | undefined = undefined;
  private readonly newsJob = (): void => this.sendNews();
  private readonly viewJob = (): void => this.pace.run((session) => this.sendView(session));

  constructor(
    public seat: string,
    readonly transport: Transport,
    readonly hasView: boolean,
    private readonly pace: Pace,
  ) {}

  /** The schema drops any field that it does not name. */
  send(message: Without<HostMessage, "v">): void {
    this.sendNews();
    this.transport.send(HostMessage.parse({ ...message, v: VERSION }));
  }

  quit(): void {
    this.leaveViewQueues();
    this.send({ type: "quit" });
  }

  done(id: number): void {
    this.sendUnchecked({ v: VERSION, type: "done", id, seq: this.seq });
  }

  isAsked(choice: number): boolean {
    return this.asked !== undefined && choice === this.choices;
  }

  /** For a line that is about an entity in this seat's view. That seat must be acting. */
  clickOn(about: string | undefined, session: Session): Click | undefined {
    if (about === undefined) return undefined;
    const thing = this.patcher?.thingIdFor(about);
    const player = session.loop.runner.consult(() => thePlayer().id);
    if (thing === undefined || player === undefined) throw new RequestError("BAD_ACTION", "That is no longer there.");
    return { player, thing };
  }

  /** The next report begins with a snapshot under new ids, so that nothing can be matched with what came before. */
  forgetView(): void {
    this.patcher = undefined;
  }

  /** Lets go of the session, which is to be put away. */
  release(): void {
    this.patcher?.release();
  }

  resync(session: Session): void {
    if (this.hasView) this.sendView(session, true);
    const question = session.loop.runner.questionFor(this.seat);
    if (question) this.sendQuestion(question, session);
    else this.send({ type: "choiceClosed" });
  }

  /** Sends what is new for this seat. `id` is that of its own request, if it made one. */
  sendUpdates(session: Session, reply: Reply | undefined, id: number | null): void {
    const isOnlooker = session.loop.seating.seat.id !== this.seat;
    // In a shared world, the host knows whose views are stale.
    if (!(isOnlooker && session.sharedWorld)) this.updateView(session, isOnlooker);
    const notifications = session.loop.inboxes.take(this.seat);
    const question = session.loop.runner.questionFor(this.seat);
    if (this.pace.news && isOnlooker && notifications.length === 0 && question === this.asked && reply?.isOnlyText) {
      this.news ??= new Reply(null);
      this.news.addTextOf(reply);
      this.pace.news.add(this.newsJob);
      return;
    }
    this.sendNews();
    const notify = (text: string): void => this.send({ type: "notification", text });
    if (reply && (reply.input !== null || reply.spans.length > 0)) {
      const { input, question, notes } = reply;
      const noted = !isOnlooker && session.loop.seating.seat.keepsTranscript && { notes };
      for (const [at, spans] of reply.parts.entries()) {
        if (at > 0) notifications.splice(0, 1).forEach(notify);
        if (spans.length === 0 && (at > 0 || input === null)) continue;
        const message = { v: VERSION, type: "reply", id, input, spans, question, ...noted } as const;
        if (this.hasView) this.sendUnchecked(canUndo(session) ? { canUndo: true, ...message } : message);
        else this.sendUnchecked(isOnlooker ? message : { prompt: String(session.prompt), ...message });
      }
    }
    notifications.forEach(notify);
    if (question) {
      if (question !== this.asked) this.sendQuestion(question, session);
    } else if (this.asked !== undefined) {
      this.asked = undefined;
      this.send({ type: "choiceClosed" });
    }
  }

  updateView(session: Session, isOnlooker: boolean): void {
    if (!this.hasView) return;
    const queue = isOnlooker ? this.pace.onlookersView : this.patcher && this.pace.ownView;
    if (queue) queue.add(this.viewJob);
    else this.sendView(session);
  }

  sendNews(): void {
    if (this.news === undefined) return;
    const { spans } = this.news;
    this.news = undefined;
    this.pace.news?.delete(this.newsJob);
    if (spans.length > 0)
      this.sendUnchecked({ v: VERSION, type: "reply", id: null, input: null, spans, question: null });
  }

  private leaveViewQueues(): void {
    this.pace.ownView?.delete(this.viewJob);
    this.pace.onlookersView?.delete(this.viewJob);
  }

  private sendView({ loop, sharedWorld }: Session, isWhole = false): void {
    this.leaveViewQueues();
    const views = loop.views as Views;
    // A status line may show what is not in the world, such as the time of day.
    if (!sharedWorld) views.of(this.seat).forgetAnswers();
    views.advance([this.seat]);
    if (this.patcher === undefined || isWhole) {
      this.patcher ??= new ViewPatcher();
      this.send({ type: "snapshot", seq: this.seq, view: this.patcher.snapshot(views.of(this.seat)) });
      return;
    }
    const operations = this.patcher.changes(views.of(this.seat));
    for (let at = 0; at < operations.length; at += CHUNK) {
      const ops = operations.slice(at, at + CHUNK);
      this.sendUnchecked({ v: VERSION, type: "patch", seq: ++this.seq, ops, isLast: at + CHUNK >= operations.length });
    }
  }

  /** For the messages of every turn, which are built field by field. Parsing them cost a tenth of a server's time. */
  private sendUnchecked(message: HostMessage): void {
    this.transport.send(message);
  }

  private sendQuestion(question: Question, { loop }: Session): void {
    if (question !== this.asked) this.choices++;
    this.asked = question;
    this.send({ type: "chooseFromList", choice: { id: this.choices, ...loop.runner.choiceOf(question, this.seat) } });
  }
}

const canUndo = ({ loop, engine }: Session): boolean => !loop.seating.hasRivals && engine.kernel.history.canUndo;
