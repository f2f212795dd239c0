import { method, multi } from "@arrows/multimethod";
import { component, createEngine, is, rule, tx } from "../../dist/src/index.js";
import { measure, range, scattered } from "./measure.js";

/** The pairs in the order that they are called with. Pair `n` must give `n`. */
function deal(pairs) {
  const answers = scattered(pairs.length);
  return { answers, lefts: answers.map((n) => pairs[n][0]), rights: answers.map((n) => pairs[n][1]) };
}

// Each side has its own loop: a shared one would add an indirect call to both, a tenth of our time.
function ours(size, guardsOf, pairOf) {
  const rules = range(size).map((n) => rule.given(`meet: ${n}`, guardsOf(n), () => n));
  const engine = createEngine({ modules: [{ rules }] });
  const { answers, lefts, rights } = deal(engine.transact(() => range(size).map(pairOf)));
  let at = 0;
  return (count) => {
    for (let done = 0; done < count; done++, at = at + 1 === size ? 0 : at + 1) {
      if (engine.call("meet", lefts[at], rights[at]) !== answers[at]) throw new Error("We gave a wrong answer.");
    }
  };
}

function peer(size, caseOf, pairOf, dispatch = []) {
  const meet = multi(...dispatch, ...range(size).map((n) => method(caseOf(n), () => n)));
  const { answers, lefts, rights } = deal(range(size).map(pairOf));
  let at = 0;
  return (count) => {
    for (let done = 0; done < count; done++, at = at + 1 === size ? 0 : at + 1) {
      if (meet(lefts[at], rights[at]) !== answers[at]) throw new Error("The peer gave a wrong answer.");
    }
  };
}

export function componentGuards(size) {
  const side = Math.ceil(Math.sqrt(size));
  const lefts = range(side).map((n) => component(`left${n}`));
  const rights = range(side).map((n) => component(`right${n}`));
  const guardsOf = (n) => [lefts[n % side], rights[Math.floor(n / side)]];
  return measure(
    ours(size, guardsOf, (n) => guardsOf(n).map((tag) => tx.spawn(tag()))),
    peer(
      size,
      (n) => {
        const [first, second] = guardsOf(n).map((tag) => tag.name);
        return (left, right) => left.has(first) && right.has(second);
      },
      (n) => guardsOf(n).map((tag) => new Set([tag.name])),
    ),
  );
}

function oursByEntity(size) {
  let actor;
  return ours(
    size,
    (n) => ["entity", is(`thing-${n}`)],
    (n) => {
      actor ??= tx.spawn("actor");
      return [actor, tx.spawn(`thing-${n}`)];
    },
  );
}

export function entityRules(size) {
  const actor = {};
  const byId = peer(
    size,
    (n) => `thing-${n}`,
    (n) => [actor, { id: `thing-${n}` }],
    [(_, thing) => thing.id],
  );
  return measure(oursByEntity(size), byId);
}

export function entityRulesAgainstTen(size) {
  return measure(oursByEntity(size), oursByEntity(10));
}

export function functionGuards(size) {
  const pairOf = (n) => [{ level: n }, { level: n + 1 }];
  return measure(
    ours(size, (n) => [(left) => left.level === n, (right) => right.level > n], pairOf),
    peer(size, (n) => (left, right) => left.level === n && right.level > n, pairOf),
  );
}
