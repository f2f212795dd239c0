import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSession, replay, type Session } from "rulewright/story";
import { describe, expect, test } from "vitest";
import Lighthouse from "../../game/lighthouse/index.ts";

const options = { modules: [Lighthouse], seed: 1 };
const BEST = "The Keeper Will Not Make Do";

function commandsOf(name: string): string[] {
  const transcript = readFileSync(join(import.meta.dirname, `../../game/lighthouse/transcripts/${name}.txt`), "utf8");
  return Array.from(transcript.matchAll(/^> (.*)$/gm), ([, command]) => command as string);
}

function sessionAfter(commands: readonly string[]): Session {
  const session = createSession(options);
  for (const command of commands) expect(session.play(command).failure).toBeUndefined();
  return session;
}

/** The commands that the third and plainest hint spells out. */
function hinted(session: Session): string[] {
  const hint = ["hint", "hint", "hint"].map((line) => session.play(line).text).at(-1) ?? "";
  return /^Type: (.*)$/m.exec(hint)?.[1]?.split(". ") ?? [];
}

/** Plays by the hints alone. A hint at something already done would be refused, or else come round for ever. */
function followHints(session: Session): string {
  for (let round = 0; round < 30; round++) {
    for (const command of hinted(session)) {
      const { actions, ended, text } = session.play(command);
      expect(
        actions.map(({ ok }) => ok),
        `${command}: ${text}`,
      ).toEqual([true]);
      if (ended !== null) return text;
    }
  }
  throw new Error("The hints never reach an ending.");
}

describe("lighthouse", () => {
  const walkthrough = commandsOf("walkthrough");

  test.each([
    ["walkthrough", BEST],
    ["nothing-to-report", "Nothing to Report"],
    ["by-the-book", "By the Book"],
    ["lost-on-the-tines", "Lost on the Tines"],
    ["not-your-department", "Not Your Department"],
  ])("%s ends in %s", (name, ending) => {
    expect(replay(options, commandsOf(name)).at(-1)?.ended).toBe(ending);
  });

  test("the walkthrough earns every point", () => {
    expect(replay(options, walkthrough).at(-1)?.text).toContain("50 out of 50");
  });

  test("the hints win from every point of the walkthrough", { tags: ["long"], timeout: 60_000 }, () => {
    for (const at of walkthrough.keys()) {
      expect(followHints(sessionAfter(walkthrough.slice(0, at)))).toContain("50 out of 50");
    }
  });

  test("a save from when the game kept its own hints opens whole, and can be won", () => {
    const contents = readFileSync(join(import.meta.dirname, "../released/saves/lighthouse-hinted.json"), "utf8");
    const session = createSession(options);
    expect(session.restore(contents).text).not.toContain("The game has changed");
    expect(session.status).toEqual({ left: "Boathouse", right: "Score 15, turn 24" });

    const [old, fresh] = [contents, session.save()].map((text) => JSON.parse(text).save);
    const byId = ({ entities }) => Object.fromEntries(entities.map(({ id, now }) => [id, now]));
    const { hinted, ...player } = byId(old).player;
    expect(hinted).toEqual({ puzzle: 2, times: 2 });
    expect(byId(fresh)).toMatchObject({ ...byId(old), player });
    expect([fresh.facts, fresh.random]).toEqual([old.facts, old.random]);

    expect(session.play("ask tib about the cave").text).toContain("where the firewood washes up");
    expect(followHints(session)).toContain("50 out of 50");
  });

  test.each([
    ["read letter", "hints", "You came to see the keeper."],
    ["n", "ask for help", "He's asleep"],
    ["x keeper", "ask keeper for key", "Get me on my feet."],
    ["fill lamp", "ask tib about song", "Mam made it up."],
    ["light lamp", "ask tib for a song", "Herring for the Captain"],
    ["light lamp", "hint", "Minutes left"],
    ["read log", "u. empty can", "Two gallons go into the reservoir"],
  ])("after %s, %s is answered", (last, line, answer) => {
    expect(sessionAfter(walkthrough.slice(0, walkthrough.indexOf(last) + 1)).play(line).text).toContain(answer);
  });

  const found = "n. n. w. take all. light lantern. e. ne. e. ring bell. go to landing. e. take oar. e. n. lift timber";

  test.each([
    ["the bell rung before the bed is seen", "n. n. w. take pan. e. ne. e. ring bell"],
    ["the lantern left unlit in the dark", "n. n. w. take lantern. n. drop lantern. s. e"],
    ["the store opened early", "n. n. w. take lantern. light it. n. x sleeper. s. e. give lantern to tib. lift tib"],
    ["the key dropped in the dark cave", `${found}. drop key. blow out lantern. s. w`],
    ["the tower climbed without oil", `${found}. go to yard. n. u. u. u. e. drop all`],
    ["the lantern put out on the stair", `${found}. go to yard. n. u. blow out lantern. drop lantern`],
  ])("the hints win with %s", (_, commands) => {
    expect(followHints(sessionAfter(commands.split(". ")))).toContain("50 out of 50");
  });

  test("the dark tower can be climbed only to fetch a lantern that was left up there", () => {
    const foot = `${found}. go to yard. n`;
    const climb = (commands: string) => sessionAfter(commands.split(". ")).play("u").text;
    expect(climb(`${foot}. blow out lantern`)).toContain("Not without a light");
    expect(climb(`${foot}. u. drop lantern. tib, go down. d`)).toContain("storm lantern");
  });
});

test("every link on the way is a command that the game understands where it is shown", () => {
  const session = createSession(options);
  const tried = new Set<string>();
  const follow = ({ spans }: Session["opening"]): void => {
    for (const { link } of spans) {
      const key = `${session.status.left}: ${link}`;
      if (link === undefined || tried.has(key)) continue;
      tried.add(key);
      expect(session.play(link).actions, key).toHaveLength(1);
      session.play("undo");
    }
  };
  follow(session.opening);
  for (const command of commandsOf("walkthrough")) follow(session.play(command));
  expect(tried.size).toBeGreaterThan(40);
});
