import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { answer, askForName, launch, PASSWORD, serve, signUp } from "./serving.ts";
import { button, command, fromMenu, inspect, open, PHONE, play, reply, status } from "./support.ts";

const SHARED_CLOAK = join(import.meta.dirname, "fixtures/shared-cloak.ts");

async function byTelnet(port: string, name: string) {
  const client = launch("telnet", ["127.0.0.1", port]);
  await client.sees("What is your name?");
  client.type(name);
  await client.sees("assword");
  client.type(PASSWORD);
  await client.sees("\n> ");
  return client;
}

const sees = (page: Page, text: string): Promise<void> => page.getByRole("log").getByText(text).last().waitFor();

test("the telnet client and a browser, in one room, see each other", async () => {
  const server = await serve([SHARED_CLOAK]);
  expect(server.output()).toContain(`Accounts and worlds are in ${server.home}`);
  const page = await open(server.url);
  await inspect(page, "serve-name");
  await signUp(page, "Zoë");
  await command(page).pressSequentially("say half a sente");

  const bob = await byTelnet(server.telnet, "Bob");
  await bob.sees("Zoë");
  bob.type("say <b>héllo</b>");
  await sees(page, "<b>héllo</b>");
  await page.keyboard.type("nce\n");
  await bob.sees("half a sentence");
  await play(page, "emote waves");
  await bob.sees("Zoë waves");
  await inspect(page, "serve-playing");
  expect(await button(page, "Undo").count()).toBe(0);

  const log = page.getByRole("log");
  const below = (): Promise<number> => log.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight);
  for (let count = 1; count <= 30; count++) bob.type(`say number ${count}`);
  await sees(page, "number 30");
  await expect.poll(below).toBeLessThan(2);
  await log.evaluate((it) => it.scrollTo(0, 0));
  bob.type("say are you reading");
  await sees(page, "are you reading");
  expect(await log.evaluate((it) => it.scrollTop)).toBe(0);

  const kept = await page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href, document.cookie])");
  for (const text of [kept, server.output(), bob.output()]) expect(text).not.toContain("sesame");

  await play(page, "w");
  server.child.kill("SIGTERM");
  await bob.sees("shutting down");
  await page.getByRole("alert").getByText("shutting down").waitFor();
  expect(await server.ended).toEqual([0, null]);
  await serve([SHARED_CLOAK, "--port", server.port], server.home);
  await page.getByRole("alert").waitFor({ state: "detached", timeout: 30_000 });
  await reply(page);
  expect(await play(page, "look")).toContain("Cloakroom");
});

test("a party is made by a link and by buttons, and outlasts a kill", async () => {
  const server = await serve(["cloak"]);
  const ann = await open(server.url);
  await signUp(ann, "Ann");
  await play(ann, "w");
  await fromMenu(ann, "Make a link that lets anyone in");
  const link = await ann.getByLabel("Link to your story").inputValue();
  await inspect(ann, "party-menu");
  await button(ann, "Close").click();

  const zoe = await open(link, PHONE);
  await zoe.getByText("Ann invites you into their story.").waitFor();
  await signUp(zoe, "Zoë");
  await zoe.getByLabel("Party").getByText("Ann's story", { exact: true }).waitFor();
  expect(zoe.url()).toBe(server.url);
  await sees(zoe, "Cloakroom");
  await play(zoe, "hang cloak on hook");
  await expect.poll(() => ann.locator(".typed").last().innerText()).toMatch(/^Zoë\s+hang cloak on hook$/);
  await answer(zoe, "Talk to the others", "<b>east</b> next?");
  await sees(ann, "Zoë says: <b>east</b> next?");
  await play(ann, "e");
  await expect.poll(() => status(zoe)).toContain("Foyer");
  await inspect(ann, "party-owner");
  await inspect(zoe, "party-guest");

  server.child.kill("SIGKILL");
  await zoe.getByRole("alert").getByText("It will connect again by itself.").waitFor();
  await server.ended;
  await serve(["cloak", "--port", server.port], server.home);
  await zoe.getByLabel("Party").getByText("Ann's story", { exact: true }).waitFor({ timeout: 30_000 });
  await ann.getByLabel("Party").getByText("with Zoë").waitFor({ timeout: 30_000 });
  expect(await play(zoe, "i")).not.toContain("cloak");

  await button(zoe, "Leave").click();
  await zoe.getByLabel("Party").waitFor({ state: "detached" });
  expect(await zoe.getByRole("log").innerText()).not.toContain("hang cloak");
  await button(zoe, "Menu").click();
  await answer(zoe, "A friend's name", "ann");
  await ann.getByRole("alert").getByRole("button", { name: "Join" }).click();
  await zoe.getByLabel("Party").getByText("with Ann").waitFor();
  await fromMenu(zoe, "Remove Ann");
  await sees(ann, "hang cloak on hook");
  await ann.getByLabel("Party").waitFor({ state: "detached" });
  await sees(ann, "Zoë has removed you from their story.");
  await expect.poll(() => ann.getByRole("log").innerText()).toMatch(/hang cloak on hook.*has removed you.*Foyer/s);

  await play(zoe, "/join Ann");
  await zoe.getByLabel("Party").getByText("Ann's story", { exact: true }).waitFor();
  await ann.close();
  await zoe.getByLabel("Party").getByText("Ann's story (Ann is away)").waitFor();
});

