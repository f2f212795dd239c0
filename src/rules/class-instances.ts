import type { ModuleClass } from "./module.ts";
import type { InstanceSource } from "./read-class.ts";
import { current, outsideRules } from "./transactor.ts";

/** Lets engines share the rules that were read from classes, while each has instances of its own. */
export class ClassInstances implements InstanceSource {
  /** Those that the rules were read from, which are for the first engine. */
  readonly first: object[] = [];
  /** Whether a class has a field that is no rule or declaration. Building the world may write it, or a verb read it. */
  hasOwnFields = false;

  add(module: ModuleClass, instance: object, hasOwnFields: boolean): () => object {
    const place = this.first.push(instance) - 1;
    this.hasOwnFields ||= hasOwnFields;
    return instanceAt(place, module);
  }
}

/** Made when it is first needed, since a short session runs the rules of few classes. */
function instanceAt(place: number, module: ModuleClass): () => object {
  return () => {
    const { instances } = current("A rule").runtime;
    // A field may hold a verdict, which must not count as made by the running rule.
    instances[place] ??= outsideRules(() => new module());
    return instances[place];
  };
}
