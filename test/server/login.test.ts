import { expect, test } from "vitest";
import Scry from "../../game/scry/index.ts";
import { PASSWORD, script, start } from "./support.ts";

test("signing up and logging in each refuse the other's names", async () => {
  const server = await start();
  expect(await script(server, "login Ann", PASSWORD)).toContain("The name Ann is unknown here.");
  expect(await script(server, "NEW Ann", PASSWORD)).toContain("Welcome, Ann.");
  const again = await script(server, "new ANN", PASSWORD, "look");
  expect(again).toContain("The name ANN is taken, as Ann.");
  expect(again).not.toMatch(/Welcome|Password for/);
  expect(await script(server, "login ann", PASSWORD)).toContain("Welcome back, Ann.");
});

test("a name alone does whichever it can, even if it is New, and a wrong password says that it is taken", async () => {
  const server = await start();
  expect(await script(server, "New", PASSWORD)).toContain("Welcome, New.");
  expect(await script(server, "New", PASSWORD)).toContain("Welcome back, New.");
  expect(await script(server, "New", "my own choice")).toContain("the name New is taken");
  expect(await script(server, "login New", "a slip")).not.toContain("taken");
});

test("over telnet, a blank line begins a sideboard as it does in the terminal", async () => {
  const server = await start({ modules: [Scry], private: true });
  const told = await script(server, "new Ann", PASSWORD, "60 Opt", "", "15 Negate", "done");
  expect(told).toContain("Loaded and shuffled: 60 cards with 0 lands, and 15 outside the deck.");
});
