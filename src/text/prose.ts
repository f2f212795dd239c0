import * as z from "zod";
import { actingAs, call, kernel, say } from "../rules/ambient.ts";
import { currentActor, derived } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import type { LoadedModule, RulesetOptions } from "../rules/module.ts";
import { anyList, byName, defineOptions } from "../rules/module-options.ts";
import { declared } from "../rules/origins.ts";
import { chooseAmong } from "../rules/rivals.ts";
import { type Message, Observer, type Speech, type Worded, type Wording } from "../rules/speech.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { getOrCreate } from "../world/get-or-create.ts";
import { didYouMean } from "../world/suggest.ts";
import { type ListOptions, type ListPart, STYLES } from "./lists.ts";
import { Rendering, type Source, setting } from "./render.ts";
import type { CheckedTemplate } from "./slot-types.ts";
import type { Slots } from "./slot-values.ts";
import { type MediaNode, parseTemplate } from "./template.ts";

const NO_SLOTS: Slots = {};

class Prose implements Source {
  constructor(
    readonly template: string,
    readonly slots: Slots,
    readonly id: string | undefined,
  ) {}

  get actor(): Entity | undefined {
    return isEntity(this.slots.actor) ? this.slots.actor : currentActor();
  }

  /** The text, for an observer who is in a position to notice the actor. */
  heardBy(observer: Entity | undefined): string | undefined {
    const { actor } = this;
    if (observer && actor && observer !== actor && call("notices", observer, actor) === false) return undefined;
    const isOnlooker = observer !== actor && observer?.has(Observer) && actor?.has(Observer);
    const template = isOnlooker && this.id !== undefined ? call("onlookerResponse", this.id, this.slots) : undefined;
    return this.writtenFor(observer, template) || undefined;
  }

  get mayDraw(): boolean {
    return (
      /\{(random|shuffled)\}/.test(this.source) || Object.values(this.slots).some((slot) => typeof slot === "function")
    );
  }

  private get source(): string {
    const { id, slots, template } = this;
    return id === undefined ? template : (call("response", id, slots) ?? rewordings().get(id) ?? template);
  }

  writtenFor(observer: Entity | undefined, template = this.source): string {
    const nodes = parseTemplate(template);
    const written = new Rendering(this, observer ?? this.actor).render(nodes);
    if (this.id !== undefined && template === this.template) setting.responses?.set(written, this.id);
    return written;
  }

  speak(speech: Speech, observer: Entity | undefined): string {
    return textFor(observer, speech);
  }

  listPart(part: ListPart, slots: Slots): Speech {
    return listSays[part](slots);
  }

  caption(tag: MediaNode["tag"], words: string): Speech {
    return mediaSays[tag]({ words });
  }
}

type ProseMessage = Message & { prose?: Prose };

function messageOf(prose: Prose): Message {
  const message: ProseMessage = (observer) => prose.heardBy(observer);
  message.prose = prose;
  return message;
}

/** A message from a template. Whoever notices its `actor`, by default the one acting, reads their own version. */
export function text<const Template extends string, Given extends Slots = Slots>(
  template: CheckedTemplate<Template, Given>,
  slots?: Given,
): Message;
export function text(template: string, slots: Slots = NO_SLOTS): Message {
  return messageOf(new Prose(template, slots, undefined));
}

/** Things written out as a list. By default it is a sentence that shows their contents and notes. */
export function list(things: readonly unknown[], options: ListOptions = {}): Message {
  const stray = Object.keys(options).find((key) => !Object.hasOwn(STYLES.listed, key));
  if (stray) throw new TypeError(`A list has no option "${stray}".${didYouMean(stray, Object.keys(STYLES.listed))}`);
  const prose = new Prose("", NO_SLOTS, undefined);
  return (observer) => new Rendering(prose, observer ?? prose.actor).list(things, { ...STYLES.listed, ...options });
}

/** Speech as `observer` would read it, whether or not they are there to. */
export function textFor(observer: Entity | undefined, speech: Speech): string {
  if (typeof speech === "string") return speech;
  return (speech as ProseMessage).prose?.writtenFor(observer) ?? speech(observer) ?? "";
}

/** The template and slots that a message was made from, if it was, with the id of a response. */
export function responseIn(message: Message): Pick<Prose, "id" | "template" | "slots"> | undefined {
  return (message as ProseMessage).prose;
}

