import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { button, folder, MAIN, reply } from "./support.ts";

export const PASSWORD = "open sesame";

export function launch(file: string, args: string[], home = folder) {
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

export async function serve(args: string[], home = mkdtempSync(join(folder, "serve-"))) {
  const server = launch(process.execPath, [MAIN, "serve", "--port", "0", "--telnet", "0", ...args], home);
  await server.sees("Ctrl-C");
  const [, url = "", port = "", telnet = ""] = server.output().match(/at (\S+:(\d+)\/)\n.*telnet \S+ (\d+)/) ?? [];
  return { ...server, home, url, port, telnet };
}

export async function answer(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export async function askForName(page: Page, name: string): Promise<void> {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await button(page, "Sign up").click();
}

export async function signUp(page: Page, name: string): Promise<void> {
  await askForName(page, name);
  await answer(page, "Password", PASSWORD);
  await reply(page);
}
