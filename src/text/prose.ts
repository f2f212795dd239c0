import * as z from "zod";
import { actingAs, call, say } from "../rules/ambient.ts";
import { currentActor, derived } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import { anyList, byName, defineOptions } from "../rules/module-options.ts";
import { type Message, Observer, type Speech } from "../rules/speech.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { didYouMean } from "../world/suggest.ts";
import type { ListPart } from "./lists.ts";
import { Rendering, type Source, setting } from "./render.ts";
import type { Slots } from "./slot-values.ts";
import { parseTemplate } from "./template.ts";

declare module "../rules/signatures.ts" {
  interface Signatures {
    /** The template of a response for the players who watch another player act. */
    onlookerResponse(id: string, slots: Slots): string;
  }
}

const NO_SLOTS: Slots = {};

class Prose implements Source {
  constructor(
    private readonly template: string,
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

  private get source(): string {
    const { id, slots, template } = this;
    return id === undefined ? template : (call("response", id, slots) ?? rewordings().get(id) ?? template);
  }

  writtenFor(observer: Entity | undefined, template = this.source): string {
    const nodes = parseTemplate(template);
    return new Rendering(this, observer ?? this.actor).render(nodes);
  }

  speak(speech: Speech, observer: Entity | undefined): string {
    return textFor(observer, speech);
  }

  listPart(part: ListPart, slots: Slots): Speech {
    return listSays[part](slots);
  }
}

type ProseMessage = Message & { prose?: Prose };

function messageOf(prose: Prose): Message {
  const message: ProseMessage = (observer) => prose.heardBy(observer);
  message.prose = prose;
  return message;
}

/** A message from a template. Whoever notices its `actor`, by default the one acting, reads their own version. */
export function text(template: string, slots: Slots = NO_SLOTS): Message {
  return messageOf(new Prose(template, slots, undefined));
}

/** Speech as `observer` would read it, whether or not they are there to. */
export function textFor(observer: Entity | undefined, speech: Speech): string {
  if (typeof speech === "string") return speech;
  return (speech as ProseMessage).prose?.writtenFor(observer) ?? speech(observer) ?? "";
}

/** The id and slots of the response that a message was made from, if it was. */
export function responseIn(message: Message): { readonly id: string | undefined; readonly slots: Slots } | undefined {
  return (message as ProseMessage).prose;
}

/** For a `name` rule: whom the text that is being written is for or, outside any text, whoever is acting. */
export function currentReader(): Entity | undefined {
  return setting.reader ?? currentActor();
}

/** Says something to one listener alone. */
export function tell(listener: Entity, speech: Speech): void {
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

export type Responses<Key extends string = never> = Record<Key, (slots?: Slots) => Message> & {
  readonly [TEMPLATES]: ReadonlyMap<string, string>;
};

/** A library's stock wording. Each has the id `prefix.key`, by which a game can replace it. */
export function responses<Key extends string>(prefix: string, templates: Record<Key, string>): Responses<Key> {
  const byId = new Map<string, string>();
  const makers: Record<string, unknown> = Object.create(null);
  for (const key of Object.keys(templates)) {
    const id = `${prefix}.${key}`;
    const template = templates[key as Key];
    byId.set(id, template);
    makers[key] = (slots = NO_SLOTS) => messageOf(new Prose(template, slots, id));
  }
  return { ...makers, [TEMPLATES]: byId } as unknown as Responses<Key>;
}

export const listSays = responses("list", {
  holding: "holding {contents}",
  inner: " that {if notes}[are:count] {notes}{if contents} and {/if}{/if}{if contents}[hold:count] {contents}{/if}",
});

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** The stock wording that this module uses. */
    readonly responses?: readonly Responses[];
    /** New templates for responses, by id. */
    readonly reword?: Readonly<Record<string, string>>;
  }
}

defineOptions(() => ({ responses: anyList(), reword: byName(z.string()) }));

/** Every response of the loaded modules, by id, as first written. */
export const stockResponses: () => ReadonlyMap<string, string> = derived((modules) => {
  const all = new Map<string, string>();
  for (const { definition } of modules)
    for (const group of definition.responses ?? [])
      group[TEMPLATES].forEach((template, id) => void all.set(id, template));
  return all;
});

export const rewordings: () => ReadonlyMap<string, string> = derived((modules) => {
  const reworded = new Map<string, string>();
  for (const { name, definition } of modules) {
    for (const [id, template] of Object.entries(definition.reword ?? {})) {
      if (!stockResponses().has(id)) {
        throw new LoadError(
          `Module "${name}" rewords an unknown response, "${id}".${didYouMean(id, stockResponses().keys())}`,
        );
      }
      parseTemplate(template);
      reworded.set(id, template);
    }
  }
  return reworded;
});