test("on a phone, the form explains each refusal, and a second login takes over", async () => {
  const server = await serve(["cloak"]);
  const page = await open(server.url, PHONE);
  const told = (text: string): Promise<void> => page.getByRole("alert").getByText(text).waitFor();
  await answer(page, "Name", "two words");
  await told("one word");
  await askForName(page, "Ann");
  await answer(page, "Password", "abc");
  await told("at least 6");
  await inspect(page, "serve-phone-password");
  await answer(page, "Password", PASSWORD);
  await play(page, "w");
  await button(page, "Undo").click();
  expect(await play(page, "look")).toContain("Foyer");

  await byTelnet(server.telnet, "ann");
  await told("somewhere else");
  await inspect(page, "serve-phone-playing");
  await fromMenu(page, "Log out Ann");
  await answer(page, "Name", "Ann");
  await answer(page, "Password", "not that");
  await told("wrong password");
  await answer(page, "Password", PASSWORD);
  await play(page, "quit");
  await told("You have left");
  server.child.kill("SIGINT");
  expect(await server.ended).toEqual([0, null]);
});

test("Log out leaves nothing for the next person, who cannot sign up under the same name", async () => {
  const server = await serve([SHARED_CLOAK]);
  const page = await open(server.url, { viewport: { width: 375, height: 667 } });
  const told = (text: string): Promise<void> => page.getByRole("alert").getByText(text).waitFor();
  const stored = (): Promise<string> => page.evaluate("JSON.stringify([localStorage, sessionStorage])");
  // As the first release left them.
  await page.evaluate((url) => {
    const prefix = `rulewright:${JSON.stringify(url.replace("http", "ws"))}:`;
    localStorage.setItem(`${prefix}lines`, '["say an old secret"]');
    localStorage.setItem(`${prefix}name`, "Olga");
  }, server.url);
  await page.reload();
  expect(await page.getByLabel("Name").inputValue()).toBe("");
  await signUp(page, "Ann");
  await page.keyboard.press("ArrowUp");
  expect(await command(page).inputValue()).toBe("");
  await play(page, "say a new secret");
  await command(page).fill("say a half-typed secret");
  await fromMenu(page, "Log out Ann");
  expect(await page.getByLabel("Name").inputValue()).toBe("");
  expect(await stored()).not.toMatch(/secret|Ann|Olga/);

  await askForName(page, "ann");
  await told("The name ann is taken, as Ann.");
  await inspect(page, "serve-taken");
  await answer(page, "Name", "Bob");
  await told("The name Bob is unknown here.");
  await signUp(page, "Bob");
  await command(page).press("ArrowUp");
  expect(await command(page).inputValue()).toBe("");
  expect(await page.locator("body").textContent()).not.toContain("secret");
});

test("a rule in a loop is stopped, the log says where, and the server goes on", async () => {
  const server = await serve([join(import.meta.dirname, "fixtures/attic.ts"), "--stuck", "1"]);
  const [ann, bob] = [await byTelnet(server.telnet, "Ann"), await byTelnet(server.telnet, "Bob")];
  ann.type("take ball\nspin\ni");
  await expect.poll(ann.output, { timeout: 20_000 }).toMatch(/nothing happened.*You have.*ball/s);
  await expect.poll(server.output).toMatch(/"Attic\/spin": It seems to be endless.*attic\.ts:\d+/s);
  bob.type("i");
  await expect.poll(bob.output).toContain("empty-handed");
  server.child.kill("SIGINT");
  expect(await server.ended).toEqual([0, null]);
});

