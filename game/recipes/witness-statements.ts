// Each person has a table of topics and remembers when each was answered, for short repeats and a RECAP command.
import { type Entity, given, refuse, ruleset, say, type Verdict, world } from "rulewright";
import { Discussed, man, room, Standard, type Topic, Topics, text, toActor, woman } from "rulewright/lib/standard";

const statement = (about: string, words: string, gist: string): Topic => ({
  about,
  answer: `{The thing} [say], "${words}"`,
  repeat: `{The thing} told you at {time at} that ${gist}.`,
});

function recap(thing: Entity): void {
  const discussed = thing.maybe(Discussed) ?? [];
  if (discussed.length === 0) say(toActor(text("{The thing} [have] told you nothing yet.", { thing })));
  for (const { about, at } of discussed) {
    say(toActor(text(thing.get(Topics).find((row) => row.about === about)?.repeat ?? "", { thing, at })));
  }
}

@ruleset({
  requires: [Standard],
  story: { title: "Witness Statements", startTime: "10:15 pm" },
  grammar: { recap: ["recap", "recap [thing:someoneElse]"] },
  outOfWorld: ["recap"],
  world: [
    room("scullery", "Scullery"),
    woman("cook", "cook", {
      in: "scullery",
      topics: [
        statement(
          "colonel, master",
          "He sent back his soup. Thirty years, and never once before!",
          "the colonel refused his soup",
        ),
        statement(
          "soup, dinner",
          "Mushroom. The gardener brought them in himself.",
          "the gardener supplied the mushrooms",
        ),
      ],
    }),
    man("gardener", "gardener", {
      in: "scullery",
      topics: [
        statement(
          "soup, mushroom, mushrooms",
          "Never touched them. I was up a ladder all day.",
          "he picked no mushrooms",
        ),
      ],
    }),
  ],
})
export default class WitnessStatements {
  @given("entity", "entity")
  "recap: only witnesses"(): Verdict {
    return refuse("That is not one of your witnesses.");
  }

  @given("entity", Topics)
  "recap: one witness"(_: Entity, thing: Entity): void {
    recap(thing);
  }

  @given("entity")
  "recap: everyone"(): void {
    world.query(Topics).forEach(recap);
  }
}
