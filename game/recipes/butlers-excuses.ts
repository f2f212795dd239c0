// An obedient character chooses his excuse by the rule that blocked him, even where it blocked an implicit step.
import { anything, check, type Entity, given, is, refuse, ruleset, type Verdict } from "rulewright";
import { container, door, man, room, Standard, tell, thing } from "rulewright/lib/standard";

const EXCUSES: Record<string, string> = {
  "taking/take: can't take what is fixed": "I should have to lift it, madam, and I am not the man I was.",
  "taking/take: can't take people": "One does not pick people up, madam.",
  "taking/take: make room in a holdall": "I have only the two hands, madam.",
  "opening/open: can't open what is locked": "It is locked, madam, and I have not been trusted with the key.",
  "eating/eat: can only eat food": "I fear that it would disagree with me, madam.",
  "going/go: needs a way": "The architect made no provision for that, madam.",
  "reach/reach: not through a shut container": "There is glass in the way, madam.",
  "butler/drop: never the silver": "Not the silver, madam. Not on the floor.",
};

@ruleset({
  name: "butler",
  requires: [Standard],
  story: { title: "The Butler Regrets" },
  world: [
    room("study", "Study", {
      exits: { down: { to: "cellar", via: "trapdoor" } },
      contains: [
        man("grice", "Grice", { aka: ["butler"], capacity: 2, contains: [thing("tray", "silver tray")] }),
        thing("cake", "wedding cake", { edible: true, fixed: true }),
        thing("poker", "poker"),
        thing("key", "iron key"),
        container("dome", "glass dome", { open: false, transparent: true, contains: [thing("owl", "stuffed owl")] }),
      ],
    }),
    room("cellar", "Cellar"),
    door("trapdoor", "trapdoor", { locked: true, key: "key" }),
  ],
})
export default class ButlersExcuses {
  @given(is("grice"), anything, anything, anything)
  "obeys: Grice will attempt anything"(): boolean {
    return true;
  }

  @check(is("grice"), is("tray"))
  "drop: never the silver"(): Verdict {
    return refuse();
  }

  @given(is("grice"), anything, anything)
  "excuse: Grice regrets"(_: Entity, speaker: Entity, { rule }: { rule: string | null }): void {
    tell(speaker, `Grice coughs. "${EXCUSES[rule ?? ""] ?? "I regret that it cannot be done, madam."}"`);
  }
}
