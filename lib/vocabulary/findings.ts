// For the libraries' `audit` rules.
import { type Concern, call, type Entity, thePlayer } from "rulewright/lib/standard";

/** A thing has a component that does nothing without another. A rule may add that in play, so it is no load error. */
export function idleComponent(thing: Entity, message: string, remedy: string): Concern {
  const declaration = call("inspect", thePlayer())?.find(({ entity }) => entity === thing)?.declaration;
  return { kind: "idle-component", subject: thing.id, declaration, message, remedy };
}