test("the menu offers no link that a typed /remove has ended", async () => {
  const server = await serve(["cloak"]);
  const page = await open(server.url);
  const makeLink = async (): Promise<string> => {
    await fromMenu(page, "Make a link that lets anyone in");
    const link = await page.getByLabel("Link to your story").inputValue();
    await button(page, "Close").click();
    return link;
  };
  await signUp(page, "Ann");
  await byTelnet(server.telnet, "Bob");
  const ended = await makeLink();
  await play(page, "/invite Bob", "/remove Bob");
  expect(await makeLink()).not.toBe(ended);
});

test("a party's page that connects again stays at the end, and keeps its table talk", async () => {
  const first = await serve(["cloak"]);
  const page = await open(first.url);
  const log = page.getByRole("log");
  const below = (): Promise<number> => log.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight);
  await signUp(page, "Ann");
  const bob = await byTelnet(first.telnet, "Bob");
  await play(page, "/invite Bob");
  bob.type(`/join Ann\n${"look\n".repeat(12)}/say the code is 42\nw`);
  await sees(page, "Cloakroom");

  first.child.kill("SIGKILL");
  await first.ended;
  const second = await serve(["cloak", "--port", first.port], first.home);
  const back = await byTelnet(second.telnet, "Bob");
  await page.getByRole("region", { name: "Party" }).getByText("with Bob").waitFor();
  back.type("e\n/say hello again");
  await sees(page, "hello again");
  await expect.poll(below).toBeLessThan(2);
  expect(await log.textContent()).toMatch(/Foyer.*the code is 42.*Cloakroom.*hello again/s);
  await inspect(page, "serve-party-back");
});

test("table talk from before a RESTART is not put back among the new game's lines", async () => {
  const server = await serve(["cloak"]);
  const page = await open(server.url);
  await signUp(page, "Ann");
  const bob = await byTelnet(server.telnet, "Bob");
  await play(page, "/invite Bob");
  bob.type("/join Ann");
  await sees(page, "Bob is here.");
  await play(page, "w", "/say one", "restart", "/say two", "i", "/say three", "w", "/say four", "quit");
  await button(page, "Carry on").click();
  await page.getByLabel("Party").waitFor();
  expect(await page.getByRole("log").textContent()).toMatch(
    /says: one.*restart.*says: two.*You have.*says: three.*Cloakroom.*says: four/s,
  );
});

test("the menu begins a new game with other options, unless the server sets them", async () => {
  const page = await open((await serve(["frontier"])).url, PHONE);
  await signUp(page, "Ann");
  await button(page, "Menu").click();
  const turns = page.getByLabel("turns", { exact: true });
  await turns.clear();
  await turns.fill("7");
  await inspect(page, "serve-options");
  await button(page, "Begin").click();
  await expect.poll(() => status(page)).toContain("Turn 1 of 7");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await button(page, "Menu").click();
  expect(await turns.inputValue()).toBe("7");

  const fixed = await open((await serve(["frontier", "--option", "turns=9"])).url);
  await signUp(fixed, "Ann");
  // Its answer comes after that of the request for the options.
  await fromMenu(fixed, "Make a link that lets anyone in");
  await fixed.getByLabel("Link to your story").waitFor();
  expect(await button(fixed, "Begin").count()).toBe(0);
});

test("a page says so when its connection ends with a line unanswered, and only then", async () => {
  const first = await serve(["cloak"]);
  const [ann, bob] = [await open(first.url), await open(first.url)];
  await signUp(ann, "Ann");
  await signUp(bob, "Bob");
  first.child.kill("SIGSTOP");
  await answer(ann, "Command", "w");
  first.child.kill("SIGKILL");
  await sees(ann, "it may not have been played");
  await bob.getByRole("alert").getByText("It will connect again by itself.").waitFor();
  expect(await bob.getByRole("log").innerText()).not.toContain("may not have been played");
});
