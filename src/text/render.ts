import { call, world } from "../rules/ambient.ts";
import { derived, testFor } from "../rules/derived.ts";
import type { Speech } from "../rules/speech.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { type Agreement, type Language, language, type PronounForm } from "./language.ts";
import { type ListContext, type ListForm, writeList } from "./lists.ts";
import { capitalise, mark } from "./marks.ts";
import { agreementOf, type Narration, nounOf } from "./names.ts";
import { remember } from "./remember.ts";
import { isPronoun, type Node, type SlotNode } from "./template.ts";
import { type Choice, chooseVariant } from "./variants.ts";

export type Slots = Readonly<Record<string, unknown>>;

const USUAL: Narration = { person: 2, plural: false, tense: "present", serialComma: false };
const IT: Agreement = { person: 3, plural: false, gender: "neuter" };
const THEY: Agreement = { ...IT, plural: true };

const guardTests = derived(() => remember((guard) => testFor(guard, "A template")));

/** What the text around a message has established. */
export const setting: {
  /** Collects every entity that is named. */
  mentioned: Set<Entity> | undefined;
  /** Just named to this observer, in a label, and so called "it". */
  topic: { readonly thing: Entity; readonly observer: Entity } | undefined;
} = { mentioned: undefined, topic: undefined };

/** What a rendering needs of the message that it is for. */
export interface Source {
  readonly slots: Slots;
  readonly actor: Entity | undefined;
  /** The variants chosen so far, so that every observer reads the same ones. */
  choices: Map<string, Choice> | undefined;
  speak(speech: Speech, observer: Entity | undefined): string;
  holding(contents: string, observer: Entity | undefined): string;
}

/** One template being rendered for one observer. */
export class Rendering implements ListContext {
  readonly language: Language = language();
  readonly serialComma: boolean;
  private readonly narration: Narration;
  private subject: unknown = undefined;
  private agreement = IT;
  private lastNamed: unknown = undefined;

  constructor(
    private readonly source: Source,
    readonly observer: Entity | undefined,
  ) {
    const chosen = call("narration", observer);
    this.narration = chosen ? { ...USUAL, ...chosen } : USUAL;
    this.serialComma = this.narration.serialComma;
  }

  write(nodes: readonly Node[] | undefined = []): string {
    let text = "";
    for (const node of nodes) text += typeof node === "string" ? node : this.writeNode(node);
    return text;
  }

  mention(thing: Entity): string | undefined {
    setting.mentioned?.add(thing);
    return thing === this.observer ? this.language.pronoun("them", this.agreementOf(thing, true)) : undefined;
  }

  speak(speech: Speech): string {
    return this.source.speak(speech, this.observer);
  }

  holding(contents: string): string {
    return this.source.holding(contents, this.observer);
  }

  private writeNode(node: Exclude<Node, string>): string {
    switch (node.kind) {
      case "slot": {
        const text = this.writeSlot(node);
        return node.isCapital ? capitalise(text) : text;
      }
      case "verb": {
        const agreement =
          node.subject === undefined ? this.agreement : this.agreementOf(this.require(node.subject), false);
        const text = this.language.conjugate(node.verb, agreement, this.narration.tense);
        return node.isCapital ? capitalise(text) : text;
      }
      case "style":
        return mark(`+${node.style}`) + this.write(node.branches[0]) + mark(`-${node.style}`);
      case "if": {
        const value =
          node.guard === undefined ? this.find(node.name) : guardTests()(node.guard)(this.require(node.name));
        const isTrue = Array.isArray(value) ? value.length > 0 : Boolean(value);
        return this.write(node.branches[isTrue === node.isNegated ? 1 : 0]);
      }
      case "variant": {
        this.source.choices ??= new Map();
        const choice =
          this.source.choices.get(node.key) ?? chooseVariant(node.variation, node.key, node.branches.length);
        this.source.choices.set(node.key, choice);
        const text = this.write(node.branches[choice.branch]);
        return text === "" ? "" : choice.mark + text;
      }
    }
  }

  private writeSlot(node: SlotNode): string {
    const { form, name } = node;
    const value = name === undefined ? this.lastNamed : this.require(name);
    if (typeof value === "number") return this.writeNumber(value, node);
    if (typeof value === "function") return this.speak(value as Speech);
    if (!isEntity(value) && !Array.isArray(value)) return String(value);
    const asPronoun = this.pronounFor(value, node);
    const isSubject = node.isSubject || form === "they" || (node.isCapital && !node.isPossessive && form !== "their");
    const isReflexive = asPronoun === "them" && !isSubject && value === this.subject && form !== "them";
    this.lastNamed = value;
    if (isSubject) {
      this.subject = value;
      this.agreement = this.agreementOf(value, asPronoun !== undefined);
    }
    if (isEntity(value)) setting.mentioned?.add(value);
    if (asPronoun !== undefined) {
      const wanted = isReflexive
        ? "themselves"
        : isSubject && asPronoun === "them" && form !== "them"
          ? "they"
          : asPronoun;
      return this.language.pronoun(wanted, this.agreementOf(value, true));
    }
    if (Array.isArray(value)) return writeList(value, form === "bare" ? "a" : (form as ListForm), this);
    if (form === "listed" || form === "lines") return writeList([value], form, this);
    const noun = nounOf(value);
    const phrase = form === "bare" ? noun.name : this.language.withArticle(noun, form === "a" ? "a" : "the");
    return node.isPossessive ? this.language.possessive(phrase, noun.plural ?? false) : phrase;
  }

  /** The pronoun that a slot asks for, or that good prose wants in place of a name. */
  private pronounFor(value: unknown, { form, isPossessive, isSubject, isCapital }: SlotNode): PronounForm | undefined {
    if (form !== "the" && form !== "a") return isPronoun(form) ? form : undefined;
    const { topic } = setting;
    const isTopic = topic !== undefined && topic.thing === value && topic.observer === this.observer;
    const isRepeated = value === this.subject && !isSubject && !isCapital;
    return value === this.observer || isTopic || isRepeated ? (isPossessive ? "their" : "them") : undefined;
  }

  private writeNumber(value: number, { form }: SlotNode): string {
    this.agreement = value === 1 ? IT : THEY;
    if (form === "time") return this.language.time(value);
    if (form === "hour") return this.language.timeInWords(value);
    return form === "words" ? this.language.numberInWords(value) : String(value);
  }

  private agreementOf(value: unknown, asPronoun: boolean): Agreement {
    if (Array.isArray(value)) return value.length > 1 ? THEY : this.agreementOf(value[0], asPronoun);
    if (!isEntity(value)) return typeof value === "number" && value !== 1 ? THEY : IT;
    const own = agreementOf(value);
    const isObserver = value === this.observer;
    const person = isObserver ? this.narration.person : 3;
    // "Sam waits", but "they wait".
    const isSingularThey = (asPronoun || isObserver) && person === 3 && own.gender === "nonbinary";
    return { person, gender: own.gender, plural: isSingularThey || (isObserver ? this.narration.plural : own.plural) };
  }

  /** A slot's value or, failing that, the entity with this id. */
  private find(name: string): unknown {
    const { slots, actor } = this.source;
    if (Object.hasOwn(slots, name)) return slots[name];
    return name === "actor" ? actor : name === "observer" ? this.observer : world.entity(name);
  }

  private require(name: string): unknown {
    const value = this.find(name);
    if (value === undefined) throw new Error(`A template names "${name}", which is neither a slot nor an entity's id.`);
    return value;
  }
}
