import { a, check, type Entity, given, refuse, ruleset, stop, type Verdict } from "rulewright";
import { act, narrate, quietly, responses, verb } from "rulewright/story";
import { Closed, Container, Openable, Supporter, Vehicle } from "./components.ts";
import { Entering } from "./entering.ts";
import { vehicleOf } from "./going.ts";
import { orWith } from "./handling.ts";
import { shownIn } from "./listing.ts";
import { firstOpen } from "./opening.ts";
import { People } from "./people.ts";
import { Putting } from "./putting.ts";

const idle = (refusal: string) => ({ refusal }) as const;
const afar = (refusal: string) => ({ refusal, needs: ["scope", "scope"] }) as const;
// The actor comes first, so that a noun which is the actor reads as "yourself".
const inVain = (doing: string) => idle(`{The actor} [would] get nowhere by ${doing}.`);
const pointless = (doing: string) => inVain(`${doing}{if thing} {the thing}{/if}`);
const pointlessWith = (doing: string) => inVain(`${doing} {the thing} with {the other}`);

const says = responses("empty", {
  already: "There [are] nothing {how} {the thing}.",
  done: "{The actor} [take] {the things} from {the thing}, and [put] {them things} {if other}{if into}in{else}on{/if} {the other}{else}down{/if}.",
});

const driveSays = responses("drive", {
  onFoot: "First get in or on something that can be driven or ridden.",
  whichWay: "Say which way to go.",
});

