// ACCUSE, and the four endings.
import { bringUp, node, reply, speaker } from "rulewright/lib/conversation";
import {
  act,
  award,
  check,
  confirm,
  type Entity,
  endStory,
  given,
  non,
  Person,
  refuse,
  ruleset,
  say,
  verb,
  withAddressee,
  you,
} from "rulewright/lib/standard";
import { Budge } from "./budge.ts";
import { letter, marrow, rule, shot, weight } from "./clues.ts";
import { Colonel, shaken } from "./colonel.ts";
import { Dunnock } from "./dunnock.ts";
import { budge, colonel, dunnock } from "./house.ts";

function win(): void {
  award(3, "naming the culprit, and his reason");
  endStory("You have solved the case", { won: true });
}

const motive = node(
  "motive",
  '"I was out of doors, I grant you. But that marrow was certain to win. Tell me why, Constable. Why should I destroy him?"\n\n(TELL him ABOUT something, or SHOW it.)',
  [
    reply.about(
      [shot, weight, rule, letter, "cut/sliced/opened"],
      'You put it to him in order. He filled Goliath with lead. Last night he read that the winner would be cut open, on a platform, in front of the vicar. So he took the spare key, found the stool empty, and put the evidence in the pond.\n\nThe Colonel is silent for some time. "He would have won without it, do you think?" You say that he would have come second.\n\nIt is no crime to kill your own marrow, so you settle out of court. Dunnock keeps his place, with a rise, and the Colonel pays for the wedding. On your way out you try to lift the pike.',
      { needs: [shot, rule], listed: false, effect: win },
    ),
    reply.about(
      [shot, weight],
      '"Suppose there was lead in him. Who was ever to know? Come back when you can tell me that."',
      {
        needs: shot,
        listed: false,
      },
    ),
    reply.about([rule, letter], '"Let them cut! What was there to find? Come back when you can tell me that."', {
      needs: rule,
      listed: false,
    }),
    reply.say("sorry, i don't know, nothing", '"I should think so. Accuse me again when you have a reason."'),
    reply.about(marrow, '"Yes, but what about him? Be exact."', { stays: true, listed: false }),
    reply.otherwise('"That is not a reason. Why should I destroy him?"', { stays: true }),
  ],
  { remind: "The Colonel is waiting to be told why." },
);

@ruleset({
  requires: [Dunnock, Budge, Colonel],
  dialogue: [speaker(colonel, [motive])],
  solving: { shortcuts: ["accuseListener"] },
  grammar: {
    talk: "interrogate/interview/confront [thing:someoneElse]",
    tellAbout: "confront [thing:someoneElse] with/about [text]",
    sayToPartner: "because [text]",
  },
  mistakes: [
    {
      line: "look/search/hunt (around) for clues/evidence",
      reply: "That is done by looking at one thing at a time. EXAMINE whatever is mentioned.",
    },
    {
      line: "accuse/call/arrest [text] of lying",
      reply: "Saying so is no use. SHOW or TELL them something that their story leaves out.",
    },
  ],
})
export class Accusing {
  accuse = verb(
    [
      "accuse/arrest/charge/blame [thing:someoneElse]",
      "accuse/arrest/charge/blame [thing:someoneElse] of/for/with (the) murder/crime/it",
      "accuse/arrest/charge/blame [thing:someoneElse] of/for/with killing/murdering/destroying/smashing/doing (the/his) (own) marrow/goliath/him/it",
    ],
    { needs: ["sight"] },
  );

  /** The parser would take this YOU for the player. */
  accuseListener = verb(["accuse/arrest/charge/blame you", "you/youre (are) under arrest"], { doing: "accusing" });

  @given({}) "accuseListener: is accusing them" = (actor: Entity) =>
    withAddressee(actor, (suspect) => act(actor, "accuse", suspect));
  @given({ verb: "accuseListener" }) "isUnlisted: another way to accuse" = true;

  @check({}) "accuse: be sure"(actor: Entity) {
    if (!confirm(actor, "A false accusation will end the case. Are you sure?"))
      return refuse("You think better of it.");
  }
  @check({ thing: non(Person) }) "accuse: only people" = "{The thing} would never stand up in court.";
  @check({ thing: you }) "accuse: not oneself" = "You have an alibi, and she is your mother.";

  @given({ thing: dunnock }) "accuse: the gardener"() {
    say(
      'Dunnock does not argue. "I should have been looking after him," he says, and goes to pack. The magistrate asks why a man would kill what he had sat up with all summer, and you find that you had not thought of that.',
    );
    endStory("You have accused an innocent man", { won: false });
  }

  @given({ thing: budge }) "accuse: the cook"() {
    say(
      '"With a spade?" says Mrs Budge. "And leave it all over the floor?" The magistrate, who has seen her kitchen, throws the case out in four minutes. You are never offered cake in Nether Stoke again.',
    );
    endStory("You have accused an innocent woman", { won: false });
  }

  @given({ thing: colonel }) "accuse: the Colonel, while his story stands"() {
    say(
      '"I was in bed," says the Colonel. "Can you show otherwise?" You cannot. He telephones the Chief Constable, with whom he was at school, and by Monday you are directing traffic in a place that has none.',
    );
    endStory("You have made a charge that you could not prove", { won: false });
  }

  @given({ thing: shaken }) "accuse: the Colonel asks for a motive"(actor: Entity, suspect: Entity) {
    if (!bringUp(suspect, actor, "motive")) say('"So you have said. I asked you why."');
  }
}
