// Tib: what she does when left to herself, and which orders she takes.
import {
  a,
  act,
  after,
  before,
  carries,
  check,
  component,
  type Entity,
  given,
  Handled,
  holderOf,
  instead,
  inTheDark,
  next,
  non,
  ownerOf,
  pass,
  refuse,
  roomOf,
  ruleset,
  sees,
  stepToward,
  tell,
  tryTo,
  tx,
  type Verdict,
  within,
  woman,
  worldTurn,
  you,
} from "rulewright/lib/standard";
import { detail } from "./island.ts";
import { Lantern, lantern } from "./lantern.ts";
import { Candid, Singing } from "./state.ts";

/** She has spent this turn on an order. */
const Occupied = component("occupied");
const Introduced = component("introduced");

const ERRANDS = [
  ...["go", "enter", "climb", "exit", "getOff", "take", "drop", "give", "putOn"],
  ...["open", "close", "unlock", "switchOn", "switchOff", "sing", "jump", "dance", "wave"],
];

export const tib = woman("tib", "Tib", {
  in: "cliff",
  aka: ["girl", "child", "granddaughter"],
  description:
    "Eleven or so, in a man's jersey with the cuffs rolled. She has the eyes of a night porter, and both her hands are bound in rag.",
  parts: () => [
    detail(
      "bandaged hands, hand, rag, rags, bandages, blisters",
      "{if tib is candid}Blistered across both palms, healed, and blistered again.{else}She puts them behind her back.{/if}",
    ),
    detail("jersey, cuffs", "It comes to her knees."),
  ],
});

@ruleset({
  name: "tib",
  requires: [Lantern],
  components: [Candid, Singing, Occupied, Introduced],
  world: [tib],
  reword: {
    "action.unwilling": `{if actor is not herself}"I take my orders in writing," says the keeper.{else}{if tib is candid}{cycle}Tib holds up her bandaged hands. "You do it."{or}"Is that what they do at the Board?" says Tib, and does not.{or}Tib gives you a look, and waits for you to think of something better.{/cycle}{else}"You're not the keeper," says Tib.{/if}{/if}`,
  },
  predicates: { herself: tib, withTib: within(tib) },
})
export class Tib {
  @given({ player: worldTurn }) "everyTurn: Tib keeps up, and leaves no lantern behind"(player: Entity): void {
    const here = roomOf(player) as Entity;
    if (tib().has(Occupied)) tx.remove(tib(), Occupied);
    else if (roomOf(tib()) !== here) {
      if (lantern().has(Handled) && !ownerOf(lantern())) tryTo(tib(), "take", lantern());
      stepToward(tib(), here);
    }
    if (carries(tib(), lantern()) && inTheDark(tib())) tryTo(tib(), "switchOn", lantern());
  }

  @before({ actor: you, when: (player: Entity) => carries(tib(), lantern()) && roomOf(tib()) === roomOf(player) })
  "go: whoever has the lantern goes first"(_: Entity, direction: string): Verdict {
    tryTo(tib(), "go", direction);
    return next();
  }

  @given({ player: you, when: (player: Entity) => !tib().has(Introduced) && sees(player, tib()) })
  "review: Tib introduces herself"(player: Entity): void {
    tx.set(tib(), Introduced());
    tell(
      player,
      `She looks at your boots, your hat and your envelope. "You're the Board," she says. "I'm Tib. Grandad's in his bed with a cold and can't see anybody. The light's just late. You can go home."`,
    );
  }

  @given({ id: "go.arrives", slots: ({ actor }: { actor: Entity }) => actor === tib() })
  "response: Tib's arrivals"(): string {
    return tib().has(Introduced)
      ? "{if lantern is withTib}Tib follows, bringing the lantern.{else}{cycle}Tib follows.{or}Tib comes after you.{or}Tib is at your elbow.{or}Tib catches you up.{/cycle}{/if}"
      : "A small girl comes {from} at a run, and plants herself in front of you.";
  }

  @given({ id: "go.leaves", slots: ({ actor }: { actor: Entity }) => carries(actor, lantern()) })
  "response: going ahead with the lantern"(): string {
    return "{The actor} [go] ahead with the lantern.";
  }

  @given({ thing: tib }) "paragraph: Tib" =
    "{if lantern is withTib}Tib has the lantern on her arm.{else}Tib is here, {if tib is candid}watching to see what you will do{else}mostly in your way{/if}.{/if}";

  @given({ actor: a(tib, Candid), verb: ERRANDS }) "obeys: Tib runs errands, once she trusts you" = true;

  @given({ actor: tib, verb: "give" }) "obeys: Tib hands things over even before that" = true;

  @instead({ actor: tib, verb: ["wait", "follow"] }) "order: Tib will not be left behind" = refuse(
    `"Where you go, I go," says Tib. "You'd only fall off something."`,
  );

  @after({ actor: tib }) "order: an errand takes her turn"(): Verdict {
    tx.set(tib(), Occupied());
    return next();
  }

  @given({ recipient: tib, gift: lantern }) "accepts: Tib will carry the lantern" = true;

  @check({ actor: tib, thing: a("portable", non(lantern)) }) "take: Tib's hands can't grip" =
    `Tib tries, and her fingers will not close. "I can do the lantern," she says. "It goes on my arm."`;

  @instead({ actor: you, thing: "portable" })
  "take: Tib gives up what she carries"(player: Entity, thing: Entity): Verdict | undefined {
    return holderOf(thing) === tib() ? act(tib(), "give", thing, player) : pass;
  }

  @given({ actor: you, thing: tib }) "hug: Tib"(player: Entity): void {
    tell(player, "She puts up with it, as she would with weather.");
  }

  @given({ actor: you, thing: tib }) "attack: not Tib" = refuse("You have done her enough harm by post.");
}
