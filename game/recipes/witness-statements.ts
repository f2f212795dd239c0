// Each person has a table of topics and remembers when each was answered, for short repeats and a RECAP command.
import {
  absent,
  Discussed,
  type Entity,
  given,
  man,
  room,
  ruleset,
  Standard,
  type Topic,
  Topics,
  tell,
  text,
  verb,
  woman,
  world,
  you,
} from "rulewright/lib/standard";

const statement = (about: string, words: string, gist: string): Topic => ({
  about,
  answer: `{The thing} [say], "${words}"`,
  repeat: `{The thing} told you at {time at} that ${gist}.`,
});

const cook = woman("cook", "cook", {
  topics: [
    statement(
      "colonel, master",
      "He sent back his soup. Thirty years, and never once before!",
      "the colonel refused his soup",
    ),
    statement("soup, dinner", "Mushroom. The gardener brought them in himself.", "the gardener supplied the mushrooms"),
  ],
});
const gardener = man("gardener", "gardener", {
  topics: [
    statement("soup, mushroom, mushrooms", "Never touched them. I was up a ladder all day.", "he picked no mushrooms"),
  ],
});

function recap(thing: Entity) {
  const discussed = thing.maybe(Discussed) ?? [];
  if (discussed.length === 0) tell(you(), text("{The thing} [have] told you nothing yet.", { thing }));
  for (const { about, at } of discussed)
    tell(you(), text(thing.get(Topics).find((row) => row.about === about)?.repeat ?? "", { thing, at }));
}

@ruleset({
  requires: [Standard],
  story: { title: "Witness Statements", startTime: "10:15 pm" },
  world: [room("scullery", "Scullery", { contains: [cook, gardener] })],
})
export default class WitnessStatements {
  recap = verb(["recap", "recap [thing:someoneElse]"], {
    outOfWorld: true,
    refusal: "That is not one of your witnesses.",
  });

  @given({ thing: Topics }) "recap: one witness" = (_: Entity, witness: Entity) => recap(witness);
  @given({ thing: absent }) "recap: everyone" = () => world.query(Topics).forEach(recap);
}
