// Inform's substitutions are in square brackets, which here hold a verb. None of these can be one.

const NOUNS: Readonly<Record<string, string>> = {
  noun: "thing",
  "item described": "thing",
  "second noun": "other",
  player: "actor",
  actor: "actor",
};

const NAMED = new RegExp(`^(the |an? |)(${Object.keys(NOUNS).join("|")})(['’]s|)$`);

const OTHERS: readonly (readonly [written: RegExp, instead: string])[] = [
  [/^(we|us)$/, "{the actor}"],
  [/^our$/, "{their actor}"],
  [/^ours$/, "{theirs actor}"],
  [/^ourselves$/, "{themselves actor}"],
  [/^(they|them|their|theirs|themselves)$/, "{$1}"],
  [/^those$/, "{that}"],
  [/^regarding .+/, "a verb with its subject, such as [are:thing]"],
  [/^((if|unless|otherwise if|else if) .+|otherwise|else|end if|end unless)$/, "{if NAME}...{else}...{/if}"],
  [/^(one of|or|cycling)$/, "{cycle}...{or}...{/cycle}"],
  [/^stopping$/, "{stopping}...{or}...{/stopping}"],
  [/^((then )?(purely )?at random)$/, "{random}...{or}...{/random}"],
  [/^in random order$/, "{shuffled}...{or}...{/shuffled}"],
  [/^(first time|only)$/, "{first}...{/first}"],
  [/^(bold|italic|roman) type$/, "{b}...{/b} or {i}...{/i}"],
  [/^(line|paragraph) break$/, "\\n"],
  [/^(is-are )?(an? |the )?list of .+/, "{a things}, with the list as a slot"],
  [/^.+ in words$/, "{words NAME}"],
  [/^the .+/, "{the NAME}, with a slot's name or a thing's id"],
];

/** What to write in place of `[written]`, if that is one of Inform's substitutions. */
export function inPlaceOfInform(written: string): string | undefined {
  const words = written.toLowerCase();
  const [, article = "", noun = "", possessive] = NAMED.exec(words) ?? [];
  const other = OTHERS.find(([pattern]) => pattern.test(words));
  const instead = noun
    ? `{${article.replace("an", "a")}${NOUNS[noun]}${possessive}}`
    : other && words.replace(...other);
  const isCapital = /^\p{Lu}/u.test(written);
  return isCapital ? instead?.replace(/^\{[at]/, (start) => start.toUpperCase()) : instead;
}
