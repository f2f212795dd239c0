// ABOUT, CREDITS, and HELP on a topic.
import {
  after,
  defineOptions,
  derived,
  didYouMean,
  type Entity,
  given,
  LoadError,
  type Message,
  next,
  proofreadTemplate,
  refuse,
  responses,
  ruleset,
  System,
  storyInfo,
  tell,
  text,
  type Verdict,
  verb,
  wordsIn,
} from "rulewright/lib/standard";
import * as z from "zod";
import { nearStockNames } from "./near-names.ts";

declare module "rulewright" {
  interface RulesetOptions {
    /** A template. Those of all modules are shown, the game's first. */
    readonly about?: string;
    /** Templates, a line each. A library can give its own. */
    readonly credits?: readonly string[];
    /** By topic, a template for HELP on it, or false to drop one. */
    readonly helpTopics?: Readonly<Record<string, string | false>>;
  }
}

defineOptions(
  () => ({
    about: z.string(),
    credits: z.array(z.string()),
    helpTopics: z
      .object()
      .catchall(z.custom((one) => one === false || typeof one === "string", "must be text, or false")),
  }),
  "about",
);

const says = responses("about", {
  title: "{b}{title}{/b}{if author}, by {author}{/if}. Release {release}.",
  footer: "{note}HELP explains how to play, and CREDITS says who made this.{/note}",
  author: "{title} was written by {author}.",
  engine: "Made with Rulewright.",
  topics: "For more, type HELP and one of these: {topics}. ABOUT and CREDITS tell of the story itself.",
  unknown: "There is no help on that. Type HELP alone, or with one of these: {topics}.",
});

const stockTopics = responses("helpOn", {
  moving: `Go from place to place by the compass: NORTH, SOUTHWEST and so on, or just N and SW. There are UP, DOWN, IN and OUT as well.
EXITS lists the ways on. GO TO THE KITCHEN walks back to a place that you have been, and FIND THE KEY to where you last saw a thing.`,
  things: `EXAMINE whatever is mentioned, since that is where most clues are. You can also SEARCH a thing, or LOOK UNDER it.
TAKE, DROP, OPEN, CLOSE, WEAR and READ do as they say. Some commands take two things: PUT COIN IN BOX, UNLOCK DOOR WITH KEY.`,
  talking: `TALK TO someone, or ASK them ABOUT a thing or a person. You can also TELL them ABOUT something, and SHOW or GIVE them what you have.
To ask someone to do a thing, begin with their name and a comma: BOB, OPEN THE DOOR.`,
  typing: `Short commands work best, and one word of a thing's name is usually enough. IT means the last thing that you named, and ALL means all that fit.
You can put several commands on a line, with full stops between. AGAIN repeats the last, and OOPS and a word mends a slip of the finger.`,
  saving: `UNDO takes back a turn, as often as you like. SAVE keeps your place, under a name if you give one, and RESTORE returns to it.
SAVES lists what you have kept. RESTART begins again, and SCRIPT keeps a copy of all that you read.`,
});

const written = derived((modules) => {
  const definitions = modules.map(({ definition }) => definition);
  const topics = new Map<string, string | false | undefined>(Object.keys(stockTopics).map((name) => [name, undefined]));
  for (const { helpTopics = {} } of definitions)
    for (const [name, template] of Object.entries(helpTopics)) {
      if (template === false && !topics.has(name))
        throw new LoadError(`There is no help topic "${name}" to drop.${didYouMean(name, [...topics.keys()])}`);
      topics.set(name, template);
    }
  return {
    about: definitions.toReversed().flatMap(({ about }) => about ?? []),
    credits: definitions.toReversed().flatMap(({ credits }) => credits ?? []),
    /** A stock topic has no template here. */
    topics: new Map([...topics].flatMap(([name, one]) => (one === false ? [] : [[name, one] as const]))),
  };
});

const topicList = (): string => [...written().topics.keys()].join(", ").toUpperCase();

/** So that HELP SAVE finds "saving", and HELP SPELL finds "spells". */
const stemsIn = (words: string): string[] => wordsIn(words).map((word) => word.replace(/(?<=...)(ing|es|e|s)$/, ""));

function helpOn(typed: string): Message | undefined {
  const [wanted, names] = [wordsIn(typed), [...written().topics.keys()]];
  const name =
    names.find((one) => wordsIn(one).join() === wanted.join()) ??
    names.find((one) => wordsIn(one).some((word) => wanted.includes(word))) ??
    names.find((one) => stemsIn(one).some((stem) => stemsIn(typed).includes(stem)));
  if (name === undefined) return undefined;
  const template = written().topics.get(name);
  return template === undefined ? stockTopics[name as "moving"]() : text(template);
}

function storySlots() {
  const { id, title = id, author, release = 1 } = storyInfo();
  return { title, author, release };
}

const OUT = { outOfWorld: true } as const;

@ruleset({
  name: "about",
  requires: [System],
  responses: [says, stockTopics],
  grammar: { help: "help me" },
  solving: { shortcuts: ["about", "credits", "helpOn"] },
})
export class About {
  about = verb("about/info", OUT);
  credits = verb("credits", OUT);
  helpOn = verb("help (on/with/about) [text]", OUT);

  @given({}) "proofread: what is said of the story"(): void {
    const { about, credits, topics } = written();
    for (const one of about) proofreadTemplate(one, { about: "The text for ABOUT", slots: [] });
    for (const one of credits) proofreadTemplate(one, { about: "A line of the credits", slots: [] });
    for (const [name, one] of topics) proofreadTemplate(one ?? "", { about: `The help on "${name}"`, slots: [] });
  }

  @given({}) "audit: help topics that may be misspelt" = () =>
    nearStockNames("help topic", written().topics.keys(), Object.keys(stockTopics));

  @given({}) "about: the story"(player: Entity): void {
    for (const paragraph of [says.title(storySlots()), ...written().about.map((one) => text(one)), says.footer()]) {
      tell(player, paragraph);
      tell(player, "");
    }
  }

  @given({}) "credits: those who made it"(player: Entity): void {
    if (storyInfo().author) tell(player, says.author(storySlots()));
    for (const line of written().credits) tell(player, text(line));
    tell(player, says.engine());
  }

  @given({}) "helpOn: a topic"(player: Entity, typed: string): Verdict | undefined {
    const help = helpOn(typed);
    if (help === undefined) return refuse(says.unknown({ topics: topicList() }));
    tell(player, help);
    return undefined;
  }

  @after({ when: () => written().topics.size > 0 }) "help: list the topics"(player: Entity): Verdict {
    tell(player, says.topics({ topics: topicList() }));
    return next();
  }
}
