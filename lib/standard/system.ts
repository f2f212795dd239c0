import { type Entity, type ModuleDefinition, rule, say } from "rulewright";
import { referents, request, responses, Story, scoreSummary, setScoreNotices, textFor, verb } from "rulewright/story";

const says = responses("system", {
  unscored: "This story keeps no score.",
  notifyOn: "You will be told when the score changes.",
  notifyOff: "You will not be told when the score changes.",
  pronouns: "{if meanings}At the moment, {meanings}.{else}No pronoun stands for anything yet.{/if}",
  meaning: '"{pronoun}" is {the things}',
  help: `Type what you want to do: TAKE LAMP, OPEN DOOR, ASK BOB ABOUT THE KEY.
Move with NORTH, SOUTH, UP and so on (N, S, U), or GO TO a place that you know. EXITS lists the ways out.
LOOK (L) describes the room, EXAMINE (X) a thing, and INVENTORY (I) what you have. WAIT (Z) lets time pass.
UNDO takes back a turn, and AGAIN (G) repeats one. SAVE and RESTORE take an optional name, and SAVES lists them. QUIT stops.`,
});

const notifying = (isOn: boolean) => (): void => {
  setScoreNotices(isOn);
  say(isOn ? says.notifyOn() : says.notifyOff());
};

function tellPronouns(player: Entity): void {
  const meanings = (["it", "him", "her", "them"] as const).flatMap((pronoun) => {
    const things = referents(player, pronoun);
    return things?.length ? [textFor(player, says.meaning({ pronoun, things }))] : [];
  });
  say(says.pronouns({ meanings }));
}

const system = <const Lines extends string | readonly string[]>(lines: Lines) => verb(lines, { outOfWorld: true });

/** The commands that are about the game, and take no time. A `[raw]` slot is a save's name. */
export const systemVerbs = {
  save: system(["save", "save (as) [raw]"]),
  restore: system(["restore/load", "restore [raw]"]),
  saves: system("saves"),
  restart: system("restart"),
  quit: system("quit/q"),
  version: system("version"),
  scriptOn: system("script/transcript (on)"),
  scriptOff: system(["script/transcript off", "unscript"]),
  score: system("score"),
  notifyOn: system("notify (on)"),
  notifyOff: system("notify off"),
  pronouns: system("pronouns/nouns"),
  help: system("help/about/commands"),
};

export const System: ModuleDefinition = {
  name: "system",
  requires: [Story],
  responses: [says],
  verbs: systemVerbs,
  rules: [
    rule.given("save", {}, (_, name?: string) => request("save", name)),
    rule.given("restore", {}, (_, name?: string) => request("restore", name)),
    rule.given("saves", {}, () => request("listSaves")),
    rule.given("restart", {}, () => request("restart")),
    rule.given("quit", {}, () => request("quit")),
    rule.given("version", {}, () => request("version")),
    rule.given("scriptOn", {}, () => request("startTranscript")),
    rule.given("scriptOff", {}, () => request("stopTranscript")),
    rule.given("score", {}, () => say(scoreSummary() ?? says.unscored())),
    rule.given("notifyOn", {}, notifying(true)),
    rule.given("notifyOff", {}, notifying(false)),
    rule.given("pronouns", {}, tellPronouns),
    rule.given("help", {}, says.help),
  ],
};
