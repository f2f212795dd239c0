import { memoize } from "../text/memoize.ts";

/** A word or a separator, as typed and as compared. */
export interface Token {
  /** Lower case, without accents or apostrophes. */
  readonly word: string;
  readonly typed: string;
  /** What was typed between the last token and this one, and after this one if it is the last. */
  readonly before: string;
  readonly after: string;
  readonly isQuoted: boolean;
  /** Quoted, or between hyphens as in "jack-in-the-box", and so never a grammar line's own word. */
  readonly isShielded: boolean;
  /** In a line that a click sent, the id of the thing that was clicked. */
  readonly clicked?: string | undefined;
}

const LETTERS = String.raw`\p{L}\p{M}\p{N}\p{Cf}\p{Extended_Pictographic}`;
const APOSTROPHE = "['’‘ʼ`´]";
/** Unicode's classes take milliseconds to compile, which start-up is spared while all that it reads is ASCII. */
const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);
const tokensMadeOf = memoize((letters) => {
  const number = String.raw`(?:(?<=^|\s)-)?\d+(?:[.:]\d+)*(?![${letters}])`;
  const word = `[${letters}]+(?:${APOSTROPHE}[${letters}]+|[.:](?<=\\d.)\\d[${letters}]*)*(?:(?<=[sS])${APOSTROPHE})?`;
  return new RegExp(`${number}|${word}|[.,;!?&"“”]|:(?=\\s)`, "gu");
});
const APOSTROPHES = new RegExp(APOSTROPHE, "g");
const HYPHEN = /^\p{Pd}$/u;

/** Letters that Unicode does not decompose, as they are typed on a keyboard without them. */
const LIGATURES: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
};

function fold(typed: string): string {
  const word = typed.replace(APOSTROPHES, "").normalize("NFKD").toLowerCase();
  return isAscii(word) ? word : word.replace(/[\p{M}\p{Cf}ßæœøłđðþı]/gu, (letter) => LIGATURES[letter] ?? "");
}

/** One token for a word however often it is typed, so that it is hashed once and compared by address. */
export const plainToken: (typed: string) => Token = memoize((typed) => ({
  word: typed.toLowerCase(),
  typed,
  before: " ",
  after: "",
  isQuoted: false,
  isShielded: false,
}));

/** Names and input both come through here, which is why they always agree. Hyphens part words, as spaces do. */
export function tokenize(line: string): Token[] {
  const tokens: Token[] = [];
  if (/^[a-zA-Z]+(?: [a-zA-Z]+)*$/.test(line)) {
    for (let start = 0; start < line.length; start += (tokens.at(-1) as Token).word.length + 1) {
      const space = line.indexOf(" ", start);
      tokens.push(plainToken(line.slice(start, space < 0 ? line.length : space)));
    }
    return tokens;
  }
  let end = 0;
  let isQuoted = false;
  for (const { 0: typed, index } of line.matchAll(tokensMadeOf(isAscii(line) ? "a-zA-Z0-9" : LETTERS))) {
    const word = typed === ":" ? "," : fold(typed);
    if ('"“”'.includes(typed)) isQuoted = !isQuoted;
    else if (word !== "" && !(isQuoted && isPunctuation(word))) {
      const before = line.slice(end, index);
      end = index + typed.length;
      const isShielded = isQuoted || (HYPHEN.test(before) && HYPHEN.test(line.charAt(end)));
      tokens.push({ word, typed, before, after: "", isQuoted, isShielded });
    }
  }
  const last = tokens.at(-1);
  return last ? tokens.with(-1, { ...last, after: line.slice(end) }) : tokens;
}

export const isPunctuation = (word: string): boolean => word.length === 1 && ".,;!?".includes(word);

export const hasApostrophe = ({ typed }: Token): boolean => typed.search(APOSTROPHES) >= 0;

export const wordsOf = (tokens: readonly Token[]): string[] => tokens.map(({ word }) => word);

/** A text's words as the parser compares them: lower case, with no accents or punctuation. */
export function wordsIn(text: string): string[] {
  return wordsOf(tokenize(text)).filter((word) => !isPunctuation(word));
}

/** The tokens as they were typed, less any quotation marks around them all. */
export function typedText(tokens: readonly Token[], following?: Token): string {
  const [only] = tokens;
  if (tokens.length === 1 && only?.before === " " && only.after === "" && !only.isQuoted) return only.typed;
  const text = tokens.map(({ before, typed, after }) => before + typed + after).join("");
  const closing = tokens.at(-1)?.isQuoted ? (/^[^"“”]*["“”]/.exec(following?.before ?? "")?.[0] ?? "") : "";
  return (text + closing).trim().replace(/^["“”]([^"“”]*)["“”]?$/, "$1");
}

/** All that was typed after a command's first word, and after any comma or colon that is joined to that. */
export function textAfterVerb([verb, ...rest]: readonly Token[]): string {
  const isJoined = rest.length > 1 && rest[0]?.word === "," && rest[0].before === "";
  return rest.length > 0 ? typedText(rest.slice(Number(isJoined))) : (verb?.after.trim() ?? "");
}
