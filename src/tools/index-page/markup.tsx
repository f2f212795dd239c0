// The small pieces that the page's sections share.
import type { ComponentChildren } from "preact";

/** An element id that is safe in a URL, and differs for keys that differ. */
export function anchor(kind: "place" | "function", key: string): string {
  return `${kind}-${key.replace(/[^a-zA-Z\d-]/g, (mark) => `_${mark.charCodeAt(0).toString(16)}_`)}`;
}

export const tags = (words: readonly string[]): ComponentChildren =>
  words.map((word) => [" ", <span class="tag">{word}</span>]);

interface SectionProps {
  readonly title: string;
  readonly lead: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Section({ title, lead, children }: SectionProps): ComponentChildren {
  const id = title.toLowerCase();
  return (
    <section id={id} aria-labelledby={`${id}-title`}>
      <h2 id={`${id}-title`}>{title}</h2>
      <p class="lead">{lead}</p>
      {children}
      <p class="nothing" hidden>
        Nothing here matches.
      </p>
    </section>
  );
}
