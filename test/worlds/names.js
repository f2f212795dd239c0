// The corridor's things, apart from it so that the benchmark can give its peer the same ones.
const NOUNS = "ball book coin cup hat key lamp map pen ring bell comb dish fork jar mask nail pipe rope shoe".split(
  " ",
);
const ADJECTIVES = "red blue green black white grey pink brown gold tan".split(" ");

/** The names in one room. Each noun comes twice among the first ten, and more often beyond. */
export function namesFor(things) {
  const nouns = Math.min(NOUNS.length, Math.ceil(things / 2));
  return Array.from({ length: things }, (_, at) => {
    const round = Math.floor(at / nouns);
    const suffix = Math.floor(round / ADJECTIVES.length) || "";
    return `${ADJECTIVES[round % ADJECTIVES.length]}${suffix} ${NOUNS[at % nouns]}`;
  });
}
