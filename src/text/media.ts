// What a game declares of its pictures, sounds and styles. The runtime knows their names, and a build reads their files.
import { derived } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import type { LoadedModule } from "../rules/module.ts";
import { didYouMean } from "../world/suggest.ts";
import type { Style } from "./marks.ts";

export interface Picture {
  /** From the folder of the game's entry file. */
  readonly file: string;
  /** What it shows, for whoever cannot see it. Give "" if it is only decoration. */
  readonly alt?: string;
}

export interface Sound {
  readonly file: string;
  /** What is heard, for whoever cannot hear it. Leave it out if the story's own words say so. */
  readonly caption?: string;
}

export interface Media {
  readonly pictures?: Readonly<Record<string, Picture>>;
  /** Any of them can be played once, or as music. */
  readonly sounds?: Readonly<Record<string, Sound>>;
  /** The names for {span} and {block}, each with the styles that it has with no style sheet, as in a terminal. */
  readonly styles?: Readonly<Record<string, readonly Style[]>>;
  /** A CSS file. The fonts and images that it names go with it. */
  readonly styleSheet?: string;
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    readonly media?: Media;
  }
}

interface DeclaredMedia {
  readonly picture: ReadonlyMap<string, Picture>;
  readonly sound: ReadonlyMap<string, Sound>;
  readonly style: ReadonlyMap<string, readonly Style[]>;
}

/** Where two modules use one name, the later has it. */
export function mediaIn(modules: readonly LoadedModule[]): DeclaredMedia {
  const all = <Item>(part: (media: Media) => Readonly<Record<string, Item>> | undefined): Map<string, Item> =>
    new Map(modules.flatMap(({ definition }) => Object.entries(part(definition.media ?? {}) ?? {})));
  return {
    picture: all(({ pictures }) => pictures),
    sound: all(({ sounds }) => sounds),
    style: all(({ styles }) => styles),
  };
}

export const declaredMedia: () => DeclaredMedia = derived(mediaIn);

const KIND_OF_TAG = { picture: "picture", sound: "sound", music: "sound", span: "style", block: "style" } as const;

type MediaTag = keyof typeof KIND_OF_TAG;
type Named<Tag extends MediaTag> = NonNullable<ReturnType<DeclaredMedia[(typeof KIND_OF_TAG)[Tag]]["get"]>>;

/** What a tag such as {music NAME} names. It throws if no module declares that. */
export function mediaCalled<Tag extends MediaTag>(tag: Tag, name: string): Named<Tag> {
  const kind = KIND_OF_TAG[tag];
  const all = declaredMedia()[kind];
  if (all.has(name)) return all.get(name) as Named<Tag>;
  throw new LoadError(`There is no ${kind} "${name}".${didYouMean(name, all.keys()) || ` List it in media.${kind}s.`}`);
}
