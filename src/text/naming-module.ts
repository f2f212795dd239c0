import type { ModuleDefinition } from "../rules/module.ts";
import { rule } from "../rules/rule.ts";
import { plainBody } from "../rules/table.ts";
import type { Entity } from "../world/entity.ts";
import { Named } from "./names.ts";
import { listSays, mediaSays } from "./prose.ts";
import { Variants } from "./variants.ts";

export const Naming: ModuleDefinition = {
  name: "naming",
  components: [Named, Variants],
  responses: [listSays, mediaSays],
  rules: [
    rule.given(
      "name: as declared",
      { thing: Named },
      plainBody((thing: Entity) => thing.get(Named).name),
    ),
  ],
};
