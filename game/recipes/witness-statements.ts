// Each person has a table of topics and remembers when each was answered, for short repeats and a RECAP command.
import { call, component, type Entity, given, pass, refuse, ruleset, say, tx, type Verdict, world } from "rulewright";
import { clock, man, room, Standard, text, topic, woman } from "rulewright/lib/standard";
import { z } from "zod";

const Answered = component("answered", z.record(z.string(), z.number()));

const TOPICS: Record<string, { about: string; answer: string; gist: string }[]> = {
  cook: [
    {
      about: "colonel/master",
      answer: "He sent back his soup. Thirty years, and never once before!",
      gist: "the colonel refused his soup",
    },
    {
      about: "soup/dinner",
      answer: "Mushroom. The gardener brought them in himself.",
      gist: "the gardener supplied the mushrooms",
    },
  ],
  gardener: [
    {
      about: "soup/mushroom/mushrooms",
      answer: "Never touched them. I was up a ladder all day.",
      gist: "he picked no mushrooms",
    },
  ],
};

@ruleset({
  requires: [Standard],
  story: { title: "Witness Statements", startTime: "10:15 pm" },
  grammar: { recap: ["recap", "recap [thing:someoneElse]"] },
  outOfWorld: ["recap"],
  world: [
    room("scullery", "Scullery", {
      contains: [
        woman("cook", "cook", { with: [Answered({})] }),
        man("gardener", "gardener", { with: [Answered({})] }),
      ],
    }),
  ],
})
export default class WitnessStatements {
  @given("entity", Answered, "string")
  "askAbout: by the witness's table"(_: Entity, who: Entity, words: string): Verdict | undefined {
    const row = TOPICS[who.id]?.find(({ about }) => topic(about)(words));
    if (row === undefined) return pass;
    const slots = { who, ...row, at: who.get(Answered)[row.about] };
    if (slots.at !== undefined) return refuse(text("{The who} told you at {time at} that {gist}.", slots));
    tx.patch(who, Answered, { [row.about]: clock().minutes });
    say(text('{The who} [say], "{answer}"', slots));
  }

  @given("entity", "entity")
  "recap: only witnesses"(): Verdict {
    return refuse("That is not one of your witnesses.");
  }

  @given("entity", Answered)
  "recap: one witness, in the order told"(_: Entity, who: Entity): void {
    const answers = Object.entries(who.get(Answered)).sort(([, one], [, other]) => one - other);
    say(text("{The who} [have] told you{if answers}:{else} nothing yet.{/if}", { who, answers }));
    for (const [about, at] of answers) {
      say(text("  at {time at}, that {gist}", { at, ...TOPICS[who.id]?.find((row) => row.about === about) }));
    }
  }

  @given("entity")
  "recap: everyone"(actor: Entity): void {
    for (const who of world.query(Answered)) call("recap", actor, who);
  }
}
