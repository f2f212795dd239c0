import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { button, command, folder, fromMenu, inspect, MAIN, open, PHONE, play, reply } from "./support.ts";

const PASSWORD = "open sesame";

function launch(file: string, args: string[], home = folder) {
  const child = spawn(file, args, { env: { ...process.env, HOME: home, XDG_DATA_HOME: home } });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  onTestFinished(() => void child.kill("SIGKILL"));
  return {
    child,
    ended: once(child, "close"),
    output: () => output,
    type: (line: string) => child.stdin.write(`${line}\n`),
    sees: (text: string) => expect.poll(() => output).toContain(text),
  };
}

async function serve(args: string[], home = mkdtempSync(join(folder, "serve-"))) {
  const server = launch(process.execPath, [MAIN, "serve", "--port", "0", "--telnet", "0", ...args], home);
  await server.sees("Ctrl-C");
  const [, url = "", port = "", telnet = ""] = server.output().match(/at (\S+:(\d+)\/)\n.*telnet \S+ (\d+)/) ?? [];
  return { ...server, home, url, port, telnet };
}

async function byTelnet(port: string, name: string) {
  const client = launch("telnet", ["127.0.0.1", port]);
  await client.sees("What is your name?");
  client.type(name);
  await client.sees("assword");
  client.type(PASSWORD);
  await client.sees("\n> ");
  return client;
}

async function answer(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function logIn(page: Page, name: string): Promise<void> {
  await answer(page, "Name", name);
  await answer(page, "Password", PASSWORD);
  await reply(page);
}

const sees = (page: Page, text: string): Promise<void> => page.getByRole("log").getByText(text).last().waitFor();

test("the telnet client and a browser, in one room, see each other", async () => {
  const server = await serve(["cloak"]);
  expect(server.output()).toContain(`Accounts and worlds are in ${server.home}`);
  const page = await open(server.url);
  await inspect(page, "serve-name");
  await logIn(page, "Zoë");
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
  await serve(["cloak", "--port", server.port], server.home);
  await button(page, "Reconnect").click();
  await reply(page);
  expect(await play(page, "look")).toContain("Cloakroom");
});

test("on a phone, the form explains each refusal, and a second login takes over", async () => {
  const server = await serve(["cloak", "--private"]);
  const page = await open(server.url, PHONE);
  const told = (text: string): Promise<void> => page.getByRole("alert").getByText(text).waitFor();
  await answer(page, "Name", "two words");
  await told("one word");
  await answer(page, "Name", "Ann");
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
  await button(page, "Continue").click();
  await answer(page, "Password", "not that");
  await told("wrong password");
  await answer(page, "Password", PASSWORD);
  await play(page, "quit");
  await told("You have left");
  server.child.kill("SIGINT");
  expect(await server.ended).toEqual([0, null]);
});

test("a rule in a loop ends the server, which says where, and loses nothing that was answered", async () => {
  const game = join(import.meta.dirname, "fixtures/attic.ts");
  const server = await serve([game, "--stuck", "3"]);
  const ann = await byTelnet(server.telnet, "Ann");
  ann.type("take ball\nspin");
  expect(await server.ended).toEqual([null, "SIGKILL"]);
  expect(server.output()).toMatch(/busy for 3 seconds.*attic\.ts:\d+/s);
  const again = await byTelnet((await serve([game], server.home)).telnet, "Ann");
  again.type("i");
  await expect.poll(again.output).toMatch(/You have.*ball/s);
});
