import { createSession, holderOf, howHeld, room, Standard } from "rulewright/lib/standard";
import { expect } from "vitest";

/** A game of a world. Things that come before any room are put in one, "hall". */
export function gameOf(world, module = {}, requires = [Standard]) {
  const isLoose = ({ sort, options }) =>
    sort === "thing" &&
    !["in", "on", "carriedBy", "wornBy", "partOf", "under", "behind", "seenFrom"].some((key) => key in options);
  const placed = world.flat().map((one) => (isLoose(one) ? { ...one, options: { ...one.options, in: "hall" } } : one));
  const hall = placed.some(({ id }) => id === "hall") ? [] : [room("hall", "Hall")];
  return { name: "test", requires, world: [...hall, ...placed], ...module };
}

export const start = (world, module, requires) => open(gameOf(world, module, requires));

/** A new session. A game is loaded only for its first, so tests that share one are quicker. */
export function open(game) {
  const session = createSession({ modules: [game], seed: 1 });

  const play = (line) => {
    const reply = session.play(line);
    expect(reply.failure?.message, line).toBeUndefined();
    return reply;
  };
  return {
    session,
    play,
    text: (line) => play(line).text,
    /** Plays lines that must all succeed, and gives the last one's text. */
    do(...lines) {
      return lines
        .map((line) => {
          const { actions, text } = play(line);
          expect(actions.length > 0 && actions.every(({ ok }) => ok), `${line}: ${text}`).toBe(true);
          return text;
        })
        .at(-1);
    },
    /** Plays a line that must be understood and refused, changing nothing in the world, and gives its text. */
    refused(line) {
      const world = () =>
        session.engine
          .snapshot()
          .entities.map(({ id, components: { location, closed, locked } }) => [id, location, closed, locked]);
      const before = world();
      const { actions, text } = play(line);
      expect(
        actions.map(({ ok }) => ok),
        `${line}: ${text}`,
      ).toEqual([false]);
      expect(world()).toEqual(before);
      return text;
    },
    /** "carried player", or "nowhere". */
    where: (id) =>
      session.engine.transact(() => {
        const thing = session.engine.require(id);
        return holderOf(thing) ? `${howHeld(thing)} ${holderOf(thing)}` : "nowhere";
      }),
    inRule: (work) => session.engine.transact(() => work((id) => session.engine.require(id))),
  };
}
