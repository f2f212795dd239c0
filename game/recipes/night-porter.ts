// A porter who lies until he is shown the evidence, and then wants a promise. The cook is talked to by menu.
import { Dialogue, node, reply, speaker, subject } from "rulewright/lib/conversation";
import { component, endStory, man, room, ruleset, Standard, thing, tx, woman } from "rulewright/lib/standard";

const Caught = component("caught");

const porter = man("porter", "porter");
const cook = woman("cook", "cook");
const ticket = thing("ticket", "dance ticket", { description: "For last night, with the porter's name on the back." });
const key = thing("key", "cellar key", { carriedBy: porter });

const night = subject("night", "last night", { aka: ["night", "alibi"] });
const cellar = subject("cellar", "the cellar", { knownBy: [porter], aka: ["wine"] });

const Porter = speaker(porter, [
  reply.hello(['"Evening," says the porter.', '"You again."']),
  reply.bye('"Mind the step."'),
  reply.ask(night, '"Dancing. The cellar was open when I got back."', { when: Caught, reveals: cellar }),
  reply.ask(night, ['"At my desk, start to finish."', '"At my desk, I said."']),
  reply.about(ticket, "He turns the colour of the ticket.", {
    needs: ticket,
    once: true,
    effect: (him) => tx.set(him, Caught()),
    opens: "promise",
  }),
  reply.ask(cellar, '"Twelve bottles short. Ask me for the key, if you want to count."'),
  reply.askFor(key, "He unhooks it from his belt.", {
    needs: cellar,
    gives: key,
    effect: () => endStory("The cellar is yours to search", { won: true }),
  }),
  reply.otherwise('"Couldn\'t say."'),
  node(
    "promise",
    '"You won\'t tell the manager?"',
    [
      reply.say("I promise, promise", '"Then ask me again about last night."'),
      reply.yes('"Yes you will, or yes you won\'t?"', { stays: true, listed: false }),
      reply.no('"Bless you. Ask me again about last night."'),
    ],
    { insist: '"Never mind that. Will you tell?"', remind: "The porter is still waiting for your answer." },
  ),
]);

const Cook = speaker(
  cook,
  [
    reply.hello("The cook does not stop chopping."),
    reply.ask(porter, '"Him? Dead on his feet all morning."'),
    reply.ask(night, '"I rang the desk twice. Nobody came."', { label: '"Did you hear anything last night?"' }),
    reply.show(ticket, '"That fell out of his coat. Show it to him."'),
  ],
  { menu: true },
);

const kitchen = room("kitchen", "Kitchen", { contains: [cook, ticket] });
const lobby = room("lobby", "Lobby", { exits: { north: kitchen }, contains: [porter] });

@ruleset({
  requires: [Standard, Dialogue],
  story: { title: "Night Porter" },
  components: [Caught],
  world: [lobby, kitchen, key],
  dialogue: [Porter, Cook],
})
export default class NightPorter {}
