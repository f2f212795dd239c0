// What an author may tell `rulewright solve`.
import type { LoadedModule } from "../rules/module.ts";

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** In order, each chapter's name, and whether it is over. The last runs on to the end, and is not listed. */
    readonly chapters?: Readonly<Record<string, () => boolean>>;
    /** The causes of dead ends that are part of the design, as `solve` names them. */
    readonly meantDeadEnds?: readonly string[];
  }
}

export interface Chapter {
  readonly name: string;
  isOver(): boolean;
}

export const chaptersIn = (modules: readonly LoadedModule[]): Chapter[] =>
  modules
    .flatMap(({ definition }) => Object.entries(definition.chapters ?? {}))
    .map(([name, isOver]) => ({ name, isOver }));

export const meantDeadEndsIn = (modules: readonly LoadedModule[]): string[] =>
  modules.flatMap(({ definition }) => definition.meantDeadEnds ?? []);
