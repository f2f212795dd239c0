import { createHash } from "node:crypto";
import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import { MEDIA_ELEMENT, type PageMedia } from "../host/page-media.ts";

/** As a content security policy names an inline script or style. */
export const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export interface PageParts {
  readonly title: string;
  readonly ifid?: string;
  readonly code: string;
  readonly styles: string;
  /** The directives of the content policy that let it reach its game. */
  readonly allows?: readonly string[];
  readonly media?: PageMedia | undefined;
  /** Whether it may load images from where it came from. */
  readonly hasOwnImages?: boolean;
  readonly body?: ComponentChildren;
}

const NEEDS_SCRIPT = <noscript>This game needs JavaScript.</noscript>;

/** One HTML file, which may fetch only what it is allowed to. */
export function pageOf({
  title,
  ifid,
  code,
  styles,
  allows = [],
  media,
  hasOwnImages,
  body = NEEDS_SCRIPT,
}: PageParts): string {
  // esbuild escapes "</script", but after "<!--" a "<script" would hide the real end of the element.
  const script = code.replaceAll("<!--", "<!\\x2d-");
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(styles)}`,
    ...allows,
    `img-src data:${hasOwnImages ? " 'self'" : ""}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const page = (
    <html lang="en" prefix={ifid && "ifiction: http://babel.ifarchive.org/protocol/iFiction/"}>
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy.join("; ")} />
        <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content" />
        {ifid && <meta property="ifiction:ifid" content={ifid} />}
        <title>{title}</title>
        <link rel="icon" href="data:," />
        <style dangerouslySetInnerHTML={{ __html: styles }} />
      </head>
      <body>
        {body}
        {media && (
          <script
            id={MEDIA_ELEMENT}
            type="application/json"
            dangerouslySetInnerHTML={{ __html: JSON.stringify(media).replaceAll("<", "\\u003c") }}
          />
        )}
        <script dangerouslySetInnerHTML={{ __html: script }} />
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}
