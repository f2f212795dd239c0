import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { launch } from "./serving.ts";
import { build, button, choose, command, folder, inspect, MAIN, open, panel, play, reply, status } from "./support.ts";

const attic = (): string => build(join(import.meta.dirname, "fixtures/attic.ts"));
const FOCUSED = "document.activeElement.ariaLabel";

test("things, exits, the map and Undo can be clicked, and focus comes back to the input", async () => {
  const page = await open(build("cloak"));
  expect(await choose(page, button(panel(page, "Exits"), "west"))).toContain("Cloakroom");
  await choose(page, button(panel(page, "Inventory"), /^take off/));
  await choose(page, button(panel(page, "Inventory"), /^drop/));
  expect(await panel(page, "Here").textContent()).toContain("cloak");
  await choose(page, button(page, "Undo"));
  expect(await panel(page, "Inventory").textContent()).toContain("cloak");
  await button(panel(page, "Map"), /Foyer/).click();
  await expect.poll(() => status(page)).toContain("Foyer");
  expect(await page.evaluate(FOCUSED)).toBe("Command");
});

test("lines are recalled and completed, and Tab with nothing to add moves on", async () => {
  const page = await open(build("cloak"));
  await play(page, "west", "look");
  await page.reload();
  await reply(page);
  const after = async (...keys: string[]): Promise<string> => {
    for (const key of keys) await page.keyboard.press(key);
    return command(page).inputValue();
  };
  expect(await after("e", "x", "a", "ArrowUp", "ArrowUp", "ArrowUp")).toBe("west");
  expect(await after("ArrowDown", "ArrowDown")).toBe("exa");
  expect(await after("Tab", "v", "e", "Tab")).toBe("examine velvet ");
  await after("c", "l");
  await button(page, "cloak").click();
  expect(await after("Tab")).toBe("examine velvet cloak ");
  expect(await page.evaluate(FOCUSED)).not.toBe("Command");
});

test("a reply enters the one live region once, and nothing else there changes", async () => {
  const page = await open(build("cloak"));
  await reply(page);
  await page.evaluate(`window.heard = [];
    new MutationObserver((changes) => heard.push(...changes.map((one) => one.addedNodes[0]?.textContent)))
      .observe(document.querySelector("[role=log]"), { childList: true, characterData: true, subtree: true })`);
  const text = await play(page, "wait", "wait");
  expect(await page.evaluate("heard")).toEqual(["wait", text, "wait", text]);
  expect(await page.locator("[aria-live=polite], [aria-live=assertive], [role=status], [role=alert]").count()).toBe(1);
  expect(await page.evaluate(FOCUSED)).toBe("Command");
});

test("markup from an author or a player stays text", async () => {
  const page = await open(attic());
  expect(await reply(page)).toContain("</script><img src=x> &amp; <!-- <script>");
  expect(await page.title()).toBe("</title></script><!--<script><u>Attic</u>");
  await play(page, "<u>hello</u>", "pick");
  expect(await choose(page, button(page, "<u>one</u>"))).toBe("You pick <u>one</u>.");
  await page.reload();
  await reply(page);
  expect(await page.getByRole("log").textContent()).toContain("<u>hello</u>");
  expect(await panel(page, "Here").textContent()).toContain("<u>top</u>");
  expect(await page.locator("u, img").count()).toBe(0);
});

test("a rule that never ends leaves the page alive, with a way back to the last turn", async () => {
  const page = await open(attic());
  await play(page, "take ball");
  await command(page).fill("spin");
  await page.keyboard.press("Enter");
  await button(page, "Go back to the last turn").waitFor();
  await inspect(page, "stuck");
  await button(page, "Go back to the last turn").click();
  expect(await play(page, "inventory")).toContain("ball");
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("after QUIT one can carry on", async () => {
  const page = await open(build("cloak"));
  await play(page, "west", "quit");
  if (await button(page, "yes").count()) await button(page, "yes").click();
  await button(page, "Carry on").click();
  expect(await play(page, "look")).toContain("Cloakroom");
});

test("it plays in a frame that is sandboxed from storage, and says that it cannot save", async () => {
  const outer = join(folder, "outer.html");
  writeFileSync(outer, `<iframe sandbox="allow-scripts" width="900" height="600" src="${build("cloak")}"></iframe>`);
  const frame = (await open(pathToFileURL(outer).href)).frameLocator("iframe");
  await frame.getByLabel("Command").fill("west");
  await frame.getByLabel("Command").press("Enter");
  await expect.poll(() => frame.locator(".status").textContent()).toContain("Cloakroom");
  expect(await frame.getByRole("alert").textContent()).toContain("not keeping your game");
});

test("play --web serves the game with its seed", async () => {
  const server = launch(process.execPath, [MAIN, "play", "cloak", "--web", "--port", "0", "--seed", "4321"]);
  await server.sees("Ctrl-C");
  const [url = ""] = /http:\S+/.exec(server.output()) ?? [];
  const page = await open(url);
  expect(await play(page, "west")).toContain("Cloakroom");
  expect(await page.evaluate("Object.values(localStorage).join()")).toContain('"seed":4321');
});

test("a game's own code runs only in the worker, even if it is CommonJS", async () => {
  const game = join(folder, "hall.cjs");
  writeFileSync(
    game,
    `const { room, Standard } = require("rulewright/lib/standard");
    globalThis.hasGameRun = true;
    module.exports = { requires: [Standard], story: { id: "hall" }, world: [room("hall", "Great Hall")] };`,
  );
  const page = await open(build(game));
  expect(await reply(page)).toContain("Great Hall");
  expect(await page.evaluate("globalThis.hasGameRun")).toBeUndefined();
});
