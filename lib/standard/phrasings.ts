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

const RARE = `abandon absorb accept accuse add admire advance agree align alter applaud apply approach argue arm arrange
  arrest ascend assemble assist attract avoid bake balance bandage banish bark beckon become beg begin bet bind blast
  bleed bless blink block boil borrow bounce bow brace breathe brew bribe bring brush build bump burp bury calculate
  calibrate calm capture carve cast challenge change chant charge cheer choose clap click clip cock collapse comb
  comfort compare complain compliment compose concentrate confess confront conjure construct contact control convince
  cook copy cough count cram crank create crouch crumple crush cry cure dangle deal decipher decode decrease defend
  deflate defuse delete deliver deny deploy descend detonate dial die disable disarm disassemble disguise dismantle
  dismiss dissolve distract dive dodge donate drain drape dream dress drill drown dry duck eavesdrop edit eject
  embark enchant equip erase exchange execute exercise exhale explain explode explore extend extract faint fall fart
  fiddle finish fish fit flap flex flick flirt float floss focus forget forgive free freeze frighten frotz frown fry
  gasp gesture giggle glare glue grant grasp grin grind groan grow growl grunt guess hack hail hammer heal heat hiss
  hook hover howl hum hunt identify ignore imagine increase inflate inform inhale inject inquire install insult
  interrupt introduce invite invoke join juggle keep kneel land lasso laugh launch lead lean learn lend levitate link
  loosen loot love lubricate lure make manipulate mark marry measure meditate meet melt memorize mention meow mimic moan
  mop mount mutter nod obey oil paddle paint panic park pass peck pee peel perform persuade phone photograph pierce
  pillage pin pinch plant plead poison pop pounce practice praise prepare pretend print probe promise prop protect pump
  reach recharge recite record redo reel reflect refuse reject relax release remind repeat replace replay reply report
  request rescue research reset resist respond resume retract reveal reverse review revive rewind roar rob rock row
  sacrifice sail salute saw scare scatter scold scoop scrape scratch seal seduce seek select sell send sense separate
  serve sew sharpen shave sheathe shoo shower shrink shuffle sigh signal sink slam slide slip smear smile smoke smooth
  smother snap sneeze soak sob solve soothe sort spell spit splash splice split spray spread sprinkle spy squeak squirt
  stack stamp start stay stomp stop straighten stretch strip strum submit suck suggest summon surrender swap swipe tame
  tape taunt teach tease teleport test thread threaten tidy tighten tilt topple trace trade transfer transform translate
  trap treat trigger trip tune tweak type unbutton undress unequip unfold unfurl unhook unlatch unload unravel unroll
  unwind unzip vomit vote wade wag warm water weave weep weigh weld wet whisper whistle wield wiggle win wink wish
  withdraw work worship wrap wrestle wring yawn zap zip`;

const ABOUT_THE_GAME = `abilities achievements acknowledgements afterword amusing author bug bugs c cheat
  contents continue copyright credit done endnotes footnote footnotes full fullscore goal goals health hp intro
  introduction journal license map menu mode more next note notes objective objectives objects options places plot
  preferences previous progress quest quests rank recap rooms settings skills skip solution space spells spoilers stats
  status summary suspects tasks thoughts time tips tutorial verify walkthrough walkthru`;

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
      "ex/exa/exam/view/observe/see/scan/investigate/survey/regard/consider/analyze/analyse/scrutinize [thing]",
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
      "frisk/ransack/sift [thing]",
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
      "left/right/forward/forwards/onward/ahead/fore/aft/port/starboard",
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
    // As a spare line, it leaves LOAD GUN to `load` where there is a gun.
    restore: "load [raw]",
    take: [
      "pick/pickup/steal/fetch/collect/catch/snatch/gather/seize/pluck/grip/acquire/obtain/retrieve/want/need [things:loose]",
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
      "move/travel/proceed/step/crawl/sneak/creep/tiptoe/wander/march/hurry/rush/dash/sprint/continue/swim/fly/jump/sail/drive/ride/exit/leave (to) [direction]",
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
      ...orWith("assault/clobber/pummel/whip/ram/tackle/throttle/demolish/bust [thing]"),
      "kick/break/knock down/open/over [thing]",
      "kick/break/knock [thing] down/open/over",
    ],
    throwAt: "fling/lob/chuck [thing:carried] at [thing]",
    touch: "poke/prod/tickle/tap/jab [thing]",
    open: "uncork/unseal [thing]",
    untie: "unbind/untangle [thing]",
    talk: ["t/address/interview/interrogate [thing:someoneElse]", "converse with [thing:someoneElse]"],
    hug: "cuddle [thing:someoneElse]",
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
    cut: [
      ...orWith("sever/snip/slit/trim [thing]"),
      ...orWith("cut/chop/slice off/up/down/open [thing]"),
      ...orWith("cut/chop/slice [thing] off/up/down/open"),
    ],
    drink: "quaff/gulp [thing]",
    doff: ["pull/slip off [thing:worn]", "pull/slip [thing:worn] off"],
    switchOn: ["activate/start/enable/engage [thing:device]", "flip on [thing:device]"],
    switchOff: ["deactivate/stop/disengage [thing:device]", "put out [thing:lamp]", "flip off [thing:device]"],
    eat: ["consume/nibble/munch [thing:edible]", "eat up [thing:edible]", "eat [thing:edible] up"],
    unlock: { line: "use [thing] to unlock/open [thing:locked]", reversed: true },
    wear: ["try on [thing:unworn]", "put [thing:unworn] on my head"],
    jump: "leap",
    wait: ["rest/pause/zz", "do nothing"],
    sleep: ["go to sleep", "doze"],
    think: "hm/hmm/hmmm/um/contemplate",
    use: "try/operate/employ [thing]",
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
