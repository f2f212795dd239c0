// Types every line that the grammar allows, with no cleverness, to hold the exact list to.
import { anything, rule } from "rulewright";
import { createEnvironment } from "rulewright/agents";
import { createSession, thePlayer } from "rulewright/story";
import { expect } from "vitest";
import { lineFor } from "../../src/agents/action-forms.ts";
import { candidates } from "../../src/agents/candidates.ts";
import { Lexicon } from "../../src/parser/lexicon.ts";
import { Changes } from "../../src/world/changes.ts";
import { Recorded } from "../../src/world/facts.ts";

const NOT_THE_WORLD = /^rulewright:(variants|presented|pronouns|them|elapsed|timerChanges)$/;
/** What the lighthouse's own every-turn rules take back. The list does not foresee that. */
const UNDONE_BY_GAMES = /^(tib,occupied|lantern,on),/m;
const SHORTCUTS = ["goTo", "find"];

export function seeded(seed) {
  let state = seed;
  return (items) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return items[(state >>> 8) % items.length];
  };
}

/** An environment, and a plain session that is kept in step with it. */
export function withBruteForce(game, seed, words = []) {
  let isTimeStopped = false;
  const Stopper = {
    name: "stopper",
    requires: [game],
    rules: [rule.instead("passTime: not now", [anything], () => {}, { when: () => isTimeStopped })],
  };
  const environment = createEnvironment({ modules: [game] });
  const session = createSession({ modules: [Stopper], seed });
  let step = environment.reset(seed);

  /** What a line's own action changes, or "" for nothing. */
  function effectOf(line) {
    let effect = "";
    isTimeStopped = true;
    session.tentatively(() =>
      session.engine.kernel.tentatively(
        () => session.play(line),
        (reply, entries) => {
          const changes = Changes.of(entries()).flatMap(({ entity, components }) =>
            components
              .filter(({ slot }) => !NOT_THE_WORLD.test(slot.name))
              .map(({ slot, before, after }) => [entity.id, slot.name, JSON.stringify(before), JSON.stringify(after)])
              .filter(([, , before, after]) => before !== after),
          );
          const facts = entries().flatMap((entry) =>
            entry instanceof Recorded && entry.fact.type !== "moved" ? JSON.stringify(entry.fact.data) : [],
          );
          effect = session.engine.question() ? `asks ${reply.question}` : [...changes, ...facts].sort().join("\n");
          return false;
        },
      ),
    );
    isTimeStopped = false;
    return effect;
  }

  /** Over the whole turn, which may undo what the action did. */
  function changesNothing(line) {
    const fork = environment.fork();
    fork.step(line);
    return fork.hash() === environment.hash();
  }

  function everyLine() {
    const includes = ({ verb }) => !SHORTCUTS.includes(verb);
    const guesses = ({ verb }) => (verb.startsWith("wait") ? [] : words);
    const all = () =>
      candidates(new Lexicon(thePlayer()), { isForAuthor: true, isExhaustive: true, includes, guesses });
    const lines = session.engine.transact(() =>
      Array.from(all(), ({ wordings, fillers, listener }) => {
        const own = lineFor(
          wordings[0],
          fillers.map(({ phrase }) => phrase),
        );
        return listener ? lineFor(listener.wording, [listener.phrase, own]) : own;
      }),
    );
    return new Set(lines);
  }

  return {
    effectOf,
    get step() {
      return step;
    },
    get isAsking() {
      return session.engine.question() !== undefined;
    },
    play(line) {
      step = environment.step(line);
      expect(step.text, line).toBe(session.play(line).text);
    },
    /** Gives the effects of what is listed. */
    expectNothingExtra() {
      const extra = step.actions.filter(changesNothing).filter((line) => !UNDONE_BY_GAMES.test(effectOf(line)));
      expect(extra).toEqual([]);
      return new Set(step.actions.map(effectOf));
    },
    expectExact() {
      const listed = this.expectNothingExtra();
      const missed = [...everyLine()].filter((line) => ![...listed, ""].includes(effectOf(line)));
      expect(missed.filter((line) => !changesNothing(line))).toEqual([]);
    },
  };
}
