// The gardener, who says that he never left his stool.
import { Characters, character, setState, state } from "rulewright/lib/characters";
import { node, reply, speaker } from "rulewright/lib/conversation";
import { award, type ModuleDefinition } from "rulewright/lib/standard";
import { Clues, marrow, night, outing, pipe, proposal, rule, shot, slippers, weight } from "./clues.ts";
import { budge, colonel, dunnock, garden } from "./house.ts";

const keepingWatch = state("keepingWatch", {
  paragraph: "Dunnock stands over the remains, patting his pockets for something that is not in them.",
});
const sheepish = state("sheepish", {
  paragraph:
    "Dunnock is here, looking {if budge is engaged}like a man who has won a prize after all{else}at his boots{/if}.",
  home: garden,
});

const CONFESSION =
  '"I locked up at eleven and went to the kitchen, and I wasn\'t back till one. I was making Mrs Budge a proposal. It took some working up to. When I unlocked again, there he lay, and I sat with him till it got light." He sighs. "She\'s not given me her answer. You can tell her I\'ve told you."';

const confesses = {
  reveals: proposal,
  effect: () => {
    setState(dunnock(), sheepish);
    award(1, "breaking Dunnock's story");
  },
};

const replies = speaker(dunnock, [
  reply.hello(['"Constable," says Dunnock, as one mourner to another.', "Dunnock looks up."]),
  reply.talk('"Ask what you like," says Dunnock.'),

  reply.ask(night, '"In the kitchen, eleven till one, like I said. We were neither of us out of the other\'s sight."', {
    when: sheepish,
  }),
  reply.ask(
    night,
    '"On that stool from dusk to dawn, with the door locked, and never set foot in the house. I must have blinked."',
  ),
  reply.about(pipe, '"Keep it for now. She doesn\'t care for the smell."', { when: sheepish, listed: false }),
  reply.about(pipe, '"There she is! I had her at supper, and then I..." He sees where that is going.', {
    needs: pipe,
    opens: "discretion",
  }),
  node(
    "discretion",
    '"If a man wasn\'t on his stool all night, and there was a lady in it, would that have to go in the notebook?"',
    [
      reply.yes(`"Then spell her right. B, U, D, G, E." He takes a breath.\n\n${CONFESSION}`, confesses),
      reply.no(`"You're a good sort, Constable." He takes a breath.\n\n${CONFESSION}`, confesses),
    ],
    { insist: '"Would it, though? Yes or no?"', remind: "Dunnock is waiting for a yes or a no." },
  ),
  reply.ask(
    "his pockets, pocket, pipe, lost, patting",
    "\"I've put my pipe down somewhere. It'll be wherever I last sat.\"",
    { when: keepingWatch },
  ),
  reply.about(proposal, "\"Eleven years I've been leading up to it. You don't want to rush a thing.\""),

  reply.about(
    [shot, weight],
    '"Lead." He is quiet for a bit. "One week in August the Colonel would feed him himself, with the door shut. A tonic, he said. That marrow put on nine pounds in weight and never grew an inch. And I was proud."',
    {
      needs: shot,
      reveals: weight,
      effect: () => award(1, "learning how Goliath grew"),
    },
  ),
  reply.ask(
    marrow,
    '"I raised him from a pip. Whoever it was took the middle out of him, Constable. You have a look. Why would anybody want the middle?"',
  ),
  reply.ask(
    "the key, keys, door, lock, glasshouse",
    '"Mine\'s on a string round my neck. The spare hangs in the hall."',
  ),
  reply.ask(colonel, '"Second place, nine years running. It does something to a man. He says I\'m to go on Friday."'),
  reply.ask(budge, '"A very fine woman with pastry," says Dunnock, and his ears turn red.'),
  reply.about(dunnock, '"Thirty years here, and never lost so much as a radish."', { listed: false }),
  reply.about(rule, '"Cut open? First I\'ve heard. Well, an honest marrow has nothing to fear."'),
  reply.about([slippers, outing], '"There\'s no red clay but on my path, and that goes nowhere but the glasshouse."', {
    listed: false,
  }),
  reply.ask("show, prize, cup", '"He\'d have won by eight pounds."', { listed: false }),
  reply.ask("spade", "\"It's mine, but I'd have cleaned it after.\"", { listed: false }),
  reply.ask("pond, weed, hole", '"That weed was whole yesterday."', { listed: false }),
  reply.ask("kitchen, chairs", '"It\'s a nice warm room," he says. "So I hear."', { listed: false }),
  reply.otherwise('Dunnock turns it over slowly. "Not my side of things."'),
  reply.bye("He touches his forehead."),
]);

export const Dunnock: ModuleDefinition = {
  name: "dunnock",
  requires: [Clues, Characters],
  characters: [character(dunnock, { states: [keepingWatch, sheepish], starts: keepingWatch })],
  dialogue: [replies],
};
