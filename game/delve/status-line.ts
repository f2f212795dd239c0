import { clock, type Entity, given, nameOf, outermost, ruleset, Standard, type Status } from "rulewright/lib/standard";
import { Health, Statuses } from "rulewright/lib/vocabulary";
import { depthOf } from "./spot.ts";

@ruleset({ name: "delve-status-line", requires: [Standard] })
export class StatusLine {
  @given({ player: Health }) "status: health, statuses and depth"(player: Entity): Status {
    const { now, max } = player.get(Health);
    // A narrow terminal cuts the end of the left side, so what matters most comes first.
    const condition = [`Health ${now}/${max}`, ...Object.keys(player.maybe(Statuses) ?? {})].join(", ");
    return {
      left: `${condition} | ${nameOf(outermost(player))}`,
      right: `Depth ${depthOf(player)}, turn ${clock().turns + 1}`,
    };
  }
}
