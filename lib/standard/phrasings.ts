import { given, ruleset } from "rulewright";
import { responses, verb } from "rulewright/story";
import { Clothing } from "./clothing.ts";
import { CommonVerbs } from "./common-verbs.ts";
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

const RARE = `accept accuse admire agree align apply approach argue arrest ascend assemble bake balance bark beg bind
  block boil borrow bounce bow breathe bribe bring brush build bury calm cast change charge cheer choose clap click comb
  comfort compare complain concentrate cook copy cough count crank crouch crush cry cure dangle deal defend descend dial
  die dip disable dive dodge drain dream dress drill dry duck erase exercise explain explore faint fall finish fish
  flap flick flirt float focus forget free frown gesture glue grasp grin grind grow hammer heal heat hiss hook
  howl hum hunt ignore imagine inflate inject install insult introduce invoke join juggle kneel land laugh launch lead
  lean learn link loosen love make marry measure meditate melt meow mount nod oil paddle paint panic park pee
  peel phone photograph pinch plant plead pop practice print pump reach relax release replace reply report rescue
  reset rewind rock row sail saw scare scrape scratch seal select sell send sew sharpen shave shower sigh signal sink
  slam slide slip smile smoke sneeze soak solve spit splash spray spread sprinkle start stay stomp stop stretch strip suck
  summon surrender swap teach teleport test threaten tighten tilt trade transform translate trip tune type undress unfold
  unhook unroll unzip vomit wade warm water weigh wet whisper whistle wield wiggle win wink work wrap yawn zap zip`;

const ABOUT_THE_GAME = `achievements amusing author c cheat continue credit footnote full fullscore goals hp map menu more
  next note notes objects options places plot recap settings skip solution space stats status tasks time tutorial verify
  walkthrough walkthru`;

const says = responses("number", { noChoice: "There is nothing to choose by number just now." });
const negativeSays = responses("negative", { notDone: "All right. Type what you do want to do." });

/** Other ways to type the standard actions, and replies to words that no story is likely to need. */
@ruleset({
  name: "phrasings",
  requires: [Surroundings, Enquiries, CommonVerbs, Gestures, Handling, Devices, Clothing, Eating, System],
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
      "ex/exa/exam/view/observe/see/scan/investigate/survey [thing]",
      "peer/peek/stare/gaze/glance (at) [thing]",
      "look/l out/over/across/down/up/around (of/at) [thing]",
      "have/take (a) (closer/good) look at [thing]",
      "check out [thing]",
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
      "go/walk/run/turn left/right/forward/forwards/ahead/around/on",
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
      "pick/pickup/steal/fetch/collect/catch/snatch/gather/seize/want/need [things:loose]",
      "like/have [things:loose]",
    ],
    drop: [
      "put/place/set/drop/lay/throw [things:carried] (down) on/onto/to (the) floor/ground",
      "let/get go/rid of [things:carried]",
      "toss/release [things:carried]",
      "throw/toss away [things:carried]",
      "throw/toss [things:carried] away",
    ],
    insert: "stick/stuff/slip/slide/toss/stow [things:carried] in/into/inside [thing:container]",
    putOn: "hang/lay/stick/rest [things:carried] on/onto [thing:supporter]",
    go: [
      "move/travel/proceed/step/crawl/sneak/wander/continue/swim/fly/jump/sail/drive/ride/exit/leave (to) [direction]",
      "go/walk/head back/toward/towards [direction]",
      "go/walk/run/head/enter/visit [neighbour]",
    ],
    find: "look/search/hunt (around) for [thing@known]",
    climb: "go/walk/run/head up/down [thing]",
    goTo: ["visit/approach [thing@known]", "how do/can i get (back) to [thing@known]"],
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
    attack: [
      ...orWith("stab/slap/slash/strike/smack/whack/bash/beat/strangle/swat/hurt [thing]"),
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
    push: "shove/nudge/click [thing]",
    pull: "yank/haul [thing]",
    switchOn: "activate/start [thing:device]",
    switchOff: "deactivate/stop [thing:device]",
    eat: ["consume/nibble [thing:edible]", "eat up [thing:edible]", "eat [thing:edible] up"],
    unlock: { line: "use [thing] to unlock/open [thing:locked]", reversed: true },
    wear: ["try on [thing:unworn]", "put [thing:unworn] on my head"],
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
}
