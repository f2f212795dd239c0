const NAME = /^\p{L}[\p{L}\p{M}\p{Nd}]*([-_][\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}]*)*$/u;
const [SHORTEST, LONGEST] = [2, 24];
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

/** A name must use only one of these, so that a look-alike letter from another cannot imitate a name. */
const ALPHABETS = [
  ...["Latn", "Grek", "Cyrl", "Armn", "Geor", "Hebr", "Arab", "Deva", "Beng", "Guru", "Gujr", "Taml", "Telu"],
  ...["Knda", "Mlym", "Sinh", "Thai", "Laoo", "Khmr", "Mymr", "Tibt", "Ethi", "Hani Hira Kana Hang"],
].map((scripts) => new RegExp(`^[-_0-9${scripts.replace(/(\w+) ?/g, "\\p{scx=$1}")}]+$`, "u"));

/** By Latin letter, the lower-case forms of what can pass for it in either case. */
const LOOK_ALIKES = {
  a: "аαɑᴀ",
  b: "вьβʙ",
  c: "сϲᴄ",
  d: "ԁđᴅ",
  e: "еεᴇ",
  g: "ɡɢ",
  h: "нһηħʜ",
  j: "јϳȷᴊ",
  k: "кκĸᴋ",
  l: "i1іιıɩɪӏłʟǀ",
  m: "мμᴍ",
  n: "νɴո",
  o: "0оοøᴏօ",
  p: "рρᴘ",
  q: "ԛ",
  r: "ʀ",
  s: "ѕꜱ",
  t: "тτᴛ",
  u: "ᴜս",
  v: "ѵᴠ",
  w: "ԝᴡ",
  x: "хχ",
  y: "уүυʏ",
  z: "ζᴢ",
};
const LATIN = new Map(
  Object.entries(LOOK_ALIKES).flatMap(([letter, twins]) => Array.from(twins, (twin) => [twin, letter])),
);

/** The name as it is shown. It throws a RangeError, fit for the player, if it cannot be one. */
export function readName(typed: string): string {
  const name = typed.normalize("NFKC").trim();
  const { length } = [...name];
  if (length < SHORTEST || length > LONGEST || !NAME.test(name) || INVISIBLE.test(name)) {
    throw new RangeError(
      `A name is one word of ${SHORTEST} to ${LONGEST} letters or digits, and starts with a letter.`,
    );
  }
  if (!ALPHABETS.some((alphabet) => alphabet.test(name))) throw new RangeError("A name keeps to one common alphabet.");
  return name;
}

/** The same for names that differ only in case, accents, punctuation or look-alike letters. Accounts are filed by it. */
export function keyOf(name: string): string {
  const bare = name
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/[-_]|[\u0300-\u036f]/g, "");
  return Array.from(bare, (letter) => LATIN.get(letter) ?? letter)
    .join("")
    .replaceAll("rn", "m");
}
