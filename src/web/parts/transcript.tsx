import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { beginsWith, type Entry } from "../story-log.ts";
import { Passage } from "./passage.tsx";

/** In pixels. */
const NEAR_THE_END = 60;
/** Tab passes over the links of older entries, which would be hundreds. */
const RECENT_ENTRIES = 10;

interface Props {
  readonly entries: readonly Entry[];
  readonly send: (line: string) => void;
}

function Shown({
  entry,
  send,
  isRecent,
}: { readonly entry: Entry; readonly isRecent: boolean } & Pick<Props, "send">): VNode {
  return useMemo(
    () => (
      // A screen reader has already spoken what the player typed.
      <div class={entry.kind} aria-live={entry.kind === "input" ? "off" : undefined}>
        {entry.by && <b class="by">{entry.by}</b>}
        <Passage spans={entry.spans} send={send} isRecent={isRecent} />
      </div>
    ),
    [entry, isRecent],
  );
}

const isUnasked = ({ kind }: Entry): boolean => kind === "news" || kind === "typed" || kind === "notification";
const isStart = (entry: Entry): boolean =>
  entry.isPast || entry.kind === "input" || beginsWith(entry, "wait") || beginsWith(entry, "clear");

/** The page's one live region. Entries are only ever added to its end, so each is announced once. */
export function Transcript({ entries, send }: Props): VNode {
  const log = useRef<HTMLDivElement>(null);
  /** The latest of the player's own entries to have been scrolled to, and the story's height when last drawn. */
  const seen = useRef({ key: 0, height: 0, room: 0 });
  /** The key of a clearing that the player has looked back past. */
  const [opened, setOpened] = useState(0);
  const cleared = entries.findLastIndex((entry) => beginsWith(entry, "clear"));
  const clearing = entries[cleared]?.key ?? 0;
  const earlier = entries.slice(0, Math.max(cleared, 0));
  const current = entries.slice(earlier.length);
  const hasEarlier = earlier.some(({ spans }) => spans.some(({ text }) => text !== ""));

  useLayoutEffect(() => {
    const element = log.current as HTMLDivElement;
    const key = entries.findLast((entry) => !isUnasked(entry))?.key ?? 0;
    const follow = (): void => {
      const was = seen.current;
      seen.current = { key, height: element.scrollHeight, room: element.clientHeight };
      if (key === was.key && entries.slice(-1).some(isUnasked)) {
        // What others do moves the story only for a reader who is at its end.
        if (element.scrollTop + was.room > was.height - NEAR_THE_END) element.scrollTop = element.scrollHeight;
        return;
      }
      // To the end, unless that would pass the start of what has not been read.
      const unread = current.findLastIndex(isStart);
      const start = element.children[element.children.length - current.length + unread] as HTMLElement | undefined;
      if (current[unread]?.isPast) element.scrollTop = element.scrollHeight;
      else element.scrollTop = unread < 0 || (unread === 0 && cleared >= 0) ? 0 : (start?.offsetTop ?? 0) - 8;
    };
    follow();
    const resizes = new ResizeObserver(follow);
    resizes.observe(element);
    // A picture has no height until it has loaded.
    const onLoad = ({ target }: Event): unknown => (target as Element).closest("details") ?? follow();
    element.addEventListener("load", onLoad, true);
    return () => {
      resizes.disconnect();
      element.removeEventListener("load", onLoad, true);
    };
  }, [entries]);

  const shown = (entry: Entry, at: number, all: readonly Entry[]): VNode => (
    <Shown key={entry.key} entry={entry} send={send} isRecent={all === current && at >= all.length - RECENT_ENTRIES} />
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div class="transcript" role="log" aria-live="polite" aria-label="Story" tabIndex={0} ref={log}>
      {hasEarlier && (
        <details key={-clearing} aria-live="off" onToggle={() => setOpened(clearing)}>
          <summary>Earlier</summary>
          {opened === clearing && earlier.map(shown)}
        </details>
      )}
      {current.map(shown)}
    </div>
  );
}
