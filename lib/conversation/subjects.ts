// What can be talked about: a subject that is declared, a thing, or just some words.
import { declared, type Handle, isHandle, LoadError, type Reference } from "rulewright";
import { type Declaration, you } from "rulewright/lib/standard";
import { checkOptions } from "./option-shapes.ts";

export interface SubjectOptions {
  /** Further words and phrases for it. "old/great war" allows either first word. */
  readonly aka?: readonly string[];
  /** Nobody can bring it up until they have learnt of it. */
  readonly secret?: boolean;
  /** Those who know of it from the start. This makes it a secret from all others. */
  readonly knownBy?: readonly Reference[];
}

/** Something to talk about or to know, that is not a thing. */
export interface Subject extends Required<SubjectOptions> {
  readonly sort: "subject";
  readonly id: string;
  /** As it reads after "ask about". */
  readonly name: string;
}

/** What somebody may know of. */
export type Knowable = Subject | Handle;

export function subject(id: string, name: string, options: SubjectOptions = {}): Subject {
  if (typeof name !== "string")
    throw new LoadError(`The subject "${id}" needs an id and then a name: subject("wreck", "the wreck").`);
  checkOptions(`The subject "${id}"`, options, ["aka", "secret", "knownBy"]);
  const { aka = [], knownBy = [], secret = options.knownBy !== undefined } = options;
  return declared({ sort: "subject", id, name, aka, secret, knownBy });
}

export const isSubject = (value: unknown): value is Subject => (value as Subject | undefined)?.sort === "subject";
export const isThing = (value: unknown): value is Handle => isHandle(value);

const phrasesIn = (words: string): string[] => words.split(/\s*,\s*/);

/** What it is called in a command. Of plain words, that is the first of each choice in the first phrase. */
export function nameFor(about: Knowable | string): string {
  if (about === you) return "me";
  return typeof about === "string" ? (phrasesIn(about)[0] as string).replace(/\/\S+/g, "") : about.name;
}

/** Its name first. */
export function phrasesFor(about: Knowable | string): readonly string[] {
  if (typeof about === "string") return phrasesIn(about);
  if (about === you) return ["me", "myself"];
  return [nameFor(about), ...(isSubject(about) ? about.aka : ((about as Partial<Declaration>).options?.aka ?? []))];
}