/** Whether nothing but text depends on writing it. One that picks by chance moves the random numbers on. */
export function isOnlyText(speech: Speech): boolean {
  if (typeof speech === "string") return true;
  const { prose } = speech as ProseMessage;
  return prose !== undefined && !prose.mayDraw;
}

/** For a `name` rule: whom the text that is being written is for or, outside any text, whoever is acting. */
export function currentReader(): Entity | undefined {
  return setting.reader ?? currentActor();
}

/** Says something to one listener alone. */
export function tell<const Words extends Speech>(listener: Entity, speech: Worded<Words>): void {
  if (kernel("tell").isSilenced?.(speech)) return;
  const words = textFor(listener, speech);
  if (words !== "" || speech === "") actingAs(listener, () => say(words));
}

/** Runs `work`, adding to `mentioned` each entity that its text names. */
export function collectingMentions<Result>(mentioned: Set<Entity>, work: () => Result): Result {
  const outer = setting.mentioned;
  setting.mentioned = mentioned;
  try {
    return work();
  } finally {
    setting.mentioned = outer;
  }
}

const TEMPLATES = Symbol("templates");

export type Responses<Key extends string = never> = Record<Key, Wording> & {
  readonly [TEMPLATES]: ReadonlyMap<string, string>;
};

function wordingFor(id: string, template: string): Wording {
  const wording = (slots = NO_SLOTS): Message => messageOf(new Prose(template, slots, id));
  wording.template = template;
  return wording;
}

export const templatesIn = (group: Responses): ReadonlyMap<string, string> => group[TEMPLATES];

/** A library's stock wording. Each has the id `prefix.key`, by which a game can replace it. */
export function responses<Key extends string>(prefix: string, templates: Record<Key, string>): Responses<Key> {
  const byId = new Map<string, string>();
  const makers: Record<string, unknown> = Object.create(null);
  for (const key of Object.keys(templates)) {
    const id = `${prefix}.${key}`;
    const template = templates[key as Key];
    byId.set(id, template);
    makers[key] = wordingFor(id, template);
  }
  return declared({ ...makers, [TEMPLATES]: byId }) as unknown as Responses<Key>;
}

export const listSays = responses("list", {
  holding: "holding {contents}",
  inner: " that {if notes}[are:count] {notes}{if contents} and {/if}{/if}{if contents}[hold:count] {contents}{/if}",
});

export const mediaSays = responses("media", {
  picture: "[[Picture: {words}]]",
  sound: "[[Sound: {words}]]",
  music: "[[Music: {words}]]",
});

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** The stock wording that this module uses. */
    readonly responses?: readonly Responses[];
    /** New templates for responses, by id. One that is `null` is yet to be filled in, and changes nothing. */
    readonly reword?: Readonly<Record<string, string | null>>;
  }
}

defineOptions(() => ({ responses: anyList(), reword: byName(z.string().nullable()) }));

/** The entries of a module's `reword` that are filled in. */
export const rewordingsIn = ({ reword = {} }: RulesetOptions): [id: string, template: string][] =>
  Object.entries(reword).filter((entry): entry is [string, string] => entry[1] !== null);

/** Every response of the loaded modules, by id, as first written. */
export const stockResponses: () => ReadonlyMap<string, string> = derived((modules) => {
  const all = new Map<string, string>();
  for (const { definition } of modules)
    for (const group of definition.responses ?? [])
      group[TEMPLATES].forEach((template, id) => void all.set(id, template));
  return all;
});

export function responseWithId(id: string): Wording | undefined {
  const template = stockResponses().get(id);
  return template === undefined ? undefined : wordingFor(id, template);
}

export const rewordings: () => ReadonlyMap<string, string> = derived((modules) => {
  const claims = new Map<string, LoadedModule[]>();
  for (const module of modules) {
    const { name, definition } = module;
    for (const [id, template] of rewordingsIn(definition)) {
      if (!stockResponses().has(id)) {
        throw new LoadError(
          `Module "${name}" rewords an unknown response, "${id}".${didYouMean(id, stockResponses().keys())}`,
        );
      }
      parseTemplate(template);
      getOrCreate(claims, id, () => []).push(module);
    }
  }
  const wordingOf = (id: string, by: LoadedModule[]): string =>
    chooseAmong(id, `reword "${id}"`, by, ({ definition }) => definition.reword?.[id]).definition.reword?.[
      id
    ] as string;
  return new Map(Array.from(claims, ([id, by]) => [id, wordingOf(id, by)]));
});
