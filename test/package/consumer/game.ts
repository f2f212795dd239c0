import { call, component, type Entity, given, ruleset, say } from "rulewright";
import { player, room, Standard, thing } from "rulewright/lib/standard";
import { z } from "zod";

declare module "rulewright" {
  interface Signatures {
    pitchOf(thing: Entity): string;
  }
}

export const Bell = component("bell", z.object({ pitch: z.string() }));

@ruleset({
  requires: [Standard],
  components: [Bell],
  story: { id: "Belfry", title: "Belfry" },
  grammar: { ring: "ring [thing]" },
  world: [
    room("belfry", "Belfry", { contains: [thing("bell", "bell", { with: [Bell({ pitch: "B flat" })] })] }),
    player({ in: "belfry" }),
  ],
})
export default class Belfry {
  @given(Bell)
  pitchOf(bell: Entity): string {
    return bell.get(Bell).pitch;
  }

  @given("entity", Bell)
  ring(_: Entity, bell: Entity): void {
    say(`It sounds a ${call("pitchOf", bell)}.`);
  }
}
