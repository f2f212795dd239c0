// Makes a loop that never ends throw. Stopping it from outside, as node:vm can, would skip the `finally` blocks that
// undo the turn; an error is an ordinary fault in a rule, with a line.
import { type AnyNode, parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import { type Edit, edited } from "./edits.ts";

/** Gives the function that one run of a loop calls on each pass. It is compiled into the game as text. */
function watchLoop(): () => void {
  let passes = 0;
  let start: number | undefined;
  return function onPass() {
    if (++passes % 64 !== 0) return;
    start ??= performance.now();
    // A quick loop that says or writes something would fill the memory in five seconds.
    if (performance.now() - start < (passes > 1e6 ? 500 : 5000)) return;
    const error = new Error("A loop seems to be endless, and was stopped.");
    Error.captureStackTrace(error, onPass);
    throw error;
  };
}

/** Time passes at each `await` or `yield`, through no fault of the loop's. */
const mayPause = (node: AnyNode): boolean =>
  ("async" in node && node.async) || ("generator" in node && node.generator) || ("await" in node && node.await);

/** Every line keeps its number, so the source map still holds. */
export function withLoopsWatched(code: string): string {
  const edits: Edit[] = [];
  fullAncestor(parse(code, { ecmaVersion: "latest", sourceType: "module" }), (node, _, ancestors) => {
    const isLoop = node.type === "WhileStatement" || node.type === "DoWhileStatement" || node.type === "ForStatement";
    if (!(isLoop || node.type === "ForOfStatement") || ancestors.some(mayPause)) return;
    // A label must stay beside its loop.
    const whole =
      ancestors[ancestors.slice(0, -1).findLastIndex(({ type }) => type !== "LabeledStatement") + 1] ?? node;
    // Inner loops come first, and where two meet, the outer one's text must open before theirs.
    edits.unshift(
      { at: whole.start, text: "{const __pass = __watchLoop();" },
      { at: node.body.start, text: "{__pass();" },
    );
    edits.push(...[node.body.end, whole.end].map((at) => ({ at, text: "}", isClosing: true })));
  });
  return `${edited(code, edits)}\nfunction __watchLoop() { return (${watchLoop})(); }\n`;
}
