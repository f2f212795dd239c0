import { responses } from "rulewright/lib/standard";

export const says = responses("liquid", {
  filled:
    "{The actor} {if isFull}[fill] {the vessel} with {liquid} from {the source}{else}[pour] all the {liquid} from {the source} into {the vessel}{/if}.",
  mixed: "The mixture [turn] into {liquid}.",
  spilt: "{The actor} [pour] the {liquid} {if other}{if into}into{else}over{/if} {the other}{else}away{/if}.",
  drunk: "{The actor} [drink] {if isLast}the last{else}some{/if} of the {liquid}.",
  dipped: "{The actor} [dip] {the thing} in the {liquid}.",
  tasted: "It [taste] like {liquid}.",
  empty: "{The thing} [are] empty.",
  dry: "There [are] nothing to draw from {the thing}.",
  full: "{The thing} [are] full already.",
  shut: "{The thing} [are] shut.",
  itself: "{The thing} [can't] be poured into {themselves thing}.",
  noSource: "{The actor} [see] nothing to fill {the thing} from.",
  whichSource: "Say what to fill {the thing} from.",
  noVessel: "{The actor} [would] need something to carry the {liquid} in.",
  noWater: "That needs some water in hand.",
  fixed: "{The thing} [can't] be tipped up.",
  noMix: "Adding {liquid} [would] only spoil the {old}.",
  undrinkable: "The {liquid} [are] not fit to drink.",
  removed:
    "{note}[[The game has changed since this save was made, and no longer has the {liquid} that was in {the thing}.]]{/note}",
  fullNote: "full of {liquid}",
  partNote: "partly full of {liquid}",
  emptyNote: "empty",
  state: "{The thing} [are] {level}.",
  measured:
    "{The thing} [hold] {words amount} {plural amount measure} of {liquid},{if room} and [have:thing] room for {words room} more{else} and [are:thing] full{/if}.",
});
