import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { build, button, inspect, open, PHONE, panel, play, reply, status, tap } from "./support.ts";

const frontier = (): string => build("frontier", "--seed", "1", "--cheats");
const known = (page: Page): Promise<number> => page.locator(".ground").count();

async function begin(page: Page): Promise<void> {
  await page.getByLabel("size").selectOption("small");
  await button(page, "Begin").click();
  await page.getByRole("grid").waitFor();
}

test("options are asked for first, and a bad one is explained", async () => {
  const page = await open(frontier());
  const chooseOpponents = async (count: string): Promise<void> => {
    // In Firefox, Playwright's `fill` adds to a number field's text.
    await page.getByLabel("opponents").clear();
    await page.getByLabel("opponents").fill(count);
  };
  await chooseOpponents("9");
  await button(page, "Begin").click();
  expect(await page.getByRole("alert").textContent()).toContain("opponents");
  await inspect(page, "frontier-options");
  await chooseOpponents("1");
  await begin(page);
  const fogged = await known(page);

  await button(page, "Menu").click();
  await inspect(page, "frontier-menu");
  await button(page.getByRole("group", { name: "RevealMap" }), "Cheat").click();
  await expect.poll(() => known(page)).toBe(80);
  expect(fogged).toBeLessThan(40);
});

test("turns are played by mouse and keyboard, the fog lifts, and a reload keeps the board", async () => {
  const page = await open(frontier());
  await begin(page);
  const [first, atFirst] = [await status(page), await known(page)];
  const board = panel(page, "Board");

  await page.getByRole("gridcell", { name: /^Scout/ }).click();
  await button(board, /^Choose scout/).click();
  await reply(page);
  const scout = page.getByRole("gridcell", { name: /^Scout/ });
  const from = await scout.getAttribute("data-at");
  await scout.focus();
  for (const key of ["ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowDown"]) {
    await page.keyboard.press(key);
    if ((await board.locator(".offers button").allTextContents()).join() === "Move here") break;
  }
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect.poll(() => scout.getAttribute("data-at")).not.toBe(from);
  expect(await page.evaluate("document.activeElement.tagName")).toBe("TD");

  await button(page, "End turn").click();
  await expect.poll(() => status(page)).not.toBe(first);
  await play(page, "auto", "auto", "auto");
  expect(await known(page)).toBeGreaterThan(atFirst);

  const squares = (): Promise<unknown[]> => page.locator("td").evaluateAll((all) => all.map((one) => one.title));
  const was = await squares();
  await page.reload();
  await reply(page);
  expect(await squares()).toEqual(was);
});

test("a negotiation is answered with buttons", async () => {
  const page = await open(frontier());
  await begin(page);
  const choices = page.locator(".choices button");
  const talk = panel(page, "Diplomacy").locator('[title="Negotiate"]');
  for (let turn = 0; turn < 25 && (await talk.count()) + (await choices.count()) === 0; turn++)
    await play(page, "auto");
  if ((await choices.count()) === 0) await talk.first().click();
  await choices.first().waitFor();
  await inspect(page, "frontier-desktop");
  const label = await choices.last().textContent();
  await choices.last().click();
  await reply(page);
  expect(await page.locator(".input").last().textContent()).toBe(label);
  expect(await choices.allTextContents()).not.toContain(label);
});

test("a square is selected by touch on a phone", async () => {
  const page = await open(frontier(), PHONE);
  await begin(page);
  await play(page, "auto", "auto");
  await tap(page.getByRole("gridcell", { name: /^Scout/ }));
  await inspect(page, "frontier-phone");
  await tap(button(panel(page, "Board"), "Guard"));
  expect(await reply(page)).toMatch(/guard/i);
});
