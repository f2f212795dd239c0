// A module's `dialogue`, laid out flat: an entry for each reply of each speaker.
import { didYouMean, idOf, LoadError, type ModuleDefinition } from "rulewright";
import { type DialogueNode, listOf, type Reply, type Speaker } from "./replies.ts";
import { isSubject, isThing, nameFor } from "./subjects.ts";

export interface Entry {
  readonly reply: Reply;
  readonly speaker: string;
  readonly declaration: Speaker;
  readonly node: DialogueNode | undefined;
  readonly lines: readonly string[];
  /** Such as "bob, ask storm". No other in its module has it. */
  readonly label: string;
  /** The label with its module's name, which its rule is guarded by. */
  readonly id: string;
}

const isNode = (part: Reply | DialogueNode): part is DialogueNode => "prompt" in part;

const isBySpeaker = (lines: Reply["lines"]): lines is Exclude<Reply["lines"], string | readonly string[]> =>
  typeof lines === "object" && !Array.isArray(lines);

function labelFor(speaker: string, node: DialogueNode | undefined, { id, occasion, about: [first] }: Reply): string {
  const about = isSubject(first) || isThing(first) ? first.id : typeof first === "string" ? nameFor(first) : "";
  const own = id ?? (occasion === "prompt" ? "" : `${occasion} ${about}`.trim());
  return [speaker, node && `node ${node.id}`, own].filter(Boolean).join(", ");
}

/** Gives each name as it is the first time, and numbered after that. */
export function numbering(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name} (${count})`;
  };
}

/** A reply that has no line for this speaker is only for the others. */
function linesFor(speaker: string, { lines, occasion }: Reply, { who }: Speaker): readonly string[] {
  const about = `A reply.${occasion} of "${speaker}"`;
  if (typeof lines === "function")
    throw new LoadError(`${about} has a function for its line. Write a template, and give the code as its effect.`);
  if (lines !== "" && Object.keys(lines ?? {}).length === 0) throw new LoadError(`${about} has nothing to say.`);
  if (!isBySpeaker(lines)) return listOf(lines);
  const speakers = who.map(idOf);
  const stranger = Object.keys(lines).find((id) => !speakers.includes(id));
  if (stranger === undefined) return listOf(lines[speaker]);
  throw new LoadError(
    `${about} has a line for "${stranger}", who is not one of its speakers.${didYouMean(stranger, speakers)}`,
  );
}

export function entriesOf({ dialogue = [] }: ModuleDefinition, module: string): Entry[] {
  const distinct = numbering();
  return dialogue.flatMap((declaration) =>
    declaration.who.map(idOf).flatMap((speaker) =>
      declaration.parts.flatMap((part) => {
        const node = isNode(part) ? part : undefined;
        return (isNode(part) ? [part.prompt, ...part.replies] : [part]).flatMap((reply): Entry[] => {
          const lines = linesFor(speaker, reply, declaration);
          if (lines.length === 0) return [];
          const label = distinct(labelFor(speaker, node, reply));
          return [{ reply, speaker, declaration, node, lines, label, id: `${module}/${label}` }];
        });
      }),
    ),
  );
}
