import { type ComponentType, isComponent } from "../world/definitions.ts";
import { labelled } from "./guards.ts";
import { show } from "./show.ts";
import { current } from "./transactor.ts";

/** A `when` that holds while any entity has one of these components. Until then its rule costs a dispatch nothing. */
export function exists(...components: [ComponentType, ...ComponentType[]]): () => boolean {
  if (components.length === 0 || !components.every(isComponent))
    throw new TypeError(`exists takes components, as in exists(Burning), not (${components.map(show).join(", ")}).`);
  const keys = components.map(({ key }) => key);
  const test = (): boolean => {
    const { store } = current("exists");
    return keys.some((key) => store.holders(key).count > 0);
  };
  test.awaits = keys;
  return labelled(
    "exists",
    components.map(({ name }) => name),
    test,
  );
}
