// Lines that a wayward player might type, made from a game's own grammar and the words now in scope.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { directions } from "rulewright/lib/standard";
import { Named, nameOf } from "rulewright/story";

const JUNK = [
  "xyzzy",
  "",
  "?",
  '"',
  "{the actor}",
  "[go]",
  "__proto__",
  "constructor",
  "café",
  "🙂",
  "-1",
  "1e9",
  ",",
  "'s",
  "the",
  "and",
];
const ANSWERS = ["1", "2", "both", "all", "yes", "no", "the last one", "neither", "any"];
const VALUES = ["0", "3", "451", "two", "ten minutes", "an hour", "noon", "9:30 pm"];
/** The test itself decides when play starts over. */
const LEFT_OUT = ["quit", "restart", "restore", "undo", "scriptOn"];

export function commandsFor(session, seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const below = (count) => uniformInt(generator, 0, count - 1);
  const pick = (items) => items[below(items.length)];
  const { engine } = session;
  const ways = engine.transact(() => [...directions().keys()]);
  const everyName = engine.transact(() => engine.query(Named).map(nameOf));
  const linesOf = ({ definition }) =>
    Object.entries(definition.grammar ?? {})
      .filter(([verb]) => !LEFT_OUT.includes(verb))
      .flatMap(([, lines]) => [lines].flat().map((one) => one.line ?? one));
  // By module first, so that a game's few verbs come up as often as a library's many.
  const grammars = engine.modules.map(linesOf).filter((lines) => lines.length > 0);
  let nouns = [];

  const word = () => pick(nouns) ?? "me";
  const thing = () =>
    pick([
      word,
      word,
      word,
      word,
      word,
      () => pick(everyName),
      () => pick(["it", "them", "him", "her", "me", `my ${word()}`]),
    ])();
  const things = () =>
    pick([
      thing,
      thing,
      thing,
      () => "all",
      () => `all but ${thing()}`,
      () => `${thing()}, ${thing()} and ${thing()}`,
      () => `two ${word()}s`,
    ])();
  const value = () => pick([thing, () => pick(VALUES), () => pick(JUNK)])();
  const slots = { thing, things, source: thing, direction: () => pick(ways), command: () => command() };

  function fill(piece) {
    if (piece.startsWith("[")) return (slots[piece.match(/\w+/)[0]] ?? value)();
    return piece.startsWith("(") && below(2) ? [] : pick(piece.replace(/[()]/g, "").split("/"));
  }
  const wordsOfCommand = () =>
    pick(pick(grammars))
      .match(/\[[^\]]*\]|\S+/g)
      .flatMap(fill);
  const command = () => wordsOfCommand().join(" ");
  const mangled = (...extra) => {
    const words = wordsOfCommand();
    return words.toSpliced(below(words.length + 1), below(2), ...extra).join(" ");
  };
  const kinds = [
    ...Array(10).fill(command),
    ...Array(4).fill(() => pick(ways)),
    () => `take ${things()}`,
    () => `${thing()}, ${command()}`,
    () => `${command()}${pick([". ", " then ", " and "])}${command()}`,
    () => mangled(),
    () => mangled(pick(JUNK)),
    () => pick(["g", `oops ${word()}`, pick(JUNK), pick(ANSWERS)]),
  ];

  return (lastReply) => {
    if (below(10) === 0) return "undo";
    nouns = session.vocabulary.nouns;
    return lastReply.question !== null && below(4) > 0 ? pick([thing, () => pick(ANSWERS)])() : pick(kinds)();
  };
}
