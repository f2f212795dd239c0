import numberToWords from "number-to-words";
import { lazy } from "../../world/lazy.ts";
import { memoize } from "../memoize.ts";

const { toWords, toWordsOrdinal } = numberToWords;
const DAY = 24 * 60;

const upTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, number) => number);
const small = lazy(() => new Map([...upTo(20), 30, 40, 50, 60, 70, 80, 90].map((number) => [toWords(number), number])));
const ordinals = lazy(() => new Map(upTo(20).map((number) => [toWordsOrdinal(number), number])).set("former", 1));

const ROUND = new Map(Object.entries({ couple: 2, dozen: 12, hundred: 100, thousand: 1000 }));

const spell = memoize((digits) => toWords(digits).replaceAll(",", ""));

export function numberInWords(number: number): string {
  return Number.isSafeInteger(number) ? spell(String(number)) : String(number);
}

export function readNumber(words: readonly string[]): number | undefined {
  const [first = ""] = words;
  if (words.length === 1 && first < "a" && /^-?\d{1,15}(\.\d+)?$/.test(first)) return Number(first);
  if (!small().has(first)) return words.length === (first === "a" ? 2 : 1) ? ROUND.get(words.at(-1) ?? "") : undefined;
  let thousands = 0;
  let units = 0;
  for (const word of words) {
    if (word === "thousand") [thousands, units] = [units * 1000, 0];
    else if (word === "hundred") units *= 100;
    else units += small().get(word) ?? 0;
  }
  // Spelling the sum back out refuses "five four" and "two coins" alike.
  const typed = words.filter((word, at) => word !== "and" || !/hundred|thousand/.test(words[at - 1] ?? "")).join(" ");
  return numberInWords(thousands + units).replaceAll("-", " ") === typed ? thousands + units : undefined;
}

export function readOrdinal(word: string): number | undefined {
  return /^\d+(st|nd|rd|th)$/.test(word) ? Number.parseInt(word, 10) : ordinals().get(word);
}

const AMOUNT = /(.+?)( and a half)? (?:(hours?)|minutes?|mins?|turns?)( and a half)?(?: and)?(?: |$)/gy;

/** "ten minutes", "an hour and a half", "2 hours 5 minutes". */
export function readDuration(words: readonly string[]): number | undefined {
  const typed = words
    .join(" ")
    .replace("half an hour", "30 minutes")
    .replace(/^(a )?quarter of an hour$/, "15 minutes");
  let [minutes, read] = [0, 0];
  for (const [part, amount = "", half, hours, lateHalf] of typed.matchAll(AMOUNT)) {
    const count = /^an?$/.test(amount) ? 1 : readNumber(amount.split(" "));
    if (count === undefined || count < 0) return undefined;
    minutes += (count + (half || lateHalf ? 0.5 : 0)) * (hours ? 60 : 1);
    read += part.length;
  }
  return read === typed.length && minutes > 0 ? Math.ceil(minutes) : undefined;
}

/** "9:30 pm", "nine thirty-five", "noon", "a quarter to ten". */
export function readTime(words: readonly string[]): number | undefined {
  const relative = /^(?:a )?(.+?)(?: minutes?)? (past|to) (.+)$/.exec(words.join(" "));
  if (relative === null) return readClock(words);
  const [, amount = "", side, hour = ""] = relative;
  const gap = amount === "half" ? 30 : amount === "quarter" ? 15 : readNumber(amount.split(" "));
  const base = readClock(hour.split(" "));
  if (gap === undefined || base === undefined || !Number.isInteger(gap) || gap < 1 || gap > 59) return undefined;
  return ofDay(side === "past" ? base + gap : base - gap);
}

function readClock(words: readonly string[]): number | undefined {
  const typed = words
    .flatMap((word) => (word === "." ? [] : word === "oh" ? 0 : (small().get(word) ?? word)))
    .join(" ")
    .replace(/(?<= [2-5])0 (?=[1-9]\b)|(?<= 0) (?=[1-9]\b)/, "");
  if (typed === "noon" || typed === "midday") return DAY / 2;
  if (typed === "midnight") return 0;
  const [, hours, minutes = "0", half] = /^(\d{1,2})(?:[:. ](\d\d))?(?: oclock)? ?(?:([ap]) ?m)?$/.exec(typed) ?? [];
  const hour = Number(hours);
  if (!(Number(minutes) < 60 && (half ? hour >= 1 && hour <= 12 : hour < 24))) return undefined;
  return (half ? (hour % 12) + (half === "p" ? 12 : 0) : hour) * 60 + Number(minutes);
}

const ofDay = (minutes: number): number => ((Math.floor(minutes) % DAY) + DAY) % DAY || 0;
const hourOf12 = (minutes: number): number => Math.floor(minutes / 60) % 12 || 12;

export function time(elapsed: number): string {
  const minutes = ofDay(elapsed);
  return `${hourOf12(minutes)}:${String(minutes % 60).padStart(2, "0")} ${minutes < DAY / 2 ? "am" : "pm"}`;
}

export function timeInWords(elapsed: number): string {
  const minutes = ofDay(elapsed);
  const past = minutes % 60;
  if (past === 0) return `${toWords(hourOf12(minutes))} o'clock`;
  const gap = Math.min(past, 60 - past);
  const counted = gap % 5 === 0 ? toWords(gap) : `${toWords(gap)} minute${gap === 1 ? "" : "s"}`;
  const amount = gap === 30 ? "half" : gap === 15 ? "a quarter" : counted;
  return past <= 30
    ? `${amount} past ${toWords(hourOf12(minutes))}`
    : `${amount} to ${toWords(hourOf12(minutes + 60))}`;
}
