// What there is to find out, and the notebook that keeps it.
import { Characters } from "rulewright/lib/characters";
import { Dialogue, knows, learn, subject } from "rulewright/lib/conversation";
import {
  act,
  after,
  award,
  carries,
  check,
  type Entity,
  given,
  instead,
  move,
  next,
  roomOf,
  ruleset,
  say,
  scenery,
  thing,
  verb,
  you,
} from "rulewright/lib/standard";
import { budge, colonel, dunnock, glasshouse, House, kitchen, study } from "./house.ts";

export const night = subject("night", "last night", {
  aka: [
    "alibi",
    "whereabouts",
    "evening",
    "yesterday",
    "midnight",
    "rain",
    "bed",
    "sleep",
    "watch",
    "stool",
    "saw/see/seen/heard/hear",
    "happened",
    "he/she/you was/were",
  ],
});
export const proposal = subject("proposal", "the proposal", {
  aka: ["marriage", "courting", "courtship", "engagement", "wedding", "love", "romance", "affair", "answer"],
  secret: true,
});
export const slippers = subject("slippers", "the wet slippers", { aka: ["slipper", "red clay", "mud"], secret: true });
export const weight = subject("weight", "the sudden gain in weight", {
  aka: ["nine pounds", "cheating/cheat/cheated", "fraud", "tonic", "feeding"],
  secret: true,
});
export const rule = subject("rule", "the new rule", { aka: ["rules", "cutting", "judges", "committee"], secret: true });
export const outing = subject("outing", "the midnight walk", { aka: ["stroll"], secret: true });

export const pipe = thing("pipe", "briar pipe", {
  aka: ["bowl"],
  description: "Well chewed, with a D cut in the bowl.",
});
export const shot = thing("shot", "lead shot", {
  article: "some",
  aka: ["pellets", "pellet", "lead"],
  description: "A dozen pellets, sticky with pulp. They are perfectly round, so they never came out of a gun.",
});
export const marrow = scenery("marrow", "marrow", {
  in: glasshouse,
  aka: ["goliath", "victim", "body", "remains", "pieces", "pulp", "rind", "vegetable", "plug", "hole", "middle"],
  description:
    "He was split with a spade, and his middle scooped out and taken away. One piece of rind has a neat old hole in it, stopped with a plug.",
  instead: { "take, eat, taste": "The remains must stay as they are." },
});
export const chairs = scenery("chairs", "chairs", {
  in: kitchen,
  plural: true,
  aka: ["two", "chair", "cushion", "cushions"],
  description: "Both cushions have been sat on, and for some time.",
  instead: { enter: "Not on duty." },
});
export const letter = scenery("letter", "letter", {
  in: study,
  aka: ["crumpled", "post", "envelope", "circular"],
  description:
    'It is from the Show Committee, and came by last night\'s post. "Exhibitors will please note a new rule. Following the unpleasantness at Upper Stoke, the winning marrow will be cut open on the platform."',
  instead: { take: "You have no warrant. You could READ it where it lies." },
});

const NOTES = [
  [pipe, "A pipe marked D was left in a kitchen chair."],
  [proposal, "Dunnock left his post from eleven until one. He was in the kitchen, making Mrs Budge a proposal."],
  [
    slippers,
    "Mrs Budge heard the hall door at midnight. This morning the Colonel's slippers were wet, and red with clay.",
  ],
  [outing, "The Colonel admits to a midnight walk."],
  [shot, "There was lead shot inside the marrow."],
  [weight, "The marrow gained nine pounds in weight, in a week when only the Colonel fed him."],
  [rule, "Last night the Colonel had word of a new rule: the winner will be cut open."],
] as const;

@ruleset({ requires: [House, Dialogue, Characters], world: [pipe, shot, marrow, chairs, letter] })
export class Clues {
  notes = verb(["notes/notebook/think", "read/examine/x/check/consult (my/the) notes/notebook"], { outOfWorld: true });

  @given({}) "begin: the victim is well known" = () => learn(you(), marrow);

  @given({ name: "known" }) "range: the opening names the victim and the suspects" = () => [
    ...new Set([...next<Entity[]>(), marrow(), colonel(), budge(), dunnock()]),
  ];

  @given({}) "notes: what is known so far"(actor: Entity) {
    const known = NOTES.filter(([clue]) => knows(actor, clue)).map(([, note]) => `\n- ${note}`);
    say(`Your notebook says: "Marrow, one, deceased."${known.join("")}`);
  }

  @instead({ thing: [marrow, chairs, letter] }) "search, lookUnder: a good look is enough" = (
    actor: Entity,
    thing: Entity,
  ) => act(actor, "examine", thing);

  @after({ actor: you, thing: marrow, when: (actor) => !carries(actor, shot()) }) "examine: find the shot"(
    actor: Entity,
  ) {
    move(shot(), actor);
    say("Something glints in the pulp. You pick out some lead shot, and pocket it.");
    award(1, "finding the lead shot");
    return next();
  }

  @after({ actor: you, thing: chairs, when: (actor) => !carries(actor, pipe()) }) "examine: find the pipe"(
    actor: Entity,
  ) {
    move(pipe(), actor);
    say("Down the side of one is a briar pipe, with a D cut in the bowl. You pocket it.");
    award(1, "finding the pipe");
    return next();
  }

  @instead({ thing: letter, when: () => roomOf(colonel()) === study() })
  "examine, read, take: not in front of the Colonel" =
    'The Colonel puts his hand flat on it. "Private, Constable." But he is too restless to stay in one room for long.';

  @after({ actor: you, thing: letter }) "examine: learn of the rule"(actor: Entity) {
    learn(actor, rule);
    award(1, "reading the letter");
    return next();
  }

  @check({ thing: [pipe, shot] }) "drop, putOn, insert, throwAt: evidence is kept" = "Evidence stays in your pocket.";
}
