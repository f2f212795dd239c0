import { tx, world } from "rulewright";
import { describe, expect, test, vi } from "vitest";
import { foundCity } from "../../game/frontier/cities.ts";
import Frontier from "../../game/frontier/index.ts";
import { viewFrom } from "../../game/frontier/screen.ts";
import { City } from "../../game/frontier/state.ts";
import { raise } from "../../game/frontier/units.ts";
import { faceToFace, hosted, meadow, sessionOn, setGround, setRealm, viewIn } from "./frontier-table.ts";

const tiles = ({ view }) => Object.values(view.entities).flatMap(({ tile }) => tile ?? []);
const offersIn = ({ view }) =>
  Object.values(view.entities).flatMap(({ tile, items = [] }) => [tile, ...items].flatMap((one) => one?.offers ?? []));

describe("two worlds that differ only under the fog", () => {
  const plain = () => [raise("amber", "settler", "E2"), raise("amber", "soldier", "B3")];
  const crowded = () => {
    raise("cobalt", "rider", "H9");
    plain();
    foundCity("cobalt", "K2");
    for (const square of ["H8", "I8", "H7"]) setGround(square, { terrain: "water" });
    setGround("J5", { hasRuins: true });
    setRealm("cobalt", { gold: 999, advances: ["bronze"] });
  };
  const LINES = [
    ...["map", "look k2", "look h8", "found", "move 2 to h8", "attack h9 with 2", "move 3 to a1", "buy in slate"],
    ...["talk to cobalt", "war on cobalt", "war on jade", "undo", "pass", "guard 2", "end", "peoples", "score", "map"],
  ];

  test("give the same text and legal actions", () => {
    const [one, other] = [plain, crowded].map((arrange) => {
      const session = sessionOn(arrange);
      return LINES.map((line) => [session.play(line).text, session.status, session.legalActions(), session.vocabulary]);
    });
    expect(other).toEqual(one);
  });

  test("send a client the same messages, until the fog lifts", async () => {
    const games = await Promise.all([plain, crowded].map((arrange) => hosted(meadow(arrange), { cheats: true })));
    for (const { client } of games) for (const line of LINES) await client.action(line);
    expect(games[1].sent).toEqual(games[0].sent);
    for (const { client } of games) await client.cheat("RevealMap", {});
    expect(games[1].client.view).not.toEqual(games[0].client.view);
  });
});

test("a city stays as it was last seen, and units out of sight are gone", () => {
  const session = sessionOn(() => [raise("amber", "rider", "J8"), raise("cobalt", "scout", "K7")]);
  expect(viewIn(session).foreigners).toHaveLength(1);
  session.play("move to g8");
  session.engine.transact(() => tx.patch(world.require("city at K8"), City, { size: 5 }));
  session.play("end");
  expect(session.play("look k8").text).toMatch(/as last seen.*Anvil \(Cobalt\), size 1/s);
  expect(viewIn(session).foreigners).toEqual([]);
  expect(session.play("move to j8. look k8").text).toContain("size 5");
});

test("an unmet people are only strangers", async () => {
  const { client, sent } = await hosted(meadow(() => [raise("amber", "scout", "E5"), raise("cobalt", "rider", "G5")]));
  expect(tiles(client)).toContainEqual(expect.objectContaining({ x: 6, y: 4, glyph: "?", label: "Strangers" }));
  expect(JSON.stringify(client.view.entities) + sent.filter((one) => !one.includes('"options"'))).not.toMatch(
    /cobalt|♞/i,
  );
  await client.action("east");
  expect(tiles(client).map(({ label }) => label)).toContain("Cobalt rider, strength 5");
});

test("undo takes back a move over ground in sight, but not one that shows more", () => {
  const session = sessionOn(() => raise("amber", "soldier", "B2"));
  session.play("east. undo");
  expect(viewIn(session).units[0].at).toBe("B2");
  session.play("move to d2. undo");
  expect(viewIn(session).units[0].at).toBe("D2");
});

describe("under a host", () => {
  test("what is sent makes up the whole view, with remembered ground dimmed", async () => {
    const arrange = () => [faceToFace(), raise("amber", "rider", "H2")];
    const [{ client }, session] = [await hosted(meadow(arrange)), sessionOn(arrange)];
    await client.action("move 2 to k2");
    session.play("move 2 to k2");
    expect(viewFrom(client.view)).toEqual(viewIn(session));
    expect(tiles(client).filter(({ x, y }) => y === 1 && (x === 6 || x === 9))).toMatchObject(
      expect.arrayContaining([
        expect.objectContaining({ x: 6, isDim: true }),
        expect.objectContaining({ x: 9, isDim: false }),
      ]),
    );
  });

  test("what is offered can be done", async () => {
    const arrange = () => [faceToFace(), raise("amber", "settler", "E2"), setRealm("amber", { gold: 99 })];
    const { client } = await hosted(meadow(arrange));
    const session = sessionOn(arrange);
    for (const line of ["war on cobalt", "build scout"]) [await client.action(line), session.play(line)];
    const lines = offersIn(client).map(({ line }) => line);
    expect(lines).toEqual(
      expect.arrayContaining(["end", "attack F5", "found with 2", "buy in Hearth", "talk to cobalt"]),
    );
    const failed = lines.filter((line) => {
      const { actions, question } = session.simulate(line).result;
      return !actions[0]?.ok && !question?.startsWith("What terms");
    });
    expect(failed).toEqual([]);
  });

  test("two people take turns and haggle", async () => {
    const { clients } = await hosted(meadow(faceToFace), { seats: ["amber", "cobalt"] });
    const [amber, cobalt] = clients;
    expect((await cobalt.action("guard")).reply.text).toBe("It is not your turn. Waiting for Amber.");
    const talks = amber.action("demand 10 from cobalt");
    await vi.waitFor(() => expect(cobalt.choice?.prompt).toContain("Amber demands 10 gold"));
    await cobalt.choose("demand 10 gold");
    await vi.waitFor(() => expect(amber.choice?.prompt).toContain("Cobalt demands 10 gold"));
    await amber.choose("accept");
    await talks;
    await vi.waitFor(() => expect(clients.map(({ view }) => viewFrom(view).realm.gold)).toEqual([0, 20]));
  });

  test("a silent AI refuses", async () => {
    const { client, sent } = await hosted(meadow(faceToFace), {
      seats: ["amber", "cobalt"],
      isAi: true,
      aiTimeout: 10,
    });
    await client.action("offer cobalt 10");
    await vi.waitFor(() => expect(sent.join()).toContain("Cobalt refuses"));
    expect(viewFrom(client.view).realm.gold).toBe(10);
  });

  test.each([
    ["RevealMap", {}, (view) => Object.keys(view.squares).length, 108],
    ["GrantAdvance", { advance: "riding" }, (view) => view.realm.advances, ["riding"]],
    ["GrantGold", { amount: 40 }, (view) => view.realm.gold, 50],
    ["ModifyUnit", { unit: 1, kind: "rider", moves: 9 }, ({ units }) => [units[0].kind, units[0].moves], ["rider", 9]],
  ])("the cheat %s works only where cheats are on", async (name, params, read, expected) => {
    const [off, on] = [await hosted([Frontier]), await hosted([Frontier], { cheats: true })];
    expect((await off.client.cheat(name, params)).ok).toBe(false);
    expect(read(viewFrom(off.client.view))).not.toEqual(expected);
    await on.client.cheat(name, params);
    expect(read(viewFrom(on.client.view))).toEqual(expected);
  });
});
