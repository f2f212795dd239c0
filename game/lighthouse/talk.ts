// What Tib and the keeper have to say.
import { Dialogue, reply, speaker } from "rulewright/lib/conversation";
import { delegate, type ModuleDefinition, On, within } from "rulewright/lib/standard";
import { lampRoom } from "./island.ts";
import { greatLamp } from "./light.ts";
import { Papers } from "./papers.ts";
import { keeper } from "./search.ts";
import { tib } from "./tib.ts";

const about = (words: string, tib: string, keeper: string) => reply.about(words, { tib, keeper });

/** What each would bring up unasked, which is always the business in hand. */
const NEWS = {
  tib: `{if lens is turning}"You can sign things, can't you?" says Tib, to the requisition book. "It's only a question."{else}{if great-lamp is on}{if tib is singing}She sings louder, and points at the lens.{else}"You push the lens and I sing the time," says Tib. "Only you've to tell me to."{/if}{else}{if keeper is not pinned}"Oil from the store, up the tower, fill her and light her," says Tib.{else}{if keeper is not lost}"He's in the cave off the shingle, and he'd have come out if he could," says Tib. "Come on."{else}{if tib is candid}"The bell's out past the garden," says Tib. "Hit it with something iron."{else}"He's asleep," says Tib. "There's no call to go in the cottage and look."{/if}{/if}{/if}{/if}{/if}`,
  keeper: `{if lens is turning}"Letter or book," says the keeper. "I'll think no worse of you. I'd not much room to."{else}{if keeper is pinned}"I'd get up," says the keeper, "but for this timber. It wants a lever."{else}"Never mind me," says the keeper. "Oil, lamp, lens. Tib knows."{/if}{/if}`,
};

