// A tutorial that the player turns on. Until then it reads and writes nothing, so agents and the solver never meet it.
import {
  after,
  checkName,
  component,
  type Entity,
  given,
  type Message,
  next,
  priority,
  proofreadTemplate,
  responses,
  ruleset,
  type Speech,
  Standard,
  tell,
  textFor,
  tx,
  type Verdict,
  verb,
} from "rulewright/lib/standard";
import * as z from "zod";
import { lessonSays, lessons } from "./lessons.ts";
import { nearStockNames } from "./near-names.ts";

/** On a player, while the tutorial is on: the lessons learnt, and the last tip that they read. */
const Learning = component("inTutorial", z.object({ learnt: z.array(z.string()), tip: z.string() }));

const says = responses("tutorial", {
  offer: "{note}[[If you have never played a story like this, type TUTORIAL.]]{/note}",
  help: "If you are new to all this, TUTORIAL shows you one step at a time.",
  on: "You play by typing what you want to do. Follow the tips or do as you please: TUTORIAL OFF ends it.",
  off: "The tutorial is off.",
  tip: "{note}[[{tip}]]{/note}",
  error: "{error}\n{note}[[No harm done. Two or three plain words work best.{if tip} {tip}{/if}]]{/note}",
  over: "{note}[[That is enough to be going on with. UNDO takes back a mistake, SAVE keeps your place, and HELP has more.]]{/note}",
});

function nextTip(player: Entity): Message | undefined {
  const { learnt } = player.get(Learning);
  for (const { name, tip } of lessons()) {
    const message = learnt.includes(name) ? undefined : tip(player);
    if (message) return message;
  }
  return undefined;
}

/** A tip is not repeated while it stays the same. */
function teach(player: Entity): void {
  const message = nextTip(player);
  const tip = message && textFor(player, message);
  if (tip === player.get(Learning).tip) return;
  if (tip === undefined) tx.remove(player, Learning);
  else tx.patch(player, Learning, { tip });
  tell(player, "");
  tell(player, tip === undefined ? says.over() : says.tip({ tip }));
}

@ruleset({
  name: "tutorial",
  requires: [Standard],
  components: [Learning],
  idsIn: { inTutorial: "none" },
  responses: [says, lessonSays],
  solving: { notes: ["inTutorial"], shortcuts: ["tutorialOn", "tutorialOff"] },
})
export class Tutorial {
  tutorialOn = verb("tutorial (on)", { outOfWorld: true });
  tutorialOff = verb("tutorial off", { outOfWorld: true });

  @given({}) "proofread: the lessons"(): void {
    for (const { name, verbs, template } of lessons()) {
      const about = `The lesson "${name}"`;
      proofreadTemplate(template ?? "", { about, slots: [] });
      for (const one of verbs) checkName("verb", one, { about });
    }
  }

  @given({}) "audit: lessons that may be misspelt" = () =>
    nearStockNames(
      "lesson",
      lessons().map(({ name }) => name),
      Object.keys(lessonSays),
    );

  @given({}) @priority(-100) "begin: offer the tutorial" = says.offer;

  @given({}) "tutorialOn: start from the first lesson"(player: Entity): void {
    tx.set(player, Learning({ learnt: [], tip: "" }));
    tell(player, says.on());
    teach(player);
  }

  @given({}) "tutorialOff: stop"(player: Entity): void {
    tx.remove(player, Learning);
    tell(player, says.off());
  }

  @given({ actor: Learning }) "attempted: to try a verb is to learn it"(player: Entity, tried: string): void {
    const { learnt } = player.get(Learning);
    const now = lessons().filter(({ name, verbs }) => verbs.includes(tried) && !learnt.includes(name));
    if (now.length > 0) tx.patch(player, Learning, { learnt: [...learnt, ...now.map(({ name }) => name)] });
  }

  @given({ player: Learning }) @priority(-100) "review: the next tip" = teach;

  @given({ speaker: Learning })
  "parserError: reassure a beginner"(_id: string, _line: string, player: Entity, message: Message): Speech {
    return says.error({ error: next<Speech | undefined>() ?? message, tip: nextTip(player) });
  }

  @after({}) "help: mention the tutorial"(player: Entity): Verdict {
    tell(player, says.help());
    return next();
  }
}
