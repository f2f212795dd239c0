import { type Entity, type ModuleDefinition, type RuleDefinition, rule, say } from "rulewright";
import { referents, request, responses, Story, scoreSummary, setScoreNotices, textFor } from "rulewright/story";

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

/** By action: its grammar, and what it does. A `[raw]` slot is a save's name. */
const COMMANDS: Record<string, [grammar: string[], run: (player: Entity, name?: string) => void]> = {
  save: [["save", "save (as) [raw]"], (_, name) => request("save", name)],
  restore: [["restore/load", "restore/load [raw]"], (_, name) => request("restore", name)],
  saves: [["saves"], () => request("listSaves")],
  restart: [["restart"], () => request("restart")],
  quit: [["quit/q"], () => request("quit")],
  version: [["version"], () => request("version")],
  scriptOn: [["script/transcript (on)"], () => request("startTranscript")],
  scriptOff: [["script/transcript off", "unscript"], () => request("stopTranscript")],
  score: [["score"], () => say(scoreSummary() ?? says.unscored())],
  notifyOn: [["notify (on)"], notifying(true)],
  notifyOff: [["notify off"], notifying(false)],
  pronouns: [["pronouns/nouns"], tellPronouns],
  help: [["help/about/commands"], () => say(says.help())],
};

/** The commands that are about the game, and take no time. */
export const System: ModuleDefinition = {
  name: "system",
  requires: [Story],
  responses: [says],
  outOfWorld: Object.keys(COMMANDS),
  grammar: Object.fromEntries(Object.entries(COMMANDS).map(([verb, [lines]]) => [verb, lines])),
  rules: Object.entries(COMMANDS).flatMap(([verb, [lines, run]]): RuleDefinition[] => [
    rule.given(verb, ["entity"], run),
    ...(lines.some((line) => line.includes("[")) ? [rule.given(`${verb}: by name`, ["entity", "string"], run)] : []),
  ]),
};
