import type { ModuleClass } from "./module.ts";
import { recording } from "./origins.ts";
import type { BindLate, InstanceSource } from "./read-class.ts";
import { restoreOnStop } from "./stopping.ts";
import type { Body } from "./table.ts";
import { current, outsideRules } from "./transactor.ts";

/** Lets engines share the rules that were read from classes, while each has instances of its own. */
export class ClassInstances implements InstanceSource {
  /** Those that the rules were read from, which are for the first engine. */
  readonly first: object[] = [];
  /** Whether a class has a field that is no rule or declaration. Building the world may write it, or a verb read it. */
  hasOwnFields = false;
  private bodies = 0;

  add(module: ModuleClass, instance: object, hasOwnFields: boolean): BindLate {
    const instancePlace = this.first.push(instance) - 1;
    this.hasOwnFields ||= hasOwnFields;
    return (bind) => lateBody(module, instancePlace, this.bodies++, bind);
  }
}

restoreOnStop(
  () => recording.isPaused,
  (was) => {
    recording.isPaused = was;
  },
);

function anotherInstance(module: ModuleClass): object {
  const { isPaused } = recording;
  recording.isPaused = true;
  try {
    // A field may hold a verdict, which must not count as made by the running rule.
    return outsideRules(() => new module());
  } finally {
    recording.isPaused = isPaused;
  }
}

/** Instances and their bodies are made when first needed, since a short session runs the rules of few classes. */
function lateBody(module: ModuleClass, instancePlace: number, place: number, bind: (instance: object) => Body): Body {
  const body = (...args: unknown[]): unknown => {
    const { instances, bodies } = current("A rule").runtime;
    instances[instancePlace] ??= anotherInstance(module);
    // With a large gap, V8 would keep the array as a hash table.
    while (bodies.length <= place) bodies.push(undefined);
    const own = bodies[place] ?? bind(instances[instancePlace]);
    bodies[place] = own;
    return own(...args);
  };
  body.place = place;
  return body;
}
