// The letter, the book and the boat: every way in which the clerk can close the file.
import {
  a,
  any,
  anything,
  check,
  type Entity,
  equals,
  given,
  instead,
  is,
  Observer,
  pass,
  refuse,
  ruleset,
  say,
  type Verdict,
  when,
} from "rulewright";
import {
  act,
  award,
  banish,
  confirm,
  doing,
  during,
  endStory,
  forEachPlayer,
  involving,
  move,
  scene,
  scenery,
  sees,
  text,
  thing,
  toActor,
} from "rulewright/lib/standard";
import { Light } from "./light.ts";
import { playerHas, the } from "./state.ts";

const isMorning = during("morning");
const isNight = (): boolean => !isMorning();
const toTheBoat = any(equals("east"), equals("outside"));

function finish(ending: string, epilogue: string): void {
  say(toActor(text(epilogue)));
  endStory(ending, { won: ending === "The Keeper Will Not Make Do" });
}

@ruleset({
  name: "papers",
  requires: [Light],
  scenes: { morning: { begins: () => scene("approach").ending === "saved" } },
  grammar: { burn: "destroy [thing]" },
  world: [
    thing("letter", "letter", {
      carriedBy: "player",
      aka: ["envelope", "notice", "dismissal"],
      description:
        "You drafted it yourself.\n\n{i}To M. Rendall, Keeper. The light having been reported irregular, and your returns being in a hand not your own, you are dismissed the service and will quit the station with any dependants.{/i}\n\nIt has no force until you give it to him.",
    }),
    scenery("pen", "pen", {
      partOf: "player",
      description: "Good for any sum up to fifty pounds. It has never gone above nine.",
    }),
    scenery("book", "requisition book", {
      on: "table",
      aka: ["requisitions", "request", "requests", "page", "form"],
      description:
        "The keeper's requests, with the Board's replies pasted in.\n\n{i}One clapper, for fog bell.{/i} The keeper will make do.\n{i}One latch, for oil store.{/i} The keeper will make do.\n{i}Ninety feet of wire, for clockwork. Urgent.{/i} The keeper will make do.\n\nThe initials are yours. The last entry, in round careful writing, was never sent: {i}One assistant keeper, please.{/i} There is a space beside it for an officer to sign.",
    }),
    scenery("dinghy", "dinghy", {
      in: "boathouse",
      aka: ["boat", "station", "nose"],
      description:
        "Small, but dry inside. With an oar you could scull her to the mainland and leave all this to someone else.",
    }),
  ],
})
export class Papers {
  @check(
    Observer,
    doing("drop", "putOn", "insert", "putUnder", "putBehind", "throwAt", "throwToward"),
    involving("letter"),
  )
  "act: the letter is not left lying about"(): Verdict {
    return refuse("You signed for it. It stays with you until it is delivered or destroyed.");
  }

  @given(Observer, doing("drop"), involving("letter"))
  "isUnlisted: dropping the letter"(): boolean {
    return true;
  }

  @instead(Observer, doing("open"), involving("letter"))
  "act: opening the letter is reading it"(player: Entity): Verdict | undefined {
    return act(player, "examine", the("letter"));
  }

  @instead(Observer, doing("open", "search"), involving("book"))
  "act: opening the book is reading it"(player: Entity): Verdict | undefined {
    return act(player, "examine", the("book"));
  }

  @instead(Observer, doing("give", "show"), involving("letter", "tib"))
  "act: Tib won't touch the letter"(): Verdict {
    return refuse(`Tib puts her hands behind her. "I know what it is," she says. "It's thin."`);
  }

  @instead(Observer, doing("give", "show"), involving("letter", "keeper"))
  "act: handing the keeper the letter is delivering it"(player: Entity): Verdict | undefined {
    return act(player, "deliver", the("letter"));
  }

  @instead(Observer, doing("cut", "attack"), involving("letter"))
  "act: any violence to the letter is burning it"(player: Entity): Verdict | undefined {
    return act(player, "burn", the("letter"));
  }

  @instead(Observer, doing("insert", "putOn", "throwAt", "burn"), involving("letter", "range"))
  "act: the range is for burning the letter"(player: Entity): Verdict | undefined {
    return act(player, "burn", the("letter"));
  }

  @instead(Observer, is("letter"), anything)
  "burn: it doesn't matter with what"(player: Entity, letter: Entity): Verdict | undefined {
    return act(player, "burn", letter);
  }

  @instead(Observer, doing("use"), involving("pen"))
  "act: the pen is for the book"(player: Entity): Verdict | undefined {
    return sees(player, the("book")) ? act(player, "sign", the("book")) : pass;
  }

  @instead(Observer, "entity", is("pen"))
  "sign: with the pen, of course"(player: Entity, thing: Entity): Verdict | undefined {
    return act(player, "sign", thing);
  }

