// An obedient character chooses his excuse by the rule that blocked him, even where it blocked an implicit step.
import {
  type ActionFailure,
  check,
  container,
  door,
  type Entity,
  given,
  man,
  refuse,
  room,
  ruleset,
  Standard,
  tell,
  thing,
} from "rulewright/lib/standard";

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

const tray = thing("tray", "silver tray");
const grice = man("grice", "Grice", { aka: ["butler"], capacity: 2, contains: [tray] });
const key = thing("key", "iron key");
const trapdoor = door("trapdoor", "trapdoor", { locked: true, key });
const cellar = room("cellar", "Cellar");
const study = room("study", "Study", {
  exits: { down: { to: cellar, via: trapdoor } },
  contains: [
    grice,
    thing("cake", "wedding cake", { edible: true, fixed: true }),
    thing("poker", "poker"),
    key,
    container("dome", "glass dome", { open: false, transparent: true, contains: [thing("owl", "stuffed owl")] }),
  ],
});

@ruleset({
  name: "butler",
  requires: [Standard],
  story: { title: "The Butler Regrets" },
  world: [study, cellar, trapdoor],
})
export default class ButlersExcuses {
  @given({ actor: grice }) "obeys: Grice will attempt anything" = true;
  @check({ actor: grice, thing: tray }) "drop: never the silver" = refuse();

  @given({ actor: grice }) "excuse: Grice regrets"(_: Entity, speaker: Entity, { rule }: ActionFailure) {
    tell(speaker, `Grice coughs. "${EXCUSES[rule ?? ""] ?? "I regret that it cannot be done, madam."}"`);
  }
}
