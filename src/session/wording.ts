import { responses } from "../text/prose.ts";

export const sessionSays = responses("session", {
  banner:
    "{h}{title}{/h}{if headline}\n{headline}{/if}{if author}\nBy {author}{/if}\n{note}Release {release}{if seed}, seed {seed}{/if}{/note}",
  ending: "{h}*** {ending} ***{/h}",
  options: "You can UNDO, RESTART, RESTORE or QUIT.",
  over: "The story is over. You can UNDO, RESTART, RESTORE or QUIT.",
  undone: "The last turn is undone.",
  nothingToUndo: "There is no turn to undo.",
  barred: "What has been revealed can't be taken back.",
  ownSeat: "You can act only for your own seat.",
  notLeader: "Only the player who leads the game can do that.",
  otherSeat: "That needs an answer from another seat, which nobody here plays, so it was not done.",
  saved: 'Saved as "{name}".',
  notSaved: "Nothing was saved. {reason}",
  restored: 'Restored "{name}".',
  lost: "{note}[[The game has changed since this save was made, and no longer has {either names}.]]{/note}",
  notRestored: '"{name}" was not restored, and the game goes on as it was. {reason}',
  noSuchSave: 'There is no save called "{name}".{if names} You have {names}.{/if}',
  badName:
    "The name of a save is up to 60 letters, digits, spaces, hyphens and full stops, and does not start with a hyphen or a full stop.",
  transcriptOn: "From here on, the transcript goes to {place}.",
  transcriptOff: "The transcript is closed.",
  noTranscript: "No transcript is being kept.",
  transcriptFailed: "The transcript has stopped. {reason}",
  goodbye: "Goodbye.",
  closed: "The session has ended.",
  choices: "{prompt} {note}({either choices}){/note}",
  failed: "{note}[[The game has a fault, so nothing happened. {reason}]]{/note}",
});
