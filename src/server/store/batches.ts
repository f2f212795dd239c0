// A busy server does each kind of work in batches: all the requests that have come, then views, then the commits. The
// code for each then stays in the processor's cache, and the requests share the cost of being watched.
import type { Job, PendingRequest, Scheduler } from "../../host/scheduling.ts";
import { ThrottledQueue } from "../../host/throttled-queue.ts";
import { forEachWatched } from "../../rules/stopping.ts";

/** The milliseconds that a batch may spend on its own views, if none are waiting from before. */
const VIEW_TIME = 4;
/** While views are waiting, they get this many milliseconds between batches, or this share of a batch's time if that is more. */
const [GAP, GAP_SHARE] = [3, 0.1];
/** How many of those milliseconds may pass before sockets and files are looked at. */
const SLICE = 0.5;
/** For each millisecond that a view last took, it lets by those that come in this many more. So a crowd holds up only its own. */
const WAIT_FOR_COST = 200;

/** Each message to an onlooker costs a write to a socket. Past about 5,000 a second, several are sent as one. */
const [NEWS_SHARE, WRITE_MILLISECONDS] = [0.1, 0.02];

export class Batches implements Scheduler {
  readonly news = new ThrottledQueue(NEWS_SHARE, WRITE_MILLISECONDS);
  private requests: PendingRequest[] = [];
  /** The lowest number goes first. */
  private readonly views = new Map<Job, number>();
  private readonly costs = new WeakMap<Job, number>();
  private isScheduled = false;
  private batchTime = 0;
  /** When the next batch may begin. It is set by the first slice after a batch, so that commits cannot use up the gap. */
  private gapEnd: number | undefined = undefined;

  request(request: PendingRequest): void {
    this.requests.push(request);
    this.schedule();
  }

  add(view: Job): void {
    if (!this.views.has(view)) this.views.set(view, performance.now() + WAIT_FOR_COST * (this.costs.get(view) ?? 0));
    this.schedule();
  }

  delete(view: Job): void {
    this.views.delete(view);
  }

  private schedule(): void {
    if (!this.isScheduled) setImmediate(() => this.run());
    this.isScheduled = true;
  }

  private run(): void {
    const [isBehind, now] = [this.views.size > 0, performance.now()];
    this.gapEnd ??= now + Math.max(GAP, GAP_SHARE * this.batchTime);
    if (isBehind && (now < this.gapEnd || this.requests.length === 0)) this.updateViews(SLICE);
    else {
      this.playBatch(isBehind ? 0 : VIEW_TIME);
      [this.batchTime, this.gapEnd] = [performance.now() - now, undefined];
    }
    this.isScheduled = false;
    if (this.requests.length + this.views.size > 0) this.schedule();
  }

  private playBatch(viewTime: number): void {
    const { requests } = this;
    this.requests = [];
    forEachWatched(
      (request) => request.kernel(),
      requests,
      (request) => request.play(),
    );
    this.updateViews(viewTime);
    for (const request of requests) request.answer();
  }

  private updateViews(milliseconds: number): void {
    for (let now = performance.now(), end = now + milliseconds; this.views.size > 0 && now < end; ) {
      const [view, start] = [this.takeFirstView(), now];
      view();
      now = performance.now();
      this.costs.set(view, now - start);
    }
  }

  private takeFirstView(): Job {
    let [first, lowest] = [undefined as Job | undefined, Infinity];
    this.views.forEach((place, view) => {
      if (place >= lowest) return;
      first = view;
      lowest = place;
    });
    this.views.delete(first as Job);
    return first as Job;
  }
}
