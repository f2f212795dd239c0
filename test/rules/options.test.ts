import { createEngine, defineOptions, LoadError } from "rulewright";
import { room, Standard } from "rulewright/lib/standard";
import { createSession } from "rulewright/story";
import { expect, test } from "vitest";
import { z } from "zod";

const load = (options) => () =>
  createSession({ modules: [{ name: "game", requires: [Standard], world: [room("hall", "Hall")], ...options }] });

test.each([
  [{ grammer: { chant: "chant" } }, 'Module "game" has an unknown option, "grammer". Did you mean "grammar"?'],
  [{ migration: [] }, 'Module "game" has an unknown option, "migration". Did you mean "migrations"?'],
  [{ xyzzy: 1 }, 'Module "game" has an unknown option, "xyzzy".'],
  [{ story: { titel: "T" } }, 'The story of module "game" has an unknown option, "titel". Did you mean "title"?'],
  [{ story: { release: "2" } }, 'The story.release of module "game" must be a number, not "2".'],
  [{ scenes: { rain: { begin: () => true } } }, /The scenes.rain of .* "begin". Did you mean "begins"/],
  [{ migrations: [{ dropEntity: ["a"] }] }, /The migrations.0 of .* Did you mean "dropEntities"/],
  [{ migrations: { dropEntities: ["a"] } }, 'The migrations of module "game" must be a list'],
  [{ world: room("hall", "Hall") }, 'The world of module "game" must be a list.'],
  [{ globals: {} }, 'The globals of module "game" must be a list.'],
  [{ commands: {} }, 'The commands of module "game" must be a list.'],
  [{ grammar: ["chant"] }, 'The grammar of module "game" must be an object'],
  [{ outOfWorld: "hint" }, 'The outOfWorld of module "game" must be a list, not "hint".'],
  [{ reword: { "session.goodbye": 1 } }, /The reword.session.goodbye of .* must be a string, not 1/],
  [{ needs: { chant: ["hold"] } }, /The needs.chant.0 of .* must be one of .*"held"/],
  [{ directions: { port: { oposite: "starboard" } } }, /The directions.port/],
])("%j is a load error", (options, message) => {
  expect(load(options)).toThrow(LoadError);
  expect(load(options)).toThrow(message);
});

test("a library adds an option of its own", () => {
  defineOptions(() => ({ tides: z.array(z.number()) }));
  expect(createEngine({ modules: [{ tides: [6] }] }).modules[0].definition.tides).toEqual([6]);
  expect(() => createEngine({ modules: [{ name: "sea", tides: 6 }] })).toThrow(
    'The tides of module "sea" must be a list',
  );
});
