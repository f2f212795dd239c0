import { join } from "node:path";
import fc from "fast-check";
import { component, createEngine, fact, tx, world } from "rulewright";
import { Host } from "rulewright/host";
import { createSession, MemoryStorage } from "rulewright/story";
import { expect, test } from "vitest";
import { z } from "zod";
import { headerOf } from "../../src/saves/read-save.ts";
import { SaveBuilder } from "../../src/saves/save-from-deltas.ts";
import { writeSave } from "../../src/saves/write-save.ts";
import { openWorld, readWorld } from "../../src/server/store/index.ts";
import { DeltaTracker } from "../../src/world/delta-tracker.ts";
import { commandsFor } from "../games/commands.ts";
import { joinAs, temporaryFolder } from "./store-support.ts";

const load = async (game: string) => [(await import(`../../game/${game}/index.ts`)).default].flat();
const UPHEAVALS = { 3: "auto", 7: "undo", 8: "undo", 11: "save", 23: "restore", 24: "undo", 37: "restart", 38: "yes" };

test.each(["cloak", "lighthouse", "delve", "frontier", "scry"])(
  "what is on disk at each reply is %s's save, to the byte",
  async (game) => {
    const modules = await load(game);
    const folder = temporaryFolder();
    const served = await openWorld({ modules, folder, seed: 1, shared: false, onFault: expect.unreachable });
    const twin = new Host({ modules, seed: 1, storage: () => new MemoryStorage() });
    twin.begin();
    const players = [served, twin].map((world) => joinAs(world, "Ann", undefined, true));
    const nextLine = commandsFor(twin.session, 1);
    const saves = new Set();
    for (let turn = 0; turn < 120; turn++) {
      const line = UPHEAVALS[turn % 50] ?? nextLine({ question: null }) ?? "look";
      await Promise.all(players.map((player) => player.play(line)));
      expect(await readWorld(folder), line).toBe(twin.save());
      saves.add(twin.save());
    }
    expect(saves.size).toBeGreaterThan(5);
    await served.close();
  },
);

test.each(["cloak", "lighthouse"])("the same holds of %s with three players, through a reopening", async (game) => {
  const options = { modules: await load(game), folder: join(temporaryFolder(), "new"), seed: 2, shared: true };
  let save: string | undefined;
  for (let round = 0; round < 2; round++) {
    const served = await openWorld({ ...options, onFault: expect.unreachable });
    const twin = new Host(options);
    twin.begin(save);
    const players = ["Ann", "Bob", "Cy"].map((name) => [joinAs(served, name), joinAs(twin, name)]);
    const nextLine = commandsFor(createSession({ modules: options.modules, seed: options.seed }), round);
    for (let turn = 0; turn < 30; turn++) {
      const lines = players.map(() => nextLine({ question: null }) ?? "look");
      await Promise.all(players.flatMap((pair, at) => pair.map((player) => player.play(lines[at]))));
      expect(await readWorld(options.folder)).toBe(twin.save());
    }
    await served.close();
    twin.close();
    save = await readWorld(options.folder);
  }
});

test("any run of writes, facts, undoing and restoring folds back to the live state", () => {
  const parts = ["b", "a", "10", "9"].map((name) => component(`fold-${name}`, z.int()));
  const facts = [0, 1, 3, Infinity].map((keep) => fact(`kept-${keep}`, z.int(), { keep }));
  const modules = [{ name: "folding", components: parts, facts }];
  const kinds = ["set", "set", "remove", "destroy", "fact", "fact", "mark", "undo", "save", "restore", "try", "take"];
  const steps = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(3), fc.nat(3)), { maxLength: 80, size: "max" });
  const playthrough = { seed: 1, hasBegun: true };
  const property = fc.property(steps, (list) => {
    const engine = createEngine({ modules, seed: 1 });
    let saved = engine.snapshot();
    const { book } = engine.kernel;
    const header = headerOf({ id: "folding", release: 1, seats: [], modules: engine.modules, book, declared: saved });
    const tracker = new DeltaTracker(engine.kernel.state);
    const builder = new SaveBuilder();
    const take = () => {
      builder.add(JSON.parse(JSON.stringify({ ...tracker.take(), playthrough })));
      expect(builder.save(header)).toBe(writeSave(header, engine.snapshot(), playthrough));
    };
    let checkWhole = () => {};
    list.forEach(([kind, which, other], at) => {
      // A whole state is read only after the play that follows it.
      if (at === list.length >> 1) {
        const [whole, then] = [tracker.whole(), writeSave(header, engine.snapshot(), playthrough)];
        checkWhole = () => {
          const late = new SaveBuilder();
          late.add({ ...whole, entities: [...whole.entities], playthrough });
          expect(late.save(header)).toBe(then);
        };
      }
      const id = `e${which}`;
      const set = () => tx.set(world.entity(id) ?? tx.spawn(id), parts[other](at));
      const entity = engine.entity(id);
      if (kind === "set") engine.transact(set);
      if (kind === "remove" && entity) engine.transact(() => tx.remove(entity, parts[other]));
      if (kind === "destroy" && entity) engine.transact(() => tx.destroy(entity));
      if (kind === "fact") engine.transact(() => [which, other].map((one) => tx.record(facts[one](at))));
      if (kind === "mark") engine.checkpoint();
      if (kind === "undo") engine.undo();
      if (kind === "save") saved = engine.snapshot();
      if (kind === "restore") engine.restore(saved);
      if (kind === "try") engine.simulate(() => engine.transact(set));
      if (kind === "take") take();
    });
    take();
    checkWhole();
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
