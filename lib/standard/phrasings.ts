import { call, type Entity, given, ruleset } from "rulewright";
import { responses, verb } from "rulewright/story";
import { Clothing } from "./clothing.ts";
import { CommonVerbs } from "./common-verbs.ts";
import { Conversation } from "./conversation.ts";
import { Devices } from "./devices.ts";
import { Eating } from "./eating.ts";
import { Enquiries } from "./enquiries.ts";
import { Gestures } from "./gestures.ts";
import { Handling, orWith } from "./handling.ts";
import { neighbour, Surroundings } from "./surroundings.ts";
import { System } from "./system.ts";

const anyOf = (words: string): string => words.trim().split(/\s+/).join("/");

/** A reply that takes no time, whatever follows the first word. */
const answering = (words: string, reply: string) =>
  verb([anyOf(words), `${anyOf(words)} [text]`], { outOfWorld: true, reply });

const RARE = `accept accuse add admire agree align apply approach argue arm arrange arrest ascend assemble bake balance
  bark beg bet bind blast blink block boil borrow bounce bow breathe bribe bring brush build bury calm carve cast change
  chant charge cheer choose clap click cock comb comfort compare complain concentrate cook copy cough count crank create
  crouch crush cry cure dangle deal defend descend dial die dip disable dive dodge drain dream dress drill dry duck dunk
  eject erase exercise explain explore faint fall finish fish fit flap flex flick flirt float floss focus forget free
  frotz frown fry gesture glue grasp grin grind grow hammer heal heat hiss hook howl hum hunt ignore imagine inflate
  inhale inject install insult introduce invoke join juggle kneel land laugh launch lead lean learn link loosen love
  make marry measure meditate melt meow mount nod oil paddle paint panic park pass pee peel phone photograph pierce pin
  pinch plant plead poison pop practice print prop pump reach recite record relax release reload repeat replace reply
  report rescue reset rewind roar rock row sail salute saw scare scoop scrape scratch seal select sell send sew sharpen
  shave shower sigh signal sink slam slide slip smear smile smoke snap sneeze soak solve sort spit splash spray spread
  sprinkle squirt stack stamp start stay stomp stop stretch strip suck summon surrender swap swipe tape teach teleport
  test threaten tighten tilt trade transform translate trip tune type undress unfold unhook unload unroll unzip vomit
  wade warm water weigh wet whisper whistle wield wiggle win wink wish work wrap yawn zap zip`;

const ABOUT_THE_GAME = `achievements amusing author c cheat continue credit footnote full fullscore goals hp map menu more
  next note notes objects options places plot recap settings skip solution space stats status tasks time tutorial verify
  walkthrough walkthru`;

/** Which way a thing is pushed, pulled or turned, where that is no way out of the room. */
const WAYS =
  "back/backward/backwards/forward/forwards/left/right/over/around/aside/away/clockwise/counterclockwise/anticlockwise";
const moving = (verbs: string) => [
  `${verbs} [thing] (to) (the) ${WAYS}`,
  `${verbs} at/up/down/back/over/aside/out [thing]`,
];

const says = responses("number", { noChoice: "There is nothing to choose by number just now." });
const negativeSays = responses("negative", { notDone: "All right. Type what you do want to do." });

