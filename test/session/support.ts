import { rule } from "rulewright";
import { container, room, Standard, thing } from "rulewright/lib/standard";
import { createSession } from "rulewright/story";

export const HOUSE = [
  room("hall", "Hall", {
    exits: { north: "attic" },
    contains: [thing("lamp", "lamp"), thing("red", "red ball"), thing("blue", "blue ball"), container("box", "box")],
  }),
  room("attic", "Attic"),
];

/** A game in two rooms. Each of `verbs` is a one-word command, and the body of its action. */
export function game({ verbs = {}, rules = [], grammar = {}, story = {}, ...options } = {}) {
  return {
    name: "game",
    requires: [Standard],
    world: HOUSE,
    story: { title: "Test", ...story },
    grammar: { ...Object.fromEntries(Object.keys(verbs).map((verb) => [verb, verb])), ...grammar },
    rules: [...Object.entries(verbs).map(([verb, body]) => rule.given(verb, ["entity"], body)), ...rules],
    ...options,
  };
}

export const start = (options = {}, more = {}) => createSession({ modules: [game(options)], seed: 1, ...more });

/** Plays the lines, and gives the last reply. */
export const play = (session, ...lines) => lines.map((line) => session.play(line)).at(-1);

export const bytes = (session) => JSON.stringify(session.engine.snapshot());
export const read = (session, work) => session.engine.transact(work);
export const names = (reply) => reply.actions.map(({ name }) => name);
export const dataOf = (session, id) => session.engine.snapshot().entities.find((one) => one.id === id)?.components;
export const placeOf = (session, id) => dataOf(session, id)?.location?.to;

export const everyTurn = (label, body) => rule.given(`everyTurn: ${label}`, ["entity"], body);
export const atBeginning = (body) => rule.given("begin", ["entity"], body);

export function fail() {
  throw new Error("Snap.");
}
