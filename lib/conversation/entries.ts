// A module's `dialogue`, laid out flat: an entry for each reply of each speaker.
import { idOf, type ModuleDefinition } from "rulewright";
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

export const isNode = (part: Reply | DialogueNode): part is DialogueNode => "prompt" in part;

export const isBySpeaker = (lines: Reply["lines"]): lines is Exclude<Reply["lines"], string | readonly string[]> =>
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

export function entriesOf({ dialogue = [] }: ModuleDefinition, module: string): Entry[] {
  const distinct = numbering();
  return dialogue.flatMap((declaration) =>
    declaration.who.map(idOf).flatMap((speaker) =>
      declaration.parts.flatMap((part) => {
        const node = isNode(part) ? part : undefined;
        return (isNode(part) ? [part.prompt, ...part.replies] : [part]).flatMap((reply): Entry[] => {
          const lines = listOf(isBySpeaker(reply.lines) ? reply.lines[speaker] : reply.lines);
          if (lines.length === 0) return [];
          const label = distinct(labelFor(speaker, node, reply));
          return [{ reply, speaker, declaration, node, lines, label, id: `${module}/${label}` }];
        });
      }),
    ),
  );
}