/** Verbs that players often try. Each only answers until a game has a rule for it, and a game's own takes its place. */
@ruleset({
  name: "common-verbs",
  requires: [Entering, Putting, People],
  responses: [says, driveSays],
  givesWay: true,
  mistakes: [{ line: "drive/ride/steer", when: (actor: Entity) => !vehicleOf(actor), reply: driveSays.onFoot }],
})
export class CommonVerbs {
  pour = verb(
    [
      "pour/spill/tip (out) [thing:carried]",
      "pour/spill/tip [thing:carried] out",
      "pour/spill/tip [thing:carried] (out) on/onto (the) floor/ground",
      "pour/spill/tip [thing:carried] in/into/on/onto/over/down [thing]",
    ],
    idle("Nothing [pour] from {the thing}."),
  );
  fill = verb(
    ["fill/refill (up) [thing]", "fill/refill (up) [thing] with/from/at/in [thing]"],
    idle("{The thing} [don't need] filling."),
  );
  empty = verb(
    [
      "empty/dump/unpack (out) [thing]",
      "empty/dump [thing] out",
      "empty/dump [thing] (out) on/onto (the) floor/ground",
      "empty/dump [thing] in/into/on/onto [thing]",
    ],
    idle("{The thing} [aren't] something to empty."),
  );
  dip = verb("dip/dunk [thing:carried] in/into [thing]", idle("{The other} [aren't] something to dip things in."));
  knock = verb(
    ["knock/rap/bang (on/at) [thing]", "tap on/at [thing]", "knock"],
    idle("{The actor} [knock]{if thing} on {the thing}{/if}, and [get] no answer."),
  );
  dig = verb(["dig", "dig (a) hole", ...orWith("dig (in/up) [thing]")], pointless("digging"));
  shake = verb("shake/rattle/jiggle [thing]", pointless("shaking"));
  /** KICK is a word for `attack` until a rule names this. */
  kick = verb("kick [thing]");
  follow = verb("follow/chase/pursue [thing:someoneElse]", afar("{The thing} [aren't] going anywhere."));
  shoot = verb(
    [...orWith("shoot/fire (at) [thing]"), { line: "shoot/fire [thing:carried] at [thing]", reversed: true }],
    afar("Shooting [won't] help here."),
  );
  play = verb(["play", "play (with/on) [thing]"], idle("This [aren't] the time for playing."));
  drive = verb("drive/ride/steer [thing]", idle("{The thing} [won't] take {the actor} anywhere."));
  write = verb(
    ["write/draw/sign/scribble/sketch", ...orWith("write/draw/sign/scribble/sketch (on/in) [thing]")],
    idle("{The actor} [have] nothing to set down."),
  );
  ring = verb("ring [thing]", idle("{The thing} [don't ring]."));
  blow = verb("blow (on/in/into/out) [thing]", pointless("blowing on"));
  wash = verb(["wash/rinse/bathe", "wash/rinse/bathe [thing]"], pointless("washing"));
  lift = verb(["lift/raise/hoist (up) [thing]", "lift/raise [thing] up"], pointless("lifting"));
  lower = verb("lower [thing]", pointless("lowering"));
  pry = verb(orWith("pry/prise/force (open) [thing]"), pointless("forcing"));
  tear = verb(["tear/rip (up/off/open) [thing]", "tear/rip [thing] up/off/open"], pointless("tearing"));
  bend = verb(["bend/fold (up) [thing]", "bend/fold [thing] up"], pointless("bending"));
  spin = verb(["spin", "spin/wind/twirl [thing]"], pointless("spinning"));
  mix = verb(["mix/combine/stir [thing] with/and/in/into [thing]", "mix/stir [thing]"], pointless("mixing"));
  plug = verb(
    ["plug (in) [thing]", "plug [thing] in", "plug/connect [thing] in/into/to [thing]"],
    idle("{The thing} [have] nothing to plug in."),
  );
  unplug = verb("unplug/disconnect [thing]", idle("{The thing} [aren't] plugged in."));
  extinguish = verb("extinguish/douse/snuff (out) [thing]", idle("{The thing} [aren't] burning."));
  load = verb(
    [...orWith("load/reload [thing]"), { line: "load [thing:carried] in/into/on/onto [thing]", reversed: true }],
    idle("{The thing} [don't need] loading. RESTORE brings back a saved game."),
  );
  // These are not forms of `touch` and the rest, whose rules take it that a bare hand is used.
  touchWith = verb(
    [
      "touch/feel/poke/prod/tickle/tap [thing] with [thing:carried]",
      { line: "touch [thing:carried] to [thing]", reversed: true },
    ],
    pointlessWith("touching"),
  );
  rubWith = verb(
    [
      "rub/clean/polish/wipe/scrub/wash [thing] with [thing:carried]",
      { line: "rub/wipe [thing:carried] on/onto/against/over [thing]", reversed: true },
    ],
    pointlessWith("rubbing"),
  );
  pushWith = verb("push/press/move [thing] with [thing:carried]", pointlessWith("pushing"));
  pullWith = verb("pull/drag/tug [thing] with [thing:carried]", pointlessWith("pulling"));
  turnWith = verb("turn/rotate/twist/screw/unscrew [thing] with [thing:carried]", pointlessWith("turning"));
  hitAgainst = verb("hit/strike/bang/smash/break [thing:carried] on/against [thing]", idle("Force [won't] help here."));
  pet = verb("pet/pat/stroke/caress [thing]", pointless("patting"));
  point = verb(["point/aim (at/to) [thing]", "point/aim [thing] at [thing]"], afar("Nobody [take] any notice."));
  waveAt = verb("wave/brandish [thing:carried] at/to/toward/towards/over [thing]", { needs: ["reach", "scope"] });
  thank = verb(
    ["thank/thanks (you)", "thank/thanks (you) [thing:someoneElse]"],
    afar("{The actor} [murmur] {their actor} thanks."),
  );
  hide = verb(["hide", "hide in/under/behind [thing]"], idle("{The actor} [have] no need to hide."));
  remember = verb(["remember/recall", "remember/recall [text]"], idle("Nothing more [come] to mind."));
  xyzzy = verb(
    { line: "xyzzy/plugh/plover/abracadabra", secret: true },
    idle("If that was ever magic, it [have] worn off."),
  );

  @given({}) "kick: as any other attack" = (actor: Entity, thing: Entity) => act(actor, "attack", thing);

  @given({}) "waveAt: as any other waving" = (actor: Entity, thing: Entity) => act(actor, "brandish", thing);

  @given({ thing: Vehicle }) "drive: get in, and then say which way" = (actor: Entity, thing: Entity) =>
    vehicleOf(actor) === thing ? refuse(driveSays.whichWay()) : act(actor, "enter", thing);

  @check({ thing: a(Container, Openable) }) "empty: first open it" = firstOpen;

  @given({ thing: [Container, Supporter] })
  "empty: take and put down each thing"(actor: Entity, thing: Entity, other?: Entity): Verdict | undefined {
    const how = thing.has(Container) ? "in" : "on";
    const held = thing.has(Closed) ? [] : shownIn(thing, actor, how).filter((one) => one !== actor && one !== other);
    if (held.length === 0) return refuse(says.already({ thing, how }));
    const putAway = (one: Entity) =>
      other ? quietly(actor, other.has(Container) ? "insert" : "putOn", one, other) : quietly(actor, "drop", one);
    const things = held.filter((one) => !(quietly(actor, "take", one) ?? putAway(one)));
    if (things.length === 0) return stop();
    narrate(says.done({ actor, thing, things, other, into: other?.has(Container) }));
    return undefined;
  }
}
