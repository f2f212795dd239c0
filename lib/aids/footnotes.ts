// Each footnote is an entity whose name is its mark, so that any template can write `{footnote.clock}`.
import {
  type ActionResult,
  component,
  currentReader,
  defineOptions,
  derived,
  type Entity,
  exists,
  given,
  LoadError,
  Observer,
  perEngine,
  proofreadTemplate,
  refuse,
  responses,
  ruleset,
  System,
  tell,
  text,
  textFor,
  tx,
  type Verdict,
  verb,
} from "rulewright/lib/standard";
import * as z from "zod";
import { notesOf } from "./own-state.ts";

declare module "rulewright" {
  interface RulesetOptions {
    /** By name, a template. */
    readonly footnotes?: Readonly<Record<string, string>>;
  }
}

defineOptions(() => ({ footnotes: z.object().catchall(z.string()) }), "footnotes");

const Footnote = component("isFootnote", z.string());
/** The names of those whose marks have been shown, in order, and of those that have been read. */
const Marked = component("footnotesMarked", z.array(z.string()));
const Read = component("footnotesRead", z.array(z.string()));
const Hidden = component("footnotesOff");

const says = responses("footnote", {
  mark: "[[{number}]]",
  text: "[[{number}]] {body}",
  first: "{note}[[To read a footnote, type FOOTNOTE and its number.]]{/note}",
  unknown: "You have come across no footnote with that number.",
  none: "You have come across no footnotes yet.",
  allRead: "You have read every footnote that you have come across. FOOTNOTES shows them again.",
  on: "Footnotes will be marked.",
  off: "Footnotes will not be marked.",
});

const all = derived((modules) => {
  const notes = new Map<string, string>();
  for (const [name, template] of modules.flatMap(({ definition }) => Object.entries(definition.footnotes ?? {}))) {
    if (notes.has(name)) throw new LoadError(`Two modules have a footnote called "${name}".`);
    notes.set(name, template);
  }
  return notes;
});

/** By mark, the footnote that it was last written for. A refusal's text is shown, but its numbering is undone. */
const lastWritten = perEngine(() => new Map<string, string>());

const markedFor = (player: Entity): readonly string[] => notesOf(player).maybe(Marked) ?? [];
const markFor = (player: Entity, number: number): string => textFor(player, says.mark({ number }));

function numberOf(player: Entity, name: string): number {
  if (!markedFor(player).includes(name)) tx.set(notesOf(player), Marked([...markedFor(player), name]));
  return markedFor(player).indexOf(name) + 1;
}

function show(player: Entity, name: string): void {
  const read = notesOf(player).maybe(Read) ?? [];
  if (!read.includes(name)) tx.set(notesOf(player), Read([...read, name]));
  tell(player, says.text({ number: numberOf(player, name), body: text(all().get(name) ?? "") }));
}

const OUT = { outOfWorld: true } as const;

@ruleset({
  name: "footnotes",
  requires: [System],
  components: [Footnote, Marked, Read, Hidden],
  idsIn: { isFootnote: "none", footnotesMarked: "none", footnotesRead: "none" },
  responses: [says],
  solving: {
    notes: ["footnotesMarked", "footnotesRead", "footnotesOff"],
    shortcuts: ["footnote", "footnotes", "footnotesOn", "footnotesOff"],
  },
})
export class Footnotes {
  footnote = verb(["footnote", "footnote/note [number]"], OUT);
  footnotes = verb("footnotes", OUT);
  footnotesOn = verb("footnotes on", OUT);
  footnotesOff = verb("footnotes off", OUT);

  @given({}) "build: the footnotes"(): void {
    for (const name of all().keys()) tx.spawn(`footnote.${name}`, Footnote(name));
  }

  @given({}) "proofread: the footnotes"(): void {
    for (const [name, one] of all()) proofreadTemplate(one, { about: `The footnote "${name}"`, slots: [] });
  }

  @given({ thing: Footnote }) "name: a footnote's mark, numbered as it is first shown"(note: Entity): string {
    const [reader, name] = [currentReader(), note.get(Footnote)];
    if (!reader?.has(Observer) || notesOf(reader).has(Hidden)) return "";
    const mark = markFor(reader, numberOf(reader, name));
    lastWritten().set(mark, name);
    return mark;
  }

  @given({ actor: Observer, result: ({ ok }: ActionResult) => !ok })
  "attempted: keep the numbers that a refusal showed"(
    player: Entity,
    _: string,
    __: unknown,
    result: ActionResult,
  ): void {
    const shown = result.ok ? "" : (result.reason(player) ?? "");
    for (let number = markedFor(player).length + 1; shown.includes(markFor(player, number)); number++) {
      const name = lastWritten().get(markFor(player, number));
      if (name === undefined || numberOf(player, name) !== number) return;
    }
  }

  @given({ when: exists(Marked) }) "review: explain the first mark"(player: Entity): void {
    if (markedFor(player).length === 0 || notesOf(player).has(Read)) return;
    tx.set(notesOf(player), Read([]));
    tell(player, "");
    tell(player, says.first());
  }

  @given({}) "footnote: by number, or the first unread"(player: Entity, number?: number): Verdict | undefined {
    const [marked, read] = [markedFor(player), notesOf(player).maybe(Read) ?? []];
    const name = number === undefined ? marked.find((one) => !read.includes(one)) : marked[number - 1];
    if (name === undefined)
      return refuse(says[marked.length === 0 ? "none" : number === undefined ? "allRead" : "unknown"]());
    show(player, name);
    return undefined;
  }

  @given({}) "footnotes: all that have been marked"(player: Entity): void {
    if (markedFor(player).length === 0) tell(player, says.none());
    for (const name of markedFor(player)) show(player, name);
  }

  @given({}) "footnotesOn: mark them"(player: Entity): void {
    tx.remove(notesOf(player), Hidden);
    tell(player, says.on());
  }

  @given({}) "footnotesOff: leave the marks out"(player: Entity): void {
    tx.set(notesOf(player), Hidden());
    tell(player, says.off());
  }
}