  @check(Observer, is("letter"))
  @when(isNight)
  "deliver: not while the light is out"(player: Entity): Verdict {
    return refuse(
      sees(player, the("keeper"))
        ? `"I know what that is by the crackle," says the keeper. "It'll keep till morning. The light won't."`
        : "It must be put into the keeper's own hand.",
    );
  }

  @check(Observer, is("letter"))
  @when(isNight)
  "burn: not the letter, not yet"(): Verdict {
    return refuse("The thought is so new that you put it by, to look at in the morning.");
  }

  @check(Observer, is("book"))
  @when(isNight)
  "sign: not before the inspection is over"(): Verdict {
    return refuse(
      "An officer may sign only after a full night's inspection, with the light burning. You wrote that rule.",
    );
  }

  @instead(Observer, doing("enter", "push", "use", "climb"), involving("dinghy"))
  "act: boarding the dinghy is launching her"(player: Entity): Verdict | undefined {
    return act(player, "launch", the("dinghy"));
  }

  @check(Observer, is("dinghy"))
  "launch: needs the oar"(player: Entity): Verdict {
    return sees(player, the("oar")) ? pass : refuse("Without an oar she would only take you to the Tines.");
  }

  @given(Observer, is("dinghy"))
  "launch: going home"(player: Entity): Verdict | undefined {
    if (!confirm(player, "Leave the island, with the light still out?"))
      return refuse("You take your hand off the boat.");
    finish(
      "Not Your Department",
      "Nobody tries to stop you. A small figure stands on the slip until you can no longer tell her from the posts.\n\nYou are at the Sandvoe Arms by ten, and have ordered a chop, when the lifeboat gun goes off and the room empties. The letter can go by post. You find that you do not want the chop.",
    );
    return undefined;
  }

  @given(equals("approach"), equals("saved"))
  "sceneEnds: the packet turns away"(): void {
    say(
      "On the ninth flash the packet's green lamp winks out, and her whole lit length swings by, so close to the Tines that the spray shines. She gives one short toot, as to a man who is late for work.\n\nThen there are eleven more hours. Your palms go at about midnight. Some time after that the song stops, because the singer is asleep against the wall, and you find that you have the tune.",
    );
  }

  @given(equals("morning"))
  "sceneBegins: breakfast"(): void {
    forEachPlayer((player) => move(player, the("kitchen")));
    for (const id of ["tib", "keeper"]) move(the(id), the("kitchen"));
    banish(the("lantern"));
    say("");
    say(
      `At sunrise you carry her down. The keeper has made tea, by the notches.\n\n"That's your boat at the landing," he says. "I believe you've a letter for me. Give it here or put it in the range, as you think right. And if there's anything else on that table wants an officer's attention, you'll not be this way again."`,
    );
  }

  @given(Observer, is("letter"))
  "deliver: by the book"(): void {
    finish(
      "By the Book",
      `He cannot read it, so Tib reads it to him, and does not stumble over "dependants".\n\nEvery word is true. By Christmas he is in the Seamen's Home and she is in an orphanage a long way inland, where she is said to sleep badly. The new keeper writes at once for ninety feet of wire. You send it by return, and it does not help.`,
    );
  }

  @given(Observer, is("letter"))
  "burn: the letter"(_: Entity, letter: Entity): void {
    banish(letter);
    say(
      `The Board uses very good paper, and it burns beautifully.\n\n"That's kindly meant," says the keeper. "It's the same winter coming, mind, and the same two of us." Tib is looking hard at the requisition book.`,
    );
  }

  @check(a(Observer, isMorning), "string")
  "go: in the morning there is only the boat"(): Verdict {
    return refuse("Your boat is waiting, and the way to it is east.");
  }

  @instead(a(Observer, isMorning), toTheBoat)
  "go: leaving with nothing to report"(): void {
    finish(
      "Nothing to Report",
      "You report that you found the station in good order, and lost the letter overboard. You send the wire at your own expense.\n\nIt holds them for two more winters. On clear nights you walk out to the end of Sandvoe pier and count the flashes, and when they come a little slow you know who is tired.",
    );
  }

  @instead(a(Observer, isMorning), toTheBoat)
  @when(() => playerHas("letter"))
  "go: not with the matter open"(): Verdict {
    return refuse(
      "You have never left a file open. You could give the keeper the letter, or burn it, or sign the book.",
    );
  }

  @given(Observer, is("book"))
  "sign: one assistant keeper"(): void {
    award(5, "signing the book");
    finish(
      "The Keeper Will Not Make Do",
      `You can barely hold the pen. You approve the clapper, the latch and the wire, and add a frying pan and an oar. Beside "One assistant keeper, please" you write "Granted". The form requires a name, and you know of only one candidate who has the tune.\n\nTib reads it upside down. "You're slow on the stairs," she says.\n\n"So were you," says the keeper, and feels along the shelf for a third cup.\n\nThe boat goes back with the requisition and your resignation{if letter is held}, and the letter goes in the range{/if}. That night the light is lit on the minute, and Tib sleeps eleven hours in her own bed.`,
    );
  }
}
