import { command, createEngine, createReducer } from "rulewright";
import { expect, test } from "vitest";
import { z } from "zod";

const echo = (key, schema) => command(key, schema).calc((_, params) => ({ got: params ?? "nothing" }));
const modules = [{ commands: [echo("VOID", z.void()), echo("COUNT", z.object({ count: z.int().default(1) }))] }];

test.each([
  ["VOID", "nothing"],
  ["COUNT", { count: 1 }],
])("%s runs with its params left out", (type, got) => {
  const { initial, dispatch } = createReducer({ modules });
  expect([createEngine({ modules }).execute(type).data, dispatch(initial, { type }).data]).toEqual([{ got }, { got }]);
});

test("a batch's entry that is no command fails alone", () => {
  const { results } = createEngine({ modules }).batch([null, { key: "VOID" }]);
  expect(results.map(({ ok, failure }) => failure?.code ?? ok)).toEqual(["UNKNOWN_ACTION", true]);
});
