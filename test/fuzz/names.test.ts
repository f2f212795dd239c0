// Each test tells one story with a plain name and again with an odd one, and the two must differ only in the name.
import { call, command, component, createReducer, fact, rule, say, tx, world } from "rulewright";
import { Client, Host, transportPair } from "rulewright/host";
import { man, responses, room, thing } from "rulewright/lib/standard";
import { afflict, statusOf } from "rulewright/lib/vocabulary";
import { cheat, createSession, createStoryReducer, option, text, timesDone, topic } from "rulewright/story";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { connect } from "../host/support.ts";
import { PASSWORD, script, start as serve } from "../server/support.ts";
import { game } from "../session/support.ts";
import { ODD_NAMES } from "./support.ts";

const PLAIN = "plainword";

/** A hash of a room's id. */
const PLACE_KEY = /"\w+\.\w+"/g;

const hall = (...contains) => [room("hall", "Hall", { contains })];

/** For each role, a game that casts the name in it, and lines that bring it out. */
const ROLES = {
  entity: (name) => [{ world: hall(thing(name, name)) }, `take ${name}`, "i"],
  room: (name) => [
    { world: [room("hall", "Hall", { exits: { up: name } }), room(name, name)] },
    "up",
    "down",
    `go to ${name}`,
  ],
  component: (name) => {
    const Odd = component(name, z.object({ n: z.int() }));
    const zap = (actor) => {
      tx.set(actor, Odd({ n: (actor.maybe(Odd)?.n ?? 0) + 1 }));
      say(text(`{actor.${name}.n}`));
    };
    return [{ components: [Odd], verbs: { zap } }, "zap", "zap"];
  },
  fact: (name) => {
    const Odd = fact(name);
    return [
      { facts: [Odd], verbs: { zap: () => say(String(tx.record(Odd()) ?? world.facts(Odd).length)) } },
      "zap",
      "zap",
    ];
  },
  verb: (name) => [{ counted: [name], verbs: { [name]: (actor) => say(`${timesDone(name, actor)}`) } }, name, name],
  function: (name) => [
    { rules: [rule.given(name, [], () => "Called.")], verbs: { zap: () => say(call(name)) } },
    "zap",
  ],
  module: (name) => [{ name, migrations: [{}] }, "take lamp"],
  direction: (name) => [
    {
      directions: { [name]: { opposite: "back" }, back: { opposite: name } },
      world: [
        room("hall", "Hall", { exits: { [name]: "attic" } }),
        room("attic", "Attic", { exits: { up: "roof" } }),
        room("roof", "Roof"),
      ],
    },
    ...[name, name, "back", `go ${name}`, "exits", "go to hall"],
  ],
  topic: (name) => [
    {
      world: hall(man("bob", "Bob")),
      grammar: { quiz: "quiz [text]" },
      rules: [rule.given("quiz", ["entity", topic(name)], () => say("Aha."))],
    },
    `quiz ${name}`,
    `ask bob about ${name}`,
  ],
  slot: (name) => {
    const says = responses(name, { [name]: `{${name}}!` });
    return [{ responses: [says], verbs: { zap: () => say(says[name]({ [name]: "Filled" })) } }, "zap"];
  },
  token: (name) => [
    {
      tokens: { [name]: ([word]) => word },
      grammar: { zap: `zap [${name}]` },
      rules: [rule.given("zap", ["entity", "string"], (_, word) => say(word))],
    },
    "zap it",
  ],
  status: (name) => [
    { verbs: { zap: (actor) => [say(`${statusOf(actor, name)?.turns}`), afflict(actor, name, 3)] && undefined } },
    "zap",
    "zap",
  ],
  option: (name) => [{ options: { [name]: z.int().default(3) }, verbs: { zap: () => say(`${option(name)}`) } }, "zap"],
  save: (name) => [{}, `restore ${name}`, `save ${name}`, "north", `restore ${name}`],
};

async function throughHost(modules, lines) {
  const [near, far] = transportPair();
  new Host({ modules, seed: 1, onFault: expect.unreachable }).connect(far);
  const client = new Client(near);
  const told = [];
  client.on("reply", ({ text }) => told.push(text));
  await client.getOptions();
  await client.start();
  for (const line of lines) await client.action(line);
  return [told, Object.keys(client.options), client.view.entities];
}

async function story(role, name) {
  const [definition, ...lines] = ROLES[role](name);
  const modules = [game(definition)];
  const [session, other] = [1, 2].map(() => createSession({ modules, seed: 1 }));
  const replies = lines.map((line) => session.play(line));
  expect(replies.map(({ failure }) => failure?.message).filter(Boolean)).toEqual([]);
  other.restore(session.save());
  expect(other.engine.snapshot()).toEqual(session.engine.snapshot());
  const reducer = createStoryReducer({ modules, seed: 1 });
  const actions = createSession({ modules, seed: 1 })
    .legalActions({ as: "author" })
    .filter(
      ({ line, action }) => action.type === name || lines.some((one) => one.toLowerCase() === line.toLowerCase()),
    );
  const reduced = actions.map(
    ({ action }) => reducer.dispatch(JSON.parse(JSON.stringify(reducer.replay([action]))), action).text,
  );
  const agent = await connect(modules);
  const played = [];
  for (const line of lines) played.push((await agent.play(line)).text);
  const all = [replies.map(({ text }) => text), reduced, played, await throughHost(modules, lines)];
  return JSON.stringify(all, null, 1).replace(new RegExp(name, "gi"), "NAME").replace(PLACE_KEY, "");
}

describe.each(Object.keys(ROLES))("as the name of a %s", (role) => {
  test.each(ODD_NAMES.slice(0, 3))("%s is ordinary", async (name) => {
    expect(await story(role, name)).toBe(await story(role, PLAIN));
  });
});

test.each(ODD_NAMES)("%s is an ordinary key in params, data, options and cheats", async (name) => {
  const Counts = z.record(z.string(), z.int());
  const Tally = component("tally", Counts);
  const set = command(name, Counts).mutate((_, counts) => void tx.spawn("it", Tally(counts)));
  const reducer = createReducer({ modules: [{ name, components: [Tally], commands: [set] }] });
  const { state } = reducer.dispatch(reducer.initial, { type: name, payload: { [name]: 1 } });
  expect(JSON.stringify(reducer.snapshot(state).entities)).toContain(`"tally":{"${name}":1}`);
  expect(reducer.dispatch(reducer.initial, { type: name, payload: { [name]: "x" } }).failure.code).toBe(
    "INVALID_PARAMS",
  );

  const cheats = { [name]: cheat(z.object({}), () => say(`Set to ${option(name)}.`)) };
  const [near, far] = transportPair();
  new Host({ modules: [game({ options: { [name]: z.int().default(3) }, cheats })], cheats: true }).connect(far);
  const client = new Client(near);
  const told = [];
  client.on("reply", ({ text }) => told.push(text));
  await client.setOption(name, 5);
  await client.start();
  await client.cheat(name, {});
  expect([told.at(-1), Object.keys(client.options), Object.keys(client.cheats)]).toEqual(["Set to 5.", [name], [name]]);
});

test.each(["constructor", "toString"])("an account may be called %s", async (name) => {
  const server = await serve();
  expect(await script(server, name, PASSWORD, "take coin")).toContain("You take the coin.");
  expect(await script(server, name, "a wrong password", "i")).not.toContain("coin");
  expect(await script(server, name, PASSWORD, "i")).toMatch(/You have:.*coin/s);
});
