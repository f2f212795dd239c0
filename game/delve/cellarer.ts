// The last monk: advice for nothing, and his stores for his tankard. The witnesses library sees to thieves.
import {
  act,
  after,
  create,
  type Entity,
  given,
  having,
  is,
  man,
  non,
  random,
  report,
  ruleset,
  thing,
  tx,
  type Verdict,
  world,
} from "rulewright/lib/standard";
import { Property, Witness, Witnesses } from "rulewright/lib/witnesses";
import { body } from "./bestiary.ts";
import { Dungeon } from "./dungeon.ts";
import { armour, healing } from "./loot.ts";
import { place } from "./stocking.ts";

const STORES = [healing, armour("leather apron", "leather", "chest", "Made to stop a rolling barrel.")];

const odo = man.kind({
  aka: ["monk", "cellarer", "man"],
  initial: "Brother Odo, the cellarer, sits here with one eye on {if thing is hostile}you{else}his stores{/if}.",
  description: "A wide old man with a mallet's forearms. He looks ready to TALK, and not at all ready to be robbed.",
  with: [...body(14, 2, 5), Witness()],
  topics: [
    {
      about: "abbot, werewolf, wolf, bell, morning bell",
      answer: '"Father Abbot has the bell, right at the bottom. He never did like mornings."',
    },
    {
      about: "silver, sword, silver sword, spoons",
      answer: '"We made a sword of the spoons. Brother Giles got it as far as the crypts."',
    },
    {
      about: "gold, reliquary, lava",
      answer: '"Down in the roots, somewhere hot. Go in healthy, and leave your scrolls outside."',
    },
    {
      about: "",
      answer:
        "\"Don't go near the abbot without silver. {if odo is thirsty}And hands off my stores, unless you bring me my tankard. It's on this floor somewhere.{else}Your health!{/if}\"",
    },
  ],
});

@ruleset({ name: "delve-cellarer", requires: [Dungeon, Witnesses], predicates: { thirsty: non(having("tankard")) } })
export class Cellarer {
  @given({ depth: 1 }) "levelDug: the cellarer"(_: number, rooms: readonly Entity[]): void {
    const [home, elsewhere] = random.shuffle(rooms.slice(1)) as [Entity, Entity];
    create(odo("odo", "Brother Odo", { in: home.id }));
    create(thing("tankard", "pewter tankard", { in: elsewhere.id, description: "Scratched underneath: ODO HIS POT." }));
    for (const one of STORES) tx.set(place(one, home), Property({ to: "odo" }));
  }

  @given({ thing: Property }) "notes: whose it is" = "Odo's";

  @given({ thing: is("odo") }) "talk: to Odo"(actor: Entity, odo: Entity): Verdict | undefined {
    return act(actor, "askAbout", odo, "advice");
  }

  @given({ recipient: is("odo"), gift: is("tankard") }) "accepts: his tankard" = true;

  @after({ thing: is("tankard"), other: is("odo") })
  "give: a fair exchange"(_actor: Entity, _tankard: Entity, odo: Entity): Verdict {
    for (const one of world.related(Property, odo)) tx.remove(one, Property);
    return report('"A year I have been drinking out of a sandal," says Odo. "Take what you like."');
  }
}
