import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { manual, root } from "./support/pages.ts";

test("the pages of verbs and hooks are what the declarations give: npm run reference", () => {
  const script =
    'import("./scripts/reference.js").then((it) => it.referencePages()).then(JSON.stringify).then(console.log)';
  const pages = JSON.parse(execFileSync(process.execPath, ["-e", script], { cwd: root, encoding: "utf8" }));
  expect(Object.keys(pages)).toHaveLength(2);
  for (const [path, text] of Object.entries(pages)) expect(manual[path]).toBe(text);
});