const SUBJECTS = [
  about(
    "eyes/eye/blind/blindness/sight/cord/knots/notches/tins",
    `{if keeper is pinned}"He likes things where he can feel them," says Tib. "There's no rule against it."{else}"Since spring," says Tib. "He still does the wicks better than me."{/if}`,
    `"They went like a window steaming up. I'd have told the Board, but the Board would have answered."`,
  ),
  about(
    "hands/hand/rag/rags/bandages/blisters",
    `{if tib is candid}"It's the handle does it," says Tib. "They were all right till Sunday."{else}"Chilblains," says Tib.{/if}`,
    `"She tells me it's chilblains." His jaw works. "I can smell blood as well as the next man."`,
  ),
  about(
    "annie/mother/mum/mam/daughter/father/parents/grave/headstone/photograph/photo/assistant",
    `"Mam was assistant here. It was her chest. The doctor's boat needed a form."`,
    `"Annie was the best assistant in the service. It's a two-handed light. It always was."`,
  ),
  about(
    "letter/envelope/dismissal",
    `"Good news comes in a parcel," says Tib.`,
    `"I've been expecting it since Easter. It's a relief to know it has boots."`,
  ),
  about(
    "book/requisition/requisitions/request/requests",
    `"I wrote the last one. I put please. He said not to waste the stamp."`,
    `"Whoever answers it has a fine regular hand, Tib tells me. I've often thought about him."`,
  ),
  about(
    "bell/clapper/whistle/pan/iron",
    `{if keeper is lost}"The bell's on the point, past the garden. Its clapper fell in the sea. The heaviest iron we've got is the frying pan."{else}"That was our only pan," says Tib, with some respect.{/if}`,
    `"A shade flat, I thought. Was that my frying pan?"`,
  ),
  about(
    "oil/paraffin/store/can/hatch/bar/latch",
    `{if store-door is locked}"The bar's dropped inside the store again. I can get through the hatch, if I'm lifted and I've the lantern."{else}"One can a night," says Tib. "It goes in the great lamp."{/if}`,
    `"In the store, east of the yard. If the bar's down, put Tib through the hatch."`,
  ),
  about(
    "key/door",
    `{if keeper is pinned}"Grandad keeps the tower key on him. It's a regulation."{else}"He gave it you," says Tib.{/if}`,
    `{if keeper is pinned}"It leaves me when I'm relieved or on my feet. Get me on my feet."{else}"It turns the usual way."{/if}`,
  ),
  about(
    "song/rhyme/sing/singing/tune",
    `"Mam made it up. It's ten seconds long, and it's not about you specially."`,
    `"I've never heard it," says the keeper, "officially."`,
  ),
  about(
    "lens/clockwork/wire/weight/log/handle",
    `{if tib is candid}"The wire broke in September. You can push the lens round by hand. It's only till morning."{else}"It's all in good order," says Tib, as if reading it.{/if}`,
    `"I pushed it till I walked through a pane. Then she did. Seventy-one nights."`,
  ),
  about(
    "lantern/matches/dark",
    `"The lantern lives in the kitchen. If you leave it about I'll only have to bring it."`,
    `"I find I save a good deal on matches."`,
  ),
  about(
    "light/lamp/tower/lighthouse",
    `{if lens is turning}"You weren't bad," says Tib. "After about two."{else}{if tib is candid}"It's never been out before. Not one night. It wants oil, and lighting, and turning."{else}"It's just late," says Tib. She does not look at it.{/if}{/if}`,
    `"One flash in ten seconds, sunset to sunrise. Thirty-one years, and never late till this."`,
  ),
  about(
    "packet/ship/marigold/steamer/tines/reef/sandvoe",
    `"The packet comes by every Friday night. She steers by us to miss the Tines."`,
    `"Captain Flett trusts this light like his own mother. That's the trouble."`,
  ),
  about(
    "timber/beam/leg/lever/oar/cave/caves/kettle/blowhole/driftwood/firewood/coal",
    `"The caves are where the firewood washes up. The oar's in the boathouse, and I'm not allowed either."`,
    `{if keeper is pinned}"I pulled out a stick and the rest followed. The oar from the boathouse would lift it."{else}"Bruised. I'll not be claiming for it."{/if}`,
  ),
  about(
    "boat/dinghy/island/rock/skerry/home/garden/kale/school",
    `"I was born here," says Tib. "I've seen the mainland. It's all right."`,
    `"Eleven acres, and I know every one by the shins."`,
  ),
  about(
    "bolster/turnip/sleeper/bed/cold",
    `{if tib is candid}"It worked on the minister," says Tib.{else}"It's very catching," says Tib.{/if}`,
    `"I'm told it's a good likeness."`,
  ),
  about(
    "board/me/myself/clerk",
    `"I thought you'd be bigger," says Tib, "from the letters."`,
    `"I've served the Board all my life and never met it. You're shorter of breath than I'd pictured."`,
  ),
  about(
    "keeper/grandad/grandfather/grandpa/rendall/magnus/him/himself",
    `{if keeper is pinned}${NEWS.tib}{else}"He's the best keeper on the coast," says Tib. "Write that down."{/if}`,
    `"Principal Keeper. It sounds better when there's another."`,
  ),
  about(
    "tib/herself/her/girl/child/granddaughter",
    `"I'm eleven. I'm not on the strength, so I don't cost anything."`,
    `"She should be at school, and asleep, and eleven. I know it."`,
  ),
  about("help/hint/do/next", NEWS.tib, NEWS.keeper),
];

const BLANK = {
  tib: `{cycle}"I don't know about that," says Tib. "I know about the light."{or}Tib shrugs, inside the jersey.{/cycle}`,
  keeper: `"That's outside my duties," says the keeper.`,
};

/** Once the lamp is lit, to speak of the song is to ask for it. */
const SONG = [reply.about, reply.askFor].map((way) =>
  way(
    "song/rhyme/sing/singing/tune/pace",
    { tib: "" },
    {
      when: (_, player) => within(lampRoom)(player) && greatLamp().has(On),
      effect: (singer, player) => delegate("order", player, singer, "sing", []),
    },
  ),
);

// To ask for a thing is an order to give it, which the chapters answer.
const otherwise = reply.otherwise(BLANK, { to: ["ask", "tell", "show", "say", "yes", "no"] });
const REPLIES = [...SONG, ...SUBJECTS, reply.talk(NEWS), reply.askFor("help/hint", NEWS), otherwise];

export const Talk: ModuleDefinition = {
  name: "talk",
  requires: [Papers, Dialogue],
  dialogue: [speaker([tib, keeper], REPLIES, { listed: false })],
  reword: { "dialogueTopics.none": "You can ask {the speaker} about anything that you have seen or heard of." },
};
