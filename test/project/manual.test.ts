import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { manual, root } from "./support/pages.ts";

function linksOn(page: string): { target: string; anchor: string }[] {
  const prose = (manual[page] ?? "").replace(/```.*?```|`[^`\n]*`/gs, "");
  return Array.from(prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, path, anchor = ""]) => ({
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

function anchorsOn(page: string): string[] {
  return Array.from((manual[page] ?? "").matchAll(/^#+ (.*)/gm), ([, title = ""]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test("every link in the manual leads to a file, and to a heading if it names one", () => {
  const broken = Object.keys(manual).flatMap((page) =>
    linksOn(page)
      .filter(
        ({ target, anchor }) => !existsSync(join(root, target)) || (anchor && !anchorsOn(target).includes(anchor)),
      )
      .map(({ target, anchor }) => `${page}: ${target}#${anchor}`),
  );
  expect(broken).toEqual([]);
});

test("every page is listed in the contents or, if it is a library's, among the libraries", () => {
  const isListed = (page: string): boolean =>
    linksOn(page.startsWith("docs/reference/libraries/") ? "docs/reference/libraries.md" : "docs/README.md").some(
      ({ target }) => target === page,
    );
  expect(Object.keys(manual).filter((page) => !page.endsWith("README.md") && !isListed(page))).toEqual([]);
});
