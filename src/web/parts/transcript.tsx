import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Span } from "../../text/marks.ts";
import type { Entry } from "../story-log.ts";

/** In pixels. */
const NEAR_THE_END = 60;

function paragraphsOf(spans: readonly Span[]): Span[][] {
  const paragraphs: Span[][] = [[]];
  for (const { text, styles } of spans) {
    for (const [at, part] of text.split("\n\n").entries()) {
      if (at > 0) paragraphs.push([]);
      if (part !== "") paragraphs.at(-1)?.push({ text: part, styles });
    }
  }
  return paragraphs.filter((paragraph) => paragraph.length > 0);
}

function Passage({ entry }: { readonly entry: Entry }): VNode {
  return useMemo(
    () => (
      // A screen reader has already spoken what the player typed.
      <div class={entry.kind} aria-live={entry.kind === "input" ? "off" : undefined}>
        {paragraphsOf(entry.spans).map((spans, at) => (
          <p key={at}>
            {spans.map(({ text, styles }, place) =>
              styles.length === 0 ? (
                text
              ) : (
                <span key={place} class={styles.join(" ")}>
                  {text}
                </span>
              ),
            )}
          </p>
        ))}
      </div>
    ),
    [entry],
  );
}

/** The page's one live region. Entries are only ever added to it, so each is announced once. */
export function Transcript({ entries }: { readonly entries: readonly Entry[] }): VNode {
  const log = useRef<HTMLDivElement>(null);
  /** The latest of the player's own entries to have been scrolled to, and the story's height when last drawn. */
  const seen = useRef({ key: 0, height: 0, room: 0 });
  useLayoutEffect(() => {
    const element = log.current as HTMLDivElement;
    const key = entries.findLast(({ kind }) => kind !== "news")?.key ?? 0;
    const follow = (): void => {
      const was = seen.current;
      seen.current = { key, height: element.scrollHeight, room: element.clientHeight };
      if (key === was.key && entries.at(-1)?.kind === "news") {
        // What others do moves the story only for a reader who is at its end.
        if (element.scrollTop + was.room > was.height - NEAR_THE_END) element.scrollTop = element.scrollHeight;
        return;
      }
      // To the end, unless that would pass the start of what has not been read.
      const unread = entries.findLastIndex(({ kind }) => kind === "input");
      const start = element.children[Math.max(unread, 0)] as HTMLElement | undefined;
      element.scrollTop = unread < 0 ? 0 : (start?.offsetTop ?? 0) - 8;
    };
    follow();
    const resizes = new ResizeObserver(follow);
    resizes.observe(element);
    return () => resizes.disconnect();
  }, [entries]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div class="transcript" role="log" aria-live="polite" aria-label="Story" tabIndex={0} ref={log}>
      {entries.map((entry) => (
        <Passage key={entry.key} entry={entry} />
      ))}
    </div>
  );
}
