import {
  a,
  check,
  component,
  Device,
  type Entity,
  exists,
  given,
  non,
  On,
  on,
  ruleset,
  Standard,
  say,
  tx,
  world,
  worldTurn,
} from "rulewright/lib/standard";
import { idleComponent } from "rulewright/lib/vocabulary";
import { Detached, Plug, Socket, socketOf } from "./joints.ts";
import { says } from "./wording.ts";

/** A device that works only while its plug leads to a live socket. */
export const Electric = component("electric");

const isSwitchedOff = (thing: Entity): boolean => thing.has(Device) && !thing.has(On);

/** Whether a thing's plug leads to a live socket, through any extension leads, with no switch off on the way. */
export function isPowered(thing: Entity): boolean {
  const chain = new Set([thing]);
  for (const link of chain) {
    if (link.maybe(Socket)?.live) return true;
    const socket = socketOf(link);
    if (socket && !isSwitchedOff(socket)) chain.add(socket);
  }
  return false;
}

function cutPower(): void {
  for (const thing of world.query(Electric).filter((one) => one.has(On) && !isPowered(one))) {
    say(says.died({ actor: thing, thing }));
    tx.remove(thing, On);
  }
}

@ruleset({ name: "power", requires: [Standard], components: [Electric] })
export class Power {
  @check({ thing: a(Electric, non(On), non(isPowered)) }) "switchOn: needs power" = says.unpowered;

  @on(Detached) "what is unplugged goes dead"(): void {
    cutPower();
  }

  // A socket can be switched off by any rule, and no fact tells of that.
  @given({ player: worldTurn, when: exists(Electric) }) "everyTurn: what has lost its power goes dead" = cutPower;

  @given({}) "audit: what can never have power" = () =>
    world
      .query(Electric)
      .filter((one) => !one.has(Plug) && !isPowered(one))
      .map((one) =>
        idleComponent(
          one,
          `The thing "${one}" is Electric, but has no plug, so it cannot be switched on.`,
          "Give it a Plug({}).",
        ),
      );
}
