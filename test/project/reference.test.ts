import { expect, test } from "vitest";
import { referencePages } from "../../scripts/reference.js";
import { manual } from "./support/pages.ts";

test("the pages of verbs and hooks are what the declarations give: npm run reference", async () => {
  expect(manual).toMatchObject(await referencePages());
});
