// What libraries find amiss in the declarations that only they understand.
import type { AnyNode } from "acorn";
import { stack } from "../../rules/ambient.ts";
import type { SourceReader } from "../../story/doctor-hooks.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import { misreadWord } from "./out-of-scope.ts";
import { isCall, stringIn } from "./syntax.ts";

function readerOf(context: DoctorContext): SourceReader {
  const { source } = context;
  /** Nothing, if only running the code would tell. */
  const idIn = (node: AnyNode | undefined): string | undefined => {
    const value = source.firstValueOf(node);
    if (isCall(node) && node.arguments.length === 0) return idIn(node.callee);
    return isCall(value) ? stringIn(value.arguments[0]) : stringIn(node);
  };
  const passed = Array.from(source.calls(), ([name, call]) => [name, idIn(call.arguments.at(-1))] as const);
  return {
    mayPass: (wanted, id) => passed.some(([name, last]) => name === wanted && (last ?? id) === id),
    timesWritten: (text) => source.code.split(JSON.stringify(text)).length - 1,
    misreadWord: (line) => misreadWord(context, line),
  };
}

const naming = (subject: string) => (line: string) =>
  [`"${subject}"`, `'${subject}'`, ` ${subject}:`, `{${subject}:`].some((form) => line.includes(form));

export function libraryFindings(context: DoctorContext): Finding[] {
  const { source } = context;
  return stack("audit", readerOf(context))
    .flat()
    .flatMap(({ declaration, ...finding }) => {
      const site = declaration ? source.siteOf(declaration) : source.search(naming(finding.subject));
      return site ? [{ ...finding, ...site }] : [];
    });
}
