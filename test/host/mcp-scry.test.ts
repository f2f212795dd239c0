import { expect, test } from "vitest";
import Scry from "../../game/scry/index.ts";
import { connect } from "./support.ts";

test("scry is played by its tools and by typed lines together, from one seat", async () => {
  const { call, play } = await connect(Scry, { seat: "B" });
  await call("LOAD_DECK", { player: "B", cards: "10 Forest\n\n1x sol ring" });
  await play("keep");
  expect(await call("DRAW_CARD", { player: "A" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("cannot act for Player A"),
  });
  expect(await call("DRAW_CARD", { player: "B", count: 4 })).toMatchObject({
    isError: false,
    text: expect.stringContaining("Forest"),
  });
  expect((await call("undo")).isError).toBe(true);
  expect(await call("DRAW_CARD", { player: "B" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("empty"),
  });
});

test("a library's order is not learnt until a card is drawn", async () => {
  const learnt = async (seed) => {
    const { call } = await connect(Scry, { seed });
    await call("LOAD_DECK", { player: "A", cards: [..."abcdefg"].map((letter) => `Card ${letter}`) });
    await call("KEEP_HAND", { player: "A" });
    for (const letter of "abcdefg") await call("RETURN_TO_LIBRARY", { player: "A", cardName: `Card ${letter}` });
    const before = [
      await call("SHUFFLE_LIBRARY", { player: "A" }),
      await call("observe"),
      await call("legal_actions", { json: true }),
      await call("play", { line: "list" }),
      await call("TUTOR_CARD", { player: "A", cardName: "Card" }),
    ];
    return { before, drawn: await call("DRAW_CARD", { player: "A", count: 7 }) };
  };
  const [one, other] = [await learnt(1), await learnt(2)];
  expect(one.before).toEqual(other.before);
  expect(one.drawn).not.toEqual(other.drawn);
});
