import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folder, inspect, open, PHONE, rulewright } from "./support.ts";

function indexOfCloak(): string {
  const file = join(folder, "cloak-index.html");
  rulewright(["index", "cloak", "--out", file]);
  return pathToFileURL(file).href;
}

test("the index filters, zooms, and leads from the map to a room's things", async () => {
  const page = await open(indexOfCloak());
  const rules = page.locator("#rules tbody tr:visible");
  await page.getByLabel("Only the game's own").check();
  expect(await page.locator("#rules tr.library:visible").count()).toBe(0);
  await inspect(page, "index");
  await page.getByLabel("Filter").fill("HANGING scores");
  expect(await rules.allTextContents()).toEqual([expect.stringContaining("hanging up the cloak scores")]);

  const width = async (): Promise<number> => (await page.locator("#drawing").boundingBox())?.width ?? 0;
  const before = await width();
  await page.locator("#map").getByLabel("Zoom in").click();
  expect(await width()).toBeGreaterThan(before);

  await page.locator("#drawing a", { hasText: "Cloakroom" }).click();
  expect(await page.locator(":target:visible").textContent()).toContain("small brass hook");
});

test("the puzzle chart zooms by itself, and is also a list", async () => {
  const page = await open(indexOfCloak());
  const widths = () =>
    Promise.all(["#drawing", "#puzzle-drawing"].map(async (id) => (await page.locator(id).boundingBox())?.width ?? 0));
  const [map, chart = 0] = await widths();
  await page.locator("#puzzles").getByLabel("Zoom in").click();
  expect(await widths()).toEqual([map, expect.toSatisfy((width: number) => width > chart)]);
  await page.getByText("As a list").click();
  expect(await page.locator("#puzzles li:visible").last().textContent()).toContain("(the win), after");
  await page.getByLabel("Only the game's own").check();
  await inspect(page, "puzzles");
});

test("the index fits a phone", async () => {
  const page = await open(indexOfCloak(), PHONE);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.viewport.width);
});
