import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { build, button, folder, fromMenu, open, play, reply, rulewright, status } from "./support.ts";

async function importSave(page: Page, contents: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), fromMenu(page, "Import a save")]);
  await chooser.setFiles({ name: "save.json", mimeType: "application/json", buffer: Buffer.from(contents) });
}

test("a terminal's save is imported, and an exported one is restored in the terminal", async () => {
  rulewright(["play", "cloak"], "west\nsave trip\n");
  const found = readdirSync(folder, { recursive: true, encoding: "utf8" }).find((path) => path.endsWith("trip.json"));
  const file = join(folder, found as string);
  const page = await open(build("cloak"));
  await importSave(page, readFileSync(file, "utf8"));
  await expect.poll(() => status(page)).toContain("Cloakroom");

  await play(page, "hang cloak on hook", "east", "south");
  const [download] = await Promise.all([page.waitForEvent("download"), fromMenu(page, "Export a save")]);
  await download.saveAs(file);
  expect(rulewright(["play", "cloak"], "restore trip\nread message\n")).toMatch(/You have won/i);
});

test("a file that is no save changes nothing", async () => {
  const page = await open(build("cloak"));
  await play(page, "west");
  await importSave(page, "a shopping list");
  expect(await page.locator(".aside").textContent()).toContain("It is not a save.");
  expect(await play(page, "look")).toContain("Cloakroom");
});

test("named saves outlast a reload, and a new game can be taken back", async () => {
  const page = await open(build("cloak"));
  await play(page, "west", "save here", "east");
  await page.reload();
  expect(await play(page, "restore here")).toContain("Cloakroom");
  await fromMenu(page, "New game");
  await expect.poll(() => status(page)).toContain("Foyer");
  await fromMenu(page, "Back to the game before");
  await expect.poll(() => status(page)).toContain("Cloakroom");
});

test("full storage is reported, play goes on, and the message goes when there is room", async () => {
  const page = await open(build("cloak"));
  await reply(page);
  await page.evaluate(`localStorage.clear();
    for (let size = 1 << 23; size >= 1; size >>= 1) try { localStorage.setItem(size, "x".repeat(size)) } catch {}`);
  expect(await play(page, "west")).toContain("Cloakroom");
  expect(await page.getByRole("alert").textContent()).toContain("not keeping your game");
  await Promise.all([page.waitForEvent("download"), button(page.getByRole("alert"), "Export a save").click()]);
  await page.evaluate("localStorage.clear()");
  await play(page, "east");
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a damaged autosave is set aside, and a new game begins", async () => {
  const page = await open(build("cloak"));
  await play(page, "west");
  await page.evaluate(
    "for (const key of Object.keys(localStorage)) localStorage[key] = localStorage[key].slice(0, -9)",
  );
  await page.reload();
  expect(await page.locator(".aside").textContent()).toContain('kept as "unrestored-1"');
  expect(await status(page)).toContain("Foyer");
});

test("of two tabs on one game, the second keeps its game as a save of its own", async () => {
  const first = await open(build("cloak"));
  await reply(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await reply(second);
  await play(first, "west");
  await play(second, "south");
  await expect.poll(() => second.locator(".aside").last().textContent()).toContain('kept as "autosave-1"');
  await first.reload();
  await expect.poll(() => status(first)).toContain("Cloakroom");
  expect(await play(first, "restore autosave-1")).toMatch(/dark/i);
});