/** Other ways to type the standard actions, and replies to words that no story is likely to need. */
@ruleset({
  name: "phrasings",
  requires: [Surroundings, Enquiries, CommonVerbs, Conversation, Gestures, Handling, Devices, Clothing, Eating, System],
  tokens: { neighbour },
  givesWay: true,
  responses: [says, negativeSays],
  mistakes: [
    { line: "0/1/2/3/4/5/6/7/8/9/10", reply: says.noChoice },
    { line: "do not", reply: negativeSays.notDone },
    { line: "forget it", reply: negativeSays.notDone },
  ],
  grammar: {
    look: [
      "where am/are i/we",
      "where i/we am/are",
      "what/whats/where/wheres (is) this place/room",
      "what/which room/place is this",
      "what/which room am i in",
      "what/whats/who/whos (else) (is) (in) here/around",
      "what can/do i see",
      "look/l about/round",
      "have/take (a) look (around)",
      "where/whereami/ls",
    ],
    lookToward: [
      "examine/x/check/inspect/face/peer (to) [direction]",
      "look/l at/toward/towards [direction]",
      "what/whats (is/lies) (to) [direction]",
      "examine/x/look/l [neighbour]",
    ],
    examine: [
      "ex/exa/exam/view/observe/see/scan/investigate/survey/regard/consider [thing]",
      "peer/peek/stare/gaze/glance (at) [thing]",
      "look/l out/over/across/down/up/around (of/at) [thing]",
      "have/take (a) (closer/good) look at [thing]",
      "check out [thing]",
      "examine/x [thing] on (the) floor/ground",
      "what/whats (is) [thing] wearing/carrying/holding/doing",
      "what does [thing] have",
    ],
    search: [
      "what/whats (is) in/inside/on [thing]",
      "is (there) anything in/inside/on [thing]",
      "peer/peek/rummage in/into/inside/through [thing]",
    ],
    lookUnder: ["what/whats (is) under [thing]", "search/check/x under [thing]"],
    lookBehind: ["what/whats (is) behind [thing]", "search/check/x behind [thing]"],
    read: ["what does/do [thing] say", "r/browse/peruse [thing]"],
    inventory: [
      "what (do) i have (got)",
      "what have i got",
      "what am i carrying/holding/wearing",
      "what/whats/show/check/list/open/x/look (is/at) (in) (my) inventory/pockets",
      "items/invent",
    ],
    exits: [
      "where can/do/should i go",
      "what/where/which are (the) exits",
      "which way (can/do/should) (i) (go)",
      "x/look exits",
      "dirs/directions",
      "go/walk/run/turn left/right/forward/forwards/ahead/around/on/fore/aft/port/starboard",
      "left/right/forward/forwards/ahead/fore/aft/port/starboard",
    ],
    score: "what/whats (is) my/the score",
    help: [
      "what can/should/do/shall i do",
      "what now/next",
      "i dont know (what) (to) (do)",
      "how do/can i play",
      "how to play",
      "help me",
      "need/want (some) help",
      "info/instructions/verbs/h/huh/what/confused",
    ],
    version: "credits",
    take: [
      "pick/pickup/steal/fetch/collect/catch/snatch/gather/seize/pluck/grip/want/need [things:loose]",
      "like/have [things:loose]",
      "take/get [things:loose] from/off (the) floor/ground",
      "pull [things:loose] out of [source]",
    ],
    drop: [
      "put/place/set/drop/lay/throw [things:carried] (down) on/onto/to (the) floor/ground",
      "let/get go/rid of [things:carried]",
      "toss/release [things:carried]",
      "throw/toss away [things:carried]",
      "throw/toss [things:carried] away",
    ],
    insert:
      "stick/stuff/slip/slide/toss/stow/pack/deposit/jam/tuck/wedge [things:carried] in/into/inside [thing:container]",
    putOn: "hang/lay/stick/rest [things:carried] on/onto [thing:supporter]",
    go: [
      "move/travel/proceed/step/crawl/sneak/wander/continue/swim/fly/jump/sail/drive/ride/exit/leave (to) [direction]",
      "go/walk/head back/toward/towards [direction]",
      "go/walk/run/head/enter/visit [neighbour]",
    ],
    find: "look/search/hunt (around) for [thing@known]",
    climb: "go/walk/run/head up/down [thing]",
    goTo: ["go/visit/approach [thing@known]", "how do/can i get (back) to [thing@known]"],
    enter: [
      "jump/hop/step/crawl/lay (down) on/onto/in/into/through [thing:enterable]",
      "take/have a seat on/in [thing:enterable]",
      "go/walk out (of/through/by) [thing:enterable]",
    ],
    exit: [
      "rise/arise/disembark",
      "get/stand back up",
      "get to my feet",
      "stand on (the) floor/ground",
      "jump/step/hop off/out",
    ],
    getOff: "climb/jump/step/hop off/out (of) [thing:enterable]",
    attack: [
      ...orWith("stab/slap/slash/strike/smack/whack/bash/beat/strangle/swat/hurt/assail/slay/shatter/pound [thing]"),
      "kick/break/knock down/open/over [thing]",
      "kick/break/knock [thing] down/open/over",
    ],
    touch: "poke/prod/tickle/tap [thing]",
    listen: "listen at [thing]",
    greet: [
      "hey/hello/hi/howdy/greetings (there) [thing:someoneElse]",
      "good morning/afternoon/evening/day [thing:someoneElse]",
      "wave/smile/nod at/to [thing:someoneElse]",
    ],
    call: "shout/yell/scream at/to/for [thing:someoneElse]",
    push: ["shove/nudge/click [thing]", "push/press on/against [thing]", ...moving("push/press/move")],
    pull: ["yank/haul [thing]", "pull/tug on [thing]", "pull/tug [thing] up/down/out", ...moving("pull/tug")],
    turn: moving("turn/twist/rotate/flip"),
    cut: [...orWith("cut/chop/slice off/up/down/open [thing]"), ...orWith("cut/chop/slice [thing] off/up/down/open")],
    drink: "quaff [thing]",
    doff: ["pull/slip off [thing:worn]", "pull/slip [thing:worn] off"],
    switchOn: ["activate/start [thing:device]", "flip on [thing:device]"],
    switchOff: ["deactivate/stop [thing:device]", "flip off [thing:device]"],
    eat: ["consume/nibble [thing:edible]", "eat up [thing:edible]", "eat [thing:edible] up"],
    unlock: { line: "use [thing] to unlock/open [thing:locked]", reversed: true },
    wear: ["try on [thing:unworn]", "put [thing:unworn] on my head"],
    jump: "leap",
    wait: ["rest/pause/zz", "do nothing"],
    sleep: "go to sleep",
    think: "hm/hmm/hmmm/um",
    use: "try/operate [thing]",
    yes: ["yeah/yep/ok/okay/sure", "of course", "yes (,) of course"],
    no: ["nope/nah", "of course not", "no (,) of course not"],
    quit: "quit/end/exit (the) game",
    restart: "start over",
    curse: ["fuck/shit/crap/darn/drat/dammit/bother/argh/wtf (you/it/this/off)"],
  },
})
export class Phrasings {
  hint = verb(["hint/hints/clue/clues/stuck", "hint/hints [text]", "need/want a hint/clue"], {
    outOfWorld: true,
    reply: "This story offers no hints. HELP lists the usual commands.",
  });
  unavailable = answering(ABOUT_THE_GAME, "This story has no such command just now. HELP lists the usual ones.");
  needless = answering(RARE, "That is not something that you need to do here.");

  // A `reread`, so that such a line can still be speech.
  @given({ line: (line) => /^(don['’]?t|do not)\b/i.test(line) }) "reread: what is not to be done" = () => "do not";

  @given({ line: (line) => /^(shout|yell|scream) (?!(at|to|for) )/i.test(line) })
  "reread: what is shouted is said, if anyone is spoken to" = (actor: Entity, line: string) =>
    call("addressee", actor) ? line.replace(/\w+/, "say") : "shout";

  // No spare line can do this, since one with free text is not tried for a word that the game uses.
  @given({ line: (line) => /^think (about|of) /i.test(line) }) "reread: to think of is to remember" = (
    _: Entity,
    line: string,
  ) => line.replace(/\w+ \w+/, "remember");
}
