import { type Concern, didYouMean } from "rulewright/lib/standard";

/** Names that may be slips for stock ones. "walking" may be meant beside "talking", so this is no load error. */
export function nearStockNames(noun: string, names: Iterable<string>, stock: readonly string[]): Concern[] {
  return [...names].flatMap((name) => {
    const near = stock.includes(name) ? "" : didYouMean(name, stock);
    if (near === "") return [];
    return {
      kind: "unknown-name",
      subject: name,
      message: `The ${noun} "${name}" is a new one, and takes the place of no stock one.${near}`,
      remedy: `Correct it or, if it is meant to be new, add intended: { "unknown-name": ["${name}"] }.`,
    };
  });
}
