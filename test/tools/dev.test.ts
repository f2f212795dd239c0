import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { jsonLines, MAIN, rulewright, sandbox, writeFiles } from "../cli/support.ts";
import { lineOf, SHED } from "./dev-support.ts";

const edited = (from, to) => ({ "game.ts": SHED["game.ts"].replace(from, to) });

/** The reply to each line. */
function dev(lines, game = "game.ts") {
  const { stdout } = rulewright(["dev", game, "--seed", "1", "--json"], lines.join("\n"));
  return jsonLines(stdout).filter(({ input }) => input);
}

/** A `dev` whose input stays open. */
function running() {
  const child = spawn(process.execPath, [MAIN, "dev", "game.ts", "--json"], { cwd: sandbox });
  onTestFinished(() => void child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function next(field) {
    for (;;) {
      const object = JSON.parse((await lines.next()).value);
      if (object[field]) return object;
    }
  }
  return {
    child,
    async play(line) {
      child.stdin.write(`${line}\n`);
      return (await next("input")).text;
    },
    /** As many editors do: beside the file, then over it. */
    async save(files) {
      for (const [name, text] of Object.entries(files)) {
        writeFiles({ "~new": text });
        renameSync(join(sandbox, "~new"), join(sandbox, name));
      }
      return (await next("report")).report;
    },
  };
}

test("each save replays to the same turn with the same seed, and tells what changed", async () => {
  writeFiles(SHED);
  const { play, save } = running();
  for (const line of ["take lamp", "roll", "look", "purloin spade"]) await play(line);

  for (const [was, now] of [
    ["dusty", "tidy"],
    ["tidy", "damp"],
  ]) {
    const { changes } = await save({ "words.ts": SHED["words.ts"].replace("dusty", now) });
    expect(changes).toMatchObject([{ turn: 0, repeats: [3] }]);
    expect(changes[0].pieces.filter(({ kind }) => kind !== "same")).toEqual([
      { kind: "removed", text: was },
      { kind: "added", text: now },
    ]);
  }
  expect(await play("i")).toMatch(/lamp.*spade/s);

  const { summary, changes } = await save(edited('is("anvil")', 'is("lamp")'));
  expect(summary).toContain('Turn 1, "take lamp", no longer does what it did.');
  expect(changes[0].outcome).toEqual({ was: "take(lamp) succeeds", now: "take(lamp) is refused" });
  await save({ "game.ts": SHED["game.ts"] });
  expect(await play("i")).toContain("lamp");
});

test("code that does not compile, load or replay is placed, and nothing is lost", async () => {
  writeFiles(SHED);
  const { play, save, child } = running();
  await play("take lamp");
  await play("roll");
  const faults = [
    [edited("name:", "name: :"), `game.ts:${lineOf("name:")}:`],
    [edited('{ title: "Shed" }', "nowhere"), `game.ts:${lineOf("title")}:`],
    [edited("random.float()", "random.nope()"), `game.ts:${lineOf("random.float")}:`],
    [edited('is("anvil")', '"anvill"'), `game.ts:${lineOf("too heavy")}`],
    [edited('"everyTurn: nothing yet"', '"roll"'), `game.ts:${lineOf("nothing yet")}`],
    [edited('north: "yard"', 'north: "yrad"'), `game.ts:${lineOf('north: "yard"')}`],
    [edited('roll: "roll"', 'roll: "roll [thng]"'), `game.ts:${lineOf("grammar")}:`],
    [edited("Nettles.", "{if x}Nettles."), `game.ts:${lineOf("Nettles")}`],
    [edited(/\bsay\b/g, "sey"), "game.ts:1"],
    [edited("./words.ts", "./later.ts"), "game.ts:3:"],
  ];
  for (const [files, place] of faults) {
    expect.soft(await save(files)).toMatchObject({ kind: "failed", fault: expect.stringContaining(place) });
    expect(await play("/showme lamp")).toContain("in player");
  }
  expect(await save({ "later.ts": SHED["words.ts"] })).toMatchObject({ kind: "reloaded", changes: [] });
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("why names the rules that mattered, the game's first, and all gives the tree", () => {
  writeFiles(SHED);
  const [, why, all, , taken] = dev(["take anvil", "why", "why all", "take lamp", "why"]);
  expect(why.text).toContain(
    `take(player, anvil): refused by check "take: too heavy" (game.ts:${lineOf("too heavy")})`,
  );
  expect(why.text).toContain(`"everyTurn: nothing yet" (game.ts:${lineOf("nothing yet")})`);
  expect(all.text).toContain("call scope(player)");
  expect(taken.text).toMatch(/The game's rules:.*The libraries' rules:.*set lamp.location: to "shed" → "player"/s);
  expect(taken.text.split("\n").length).toBeLessThan(15);
});

test("why, followed by a command, points to why not", () => {
  writeFiles(SHED);
  const [before, , after] = dev(["why take anvil", "take anvil", "why can't I take the anvil"]);
  for (const { text } of [before, after]) expect(text).toContain("put WHY NOT before it");
});

test("why not names the refusal, the guard or the parser's reason", () => {
  writeFiles(SHED);
  const [refused, guarded, unseen, unknown] = dev(
    ["take anvil", "jump", "take spade", "frob"].map((line) => `why not ${line}`),
  );
  expect(refused.data.blockedBy).toEqual([
    { id: "shed/take: too heavy", site: { file: join(sandbox, "game.ts"), line: lineOf("too heavy") } },
  ]);
  expect(guarded.text).toContain(`(game.ts:${lineOf("only outdoors")})\n    its guard within("yard") fails on player`);
  expect(unseen.text).toMatch(/parser.unknownThing.*Out of scope:\n {2}spade "spade", in yard/s);
  expect(unknown.text).toContain('No grammar line begins with "frob".');
});

test("why not names the rule that comes first, when one is never reached", () => {
  writeFiles({ ...SHED, ...edited('"everyTurn: nothing yet"', '"roll: later"') });
  expect(dev(["why not roll"])[0].text).toContain('it is not reached, after given "roll: later"');
});

test("the tools that only look change nothing, not even what chance brings or AGAIN repeats", () => {
  writeFiles(SHED);
  const lines = ["take lamp", "roll", "again", "examine", "lamp", "undo", "i"];
  const tools = ["why not roll", "why not n", "why not undo", "why", "showme lamp", "scope", "facts", "actions now"];
  const played = jsonLines(rulewright(["play", "game.ts", "--seed", "1", "--json"], lines.join("\n")).stdout);
  const replies = dev(lines.flatMap((line) => [...tools, line]));
  expect(replies.filter(({ data }) => data === undefined)).toEqual(played.slice(1));
});

test("the other tools", () => {
  writeFiles(SHED);
  const expected = {
    scope: /anvil "anvil", in shed/,
    "goto spade": /^Yard\nNettles/,
    "purloin brass lamp": /^Purloined: the brass lamp/,
    "purloin yard": /^Nobody could carry/,
    "showme lamp": /location: \{to: "player", how: "carried"\}/,
    "facts lamp": /^moved \{thing: "lamp", from: "shed"[^\n]*$/,
    "goto yrad": /Did you mean "yard"\?/,
    "rules jump": /^instead "jump: only outdoors"/,
    "showverb roll": /is roll \(module shed\)/,
    "showverb dig": /is dig \(module common-verbs\)/,
    actions: /Each turn will list/,
    "take spade": /take\(player, spade\): succeeded$/,
    rules: /Each turn will list/,
    jump: /The game's rules:\n {2}instead "jump: only outdoors"/,
    "/help": /purloin THING/,
    reset: /Beginning again/,
    history: /^Seed 1$/,
  };
  expect(dev(Object.keys(expected)).map(({ text }) => text)).toEqual(
    Object.values(expected).map((one) => expect.stringMatching(one)),
  );
});

test("a game keeps its own verbs and answers, and a slash reaches the tool", () => {
  const game = SHED["game.ts"]
    .replace("import { is,", "import { ask, is,")
    .replace('roll: "roll"', 'roll: "why", sign: "sign"')
    .replace('"brass lamp"', '"book of rules"')
    .replace("rules: [", 'rules: [rule.given("sign", ["entity"], (me) => say("Hello, " + ask(me, "Who?"))),');
  writeFiles({ ...SHED, "game.ts": game });
  const texts = dev(["why", "/why", "sign", "/why not Bob", "/scope", "scope", "take", "rules"]).map(
    ({ text }) => text,
  );
  const expected = [
    /^0\.\d+$/,
    /^Why "why"/,
    /^Who\?/,
    /would say: Hello, Bob/,
    /can name/,
    /^Hello, scope/,
    /^What do you want/,
    /take the book/,
  ];
  expect(texts).toEqual(expected.map((one) => expect.stringMatching(one)));
});

test("games without the standard library have the tools, and are not given rooms", () => {
  const [, why, moved] = dev(["end", "why", "goto me"], "frontier");
  expect(why.text).toMatch(/given "END_TURN" \(.*game\/frontier\/\w+\.ts:\d+\)/);
  expect(moved.text).toMatch(/^This game has no rooms/);
  expect(dev(["/why not draw"], "scry")[0].text).toMatch(/refused by given "DRAW_CARD"/);
});

test("a released game has none of them", () => {
  writeFiles({ ...SHED, "game.ts": SHED["game.ts"].replace("title:", 'id: "shed", title:') });
  const tools = [
    "why",
    "why not jump",
    "rules",
    "actions",
    "showme spade",
    "scope",
    "facts",
    "goto yard",
    "purloin spade",
  ];
  const lines = [...tools, ...tools.map((line) => `/${line}`)];
  const replies = jsonLines(rulewright(["play", "game.ts", "--json"], lines.join("\n")).stdout).slice(1);
  expect(replies.map(({ actions }) => actions)).toEqual(lines.map(() => []));
  expect(replies.filter(({ text }) => /spade|Nettles|game\.ts|player/.test(text))).toEqual([]);
  rulewright(["build", "game.ts", "--out", "game.html", "--cheats"]);
  const page = readFileSync(join(sandbox, "game.html"), "utf8");
  expect(["Too heavy.", "urloin", "showme", "WebSocket"].filter((word) => page.includes(word))).toEqual(["Too heavy."]);
});

test("piped, it exits with 1 if the game does not load or a rule throws", () => {
  writeFiles(SHED);
  expect(rulewright(["dev", "game.ts"], "roll")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("> roll\n0."),
  });
  for (const files of [edited("name:", "name: :"), edited("random.float()", "random.nope()")]) {
    writeFiles(files);
    expect(rulewright(["dev", "game.ts"], "roll")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/game\.ts:\d+/),
    });
  }
});

test("the library function reloads when asked, and an answer that has become QUIT loses no later command", () => {
  const asking = `import { ask } from "rulewright";\n${SHED["game.ts"]}`
    .replace("random.float()", 'ask(thePlayer(), "Who?")')
    .replace("player, room", "thePlayer, player, room");
  const script = `
    import { writeFileSync } from "node:fs";
    import { formatReport, openWorkbench } from ${JSON.stringify(pathToFileURL(join(MAIN, "../../tools.js")))};
    const workbench = await openWorkbench("game.ts", { seed: 1, watch: false });
    for (const line of ["roll", "q", "take lamp"]) workbench.session.play(line);
    writeFileSync("game.ts", ${JSON.stringify(SHED["game.ts"])});
    console.log(formatReport(await workbench.reload()), workbench.session.play("i").text);`;
  writeFiles({ ...SHED, "game.ts": asking, "script.mjs": script });
  expect(execFileSync(process.execPath, ["script.mjs"], { cwd: sandbox, encoding: "utf8" })).toMatch(
    /^Turn 1: roll\n! Before, a question is asked. Now, roll\(\) succeeds.\n\[-Who\?-\].*replayed 3 commands.*brass lamp/s,
  );
});

test("an endless loop is a fault in its rule, with a line, and play goes on", () => {
  const loops = `() => { let n = 0; a: b: for (const x of [1, 2]) for (;;) { do n += x; while (n < 2); continue b; } say(String(n)); }`;
  writeFiles({
    ...SHED,
    "game.ts": SHED["game.ts"]
      .replace("() => say(String(random.float()))", "() => { while (true); }")
      .replace('[within("yard")], () => say("Whee.")', `["entity"], ${loops}`),
  });
  const [, roll, why, jump, inventory] = dev(["take lamp", "roll", "why", "jump", "i"]).map(({ text }) => text);
  expect(roll).toMatch(/In rule ".*roll.*": It seems to be endless/);
  expect(why.match(/(?<=game\.ts:)\d+(?=:)/g)).toEqual([String(lineOf("random.float"))]);
  expect([jump, inventory]).toEqual(["4", expect.stringContaining("brass lamp")]);
});

test("RESPONSES finds a stock reply: the last turn's, a group's, or by the words that were read", () => {
  writeFiles({ ...SHED, ...edited("  story:", '  reword: { "take.done": "Got." },\n  story:') });
  const [, last, group, byWords] = dev(["take lamp", "responses", "responses drop", "responses nothing comes of it"]);
  expect(last.data).toEqual([{ id: "take.done", template: "Got.", isReworded: true }]);
  expect(group.data.map(({ id }) => id)).toContain("drop.done");
  expect(byWords.text).toContain('reword: { "action.unhandled"');
});

test("WHY tells when a rule ends its phase, and when a verb has no rule", () => {
  const rules = `rule.check("take: fine", ["entity", is("lamp")], () => true),
    rule.after("take: cold", ["entity", is("lamp")], () => say("Cold.")), rule.given("rol"`;
  writeFiles({ ...SHED, ...edited('rule.given("roll"', rules) });
  const [, why, whyNot] = dev(["take lamp", "why", "why not roll"]).map(({ text }) => text);
  expect(why).toMatch(/"take: fine".*\s+gave true\s+so no other check was asked/);
  expect(why).toMatch(/"take: cold".*\s+say "Cold."\s+no other after ran/);
  expect(whyNot).toContain('no given rule for "roll" applies');
});

test.each([
  ["play", edited('north: "yard"', 'north: "yrad"'), 'north: "yard"'],
  ["play", edited('is("anvil")', '"anvill"'), "too heavy"],
  ["test", edited('"everyTurn: nothing yet"', '"roll"'), "nothing yet"],
  ["doctor", edited("Nettles.", "{if x}Nettles."), "Nettles"],
  ["solve", edited('north: "yard"', 'north: "yrad"'), 'north: "yard"'],
  ["index", edited('is("anvil")', '"anvill"'), "too heavy"],
])("%s gives the line of a declaration that does not load", (command, files, text) => {
  writeFiles({ ...SHED, ...files, "transcripts/one.txt": "> look\n" });
  const { status, stdout, stderr } = rulewright([command, "game.ts", "--json"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`game.ts:${lineOf(text)}\n`)]);
  if (command !== "play") expect(JSON.parse(stdout)).toEqual({ ok: false, error: stderr.trim() });
});
