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
  readonly children?: ComponentChildren;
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

/** A label as lines of so many letters, cut short if it needs more than `most`. */
export function wrapped(label: string, letters: number, most: number): string[] {
  const lines = label.match(new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S{${letters}}`, "gu")) ?? [];
  return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]}…`] : lines;
}

/** A drawing that scrolls, with its buttons. `of` names it. */
export function Zoomable({
  of,
  children,
}: {
  readonly of: string;
  readonly children: ComponentChildren;
}): ComponentChildren {
  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: These are not a form's fields. */}
      <div class="zoom" role="group" aria-label={`Size of ${of}`}>
        <button type="button" data-zoom="0.7" aria-label="Zoom out">
          −
        </button>
        <button type="button" data-zoom="1.4" aria-label="Zoom in">
          +
        </button>
        <button type="button" data-zoom="0">
          Fit
        </button>
      </div>
      <div class="frame" tabindex={0}>
        {children}
      </div>
    </>
  );
}
