import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const root = join(import.meta.dirname, "../..");
const read = (page) => readFileSync(join(root, page), "utf8");
const block = (page, language) => new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "s").exec(read(page))[1];

function play(source, lines) {
  const folder = mkdtempSync(join(tmpdir(), "rulewright-docs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "game.ts"), source);
  const args = [join(root, "dist/src/cli/main.js"), "play", join(folder, "game.ts")];
  return execFileSync(process.execPath, args, { input: lines.join("\n"), encoding: "utf8" });
}

test("the README's game plays as it shows", () => {
  const transcript = block("README.md", "text");
  const lines = Array.from(transcript.matchAll(/^> (.*)/gm), ([, line]) => line);
  expect(play(block("README.md", "ts"), lines)).toContain(transcript);
});

test("the manual's orchard and new verb can be played", () => {
  expect(play(block("docs/world.md", "ts"), ["take key", "n", "eat fruit"])).toContain("You eat the pear.");
  const verb = /```ts\n(import.*?)```/s.exec(read("docs/actions.md"))[1];
  expect(play(verb, ["wind mouse up"])).toContain("You wind the tin mouse up.");
});

test("every link in the manual leads to a file, and to a heading if it names one", () => {
  const pages = [
    "README.md",
    ...readdirSync(join(root, "docs"), { recursive: true }).map((name) => `docs/${name}`),
  ].filter((page) => page.endsWith(".md"));
  const anchorsOf = (page) =>
    Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    Array.from(
      read(page)
        .replace(/```.*?```|`[^`\n]*`/gs, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ).flatMap(([link, path, anchor]) => {
      const target = path === "" ? page : join(dirname(page), path);
      return existsSync(join(root, target)) && (anchor === "" || anchorsOf(target).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
