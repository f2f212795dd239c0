// Every file beside this one was written by an earlier version. None may ever be changed.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createSession } from "rulewright/story";
import { expect, test, vi } from "vitest";
import Cloak from "../../game/cloak/index.ts";
import { AutosavedGame } from "../../src/cli/autosaved-game.ts";
import { gameFolder } from "../../src/node/file-names.ts";
import "../cli/support.ts";
import { PASSWORD, script, start, temporaryFolder } from "../server/support.ts";

vi.mock("env-paths", () => ({ default: (name) => ({ data: `${process.env.XDG_DATA_HOME}/${name}` }) }));

const here = (path: string): string => join(import.meta.dirname, path);

test.each([
  ["cloak", "Foyer of the Opera House", "Score 1, turn 4"],
  ["lighthouse", "Landing", "Score 25, turn 31"],
  ["delve", "Health 20/20 | Fallen Belfry", "Depth 1, turn 4"],
  ["scry", "Player A: playing, 32 in library, scrying 3", "B: loading"],
  ["frontier", "Amber: 28 gold (+2), 9 science (+6)", "Turn 3 of 40"],
])("a save of %s opens whole", async (name, left, right) => {
  const session = createSession({ modules: [(await import(`../../game/${name}/index.ts`)).default].flat() });
  const contents = readFileSync(here(`saves/${name}.json`), "utf8");
  expect(session.restore(contents).text).not.toContain("The game has changed");
  expect(session.status).toEqual({ left, right });
  const [old, fresh] = [contents, session.save()].map((text) => JSON.parse(text).save);
  const byId = ({ entities }) => Object.fromEntries(entities.map(({ id, now }) => [id, now]));
  expect(byId(fresh)).toMatchObject(byId(old));
  expect([fresh.facts, fresh.random]).toEqual([old.facts, old.random]);
});

function terminalAfter(how: string): AutosavedGame {
  cpSync(here(`terminal/${how}`), gameFolder("Cloak of Darkness"), { recursive: true });
  return new AutosavedGame([Cloak]);
}

test("a terminal that was killed resumes from its last line, and has its saves", () => {
  const sitting = terminalAfter("killed");
  expect(sitting.session.status).toEqual({ left: "Foyer of the Opera House", right: "Score 1, turn 4" });
  for (const name of ["by the hook", "autosave-1"]) expect(sitting.play(`restore ${name}`).text).toContain("Cloakroom");
});

test("a terminal whose game ended keeps the turn before the ending", () => {
  const sitting = terminalAfter("ended");
  expect(sitting.takeNotices()).toEqual([expect.stringMatching(/reached an ending.*RESTORE autosave-1/)]);
  expect(sitting.play("restore autosave-1").ended).toBeNull();
  expect(sitting.play("read message").ended).toMatch(/won/);
});

async function serverWith(options) {
  const data = temporaryFolder();
  cpSync(here("server"), data, { recursive: true });
  return start({ modules: [Cloak], data, ...options });
}

test("a shared world has each character where they were, with what they had", async () => {
  const server = await serverWith({});
  expect(await script(server, "login Ann", PASSWORD, "look", "score")).toMatch(/Cloakroom[\s\S]*hook.*cloak[\s\S]*\b1\b/);
  expect(await script(server, "login Bob", PASSWORD, "n", "i")).toMatch(/In the Dark[\s\S]*velvet cloak/);
});

test("a private world is as it was left, and has its saves", async () => {
  const text = await script(await serverWith({ private: true }), "login Ann", PASSWORD, "restore hook", "i");
  expect(text).toMatch(/Cloakroom[\s\S]*You see a velvet cloak[\s\S]*Restored "hook"[\s\S]*velvet cloak \(/);
});
