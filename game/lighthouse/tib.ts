// Tib: what she does when left to herself, and which orders she takes.
import {
  a,
  after,
  anything,
  before,
  check,
  component,
  type Entity,
  equals,
  given,
  instead,
  is,
  next,
  non,
  Observer,
  pass,
  refuse,
  ruleset,
  type Speech,
  tx,
  type Verdict,
  when,
} from "rulewright";
import {
  act,
  carries,
  doing,
  Handled,
  holderOf,
  inTheDark,
  ownerOf,
  roomOf,
  sees,
  stepToward,
  tell,
  text,
  tryTo,
  within,
  woman,
  worldTurn,
} from "rulewright/lib/standard";
import { detail } from "./island.ts";
import { Lantern } from "./lantern.ts";
import { Candid, Singing, the } from "./state.ts";

/** She has spent this turn on an order. */
const Occupied = component("occupied");
const Introduced = component("introduced");

const ERRANDS = doing(
  ...["go", "enter", "climb", "exit", "getOff", "take", "drop", "give", "putOn"],
  ...["open", "close", "unlock", "switchOn", "switchOff", "sing", "jump", "dance", "wave"],
);

function rescueLantern(tib: Entity): void {
  const lantern = the("lantern");
  if (lantern.has(Handled) && !ownerOf(lantern)) tryTo(tib, "take", lantern);
}

@ruleset({
  name: "tib",
  requires: [Lantern],
  components: [Candid, Singing, Occupied, Introduced],
  world: [
    woman("tib", "Tib", {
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
    }),
  ],
  reword: {
    "action.unwilling": `{if actor is not herself}"I take my orders in writing," says the keeper.{else}{if tib is candid}{cycle}Tib holds up her bandaged hands. "You do it."{or}"Is that what they do at the Board?" says Tib, and does not.{or}Tib gives you a look, and waits for you to think of something better.{/cycle}{else}"You're not the keeper," says Tib.{/if}{/if}`,
  },
  predicates: { herself: is("tib"), withTib: within("tib") },
})
export class Tib {
  @given(worldTurn)
  "everyTurn: Tib keeps up, and leaves no lantern behind"(player: Entity): void {
    const [tib, here] = [the("tib"), roomOf(player) as Entity];
    if (tib.has(Occupied)) tx.remove(tib, Occupied);
    else if (roomOf(tib) !== here) {
      rescueLantern(tib);
      stepToward(tib, here);
    }
    if (carries(tib, the("lantern")) && inTheDark(tib)) tryTo(tib, "switchOn", the("lantern"));
  }

  @before(Observer, "string")
  @when((player: Entity) => carries(the("tib"), the("lantern")) && roomOf(the("tib")) === roomOf(player))
  "go: whoever has the lantern goes first"(_: Entity, direction: string): Verdict {
    tryTo(the("tib"), "go", direction);
    return next();
  }

  @given(Observer)
  @when((player: Entity) => !the("tib").has(Introduced) && sees(player, the("tib")))
  "review: Tib introduces herself"(player: Entity): void {
    tx.set(the("tib"), Introduced());
    tell(
      player,
      `She looks at your boots, your hat and your envelope. "You're the Board," she says. "I'm Tib. Grandad's in his bed with a cold and can't see anybody. The light's just late. You can go home."`,
    );
  }

  @given(equals("go.arrives"), ({ actor }: { actor: Entity }) => actor === the("tib"))
  "response: Tib's arrivals"(): string {
    return the("tib").has(Introduced)
      ? "{if lantern is withTib}Tib follows, bringing the lantern.{else}{cycle}Tib follows.{or}Tib comes after you.{or}Tib is at your elbow.{or}Tib catches you up.{/cycle}{/if}"
      : "A small girl comes {from} at a run, and plants herself in front of you.";
  }

  @given(equals("go.leaves"), ({ actor }: { actor: Entity }) => carries(actor, the("lantern")))
  "response: going ahead with the lantern"(): string {
    return "{The actor} [go] ahead with the lantern.";
  }

  @given(is("tib"), anything)
  "paragraph: Tib"(): Speech {
    return text(
      "{if lantern is withTib}Tib has the lantern on her arm.{else}Tib is here, {if tib is candid}watching to see what you will do{else}mostly in your way{/if}.{/if}",
    );
  }

  @given(a(is("tib"), Candid), anything, ERRANDS, anything)
  "obeys: Tib runs errands, once she trusts you"(): boolean {
    return true;
  }

  @given(is("tib"), anything, doing("give"), anything)
  "obeys: Tib hands things over even before that"(): boolean {
    return true;
  }

  @instead(anything, is("tib"), doing("wait", "follow"), anything)
  "order: Tib will not be left behind"(): Verdict {
    return refuse(`"Where you go, I go," says Tib. "You'd only fall off something."`);
  }

  @after(anything, is("tib"), anything, anything)
  "order: an errand takes her turn"(_: Entity, tib: Entity): Verdict {
    tx.set(tib, Occupied());
    return next();
  }

  @given(is("tib"), is("lantern"), anything)
  "accepts: Tib will carry the lantern"(): boolean {
    return true;
  }

  @check(is("tib"), a("portable", non(is("lantern"))))
  "take: Tib's hands can't grip"(): Verdict {
    return refuse(
      text(`Tib tries, and her fingers will not close. "I can do the lantern," she says. "It goes on my arm."`),
    );
  }

  @instead(Observer, "portable")
  "take: Tib gives up what she carries"(player: Entity, thing: Entity): Verdict | undefined {
    return holderOf(thing) === the("tib") ? act(the("tib"), "give", thing, player) : pass;
  }

  @given(Observer, is("tib"))
  "hug: Tib"(player: Entity): void {
    tell(player, "She puts up with it, as she would with weather.");
  }

  @given(Observer, is("tib"))
  "attack: not Tib"(): Verdict {
    return refuse("You have done her enough harm by post.");
  }
}
