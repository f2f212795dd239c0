/** Nouns that a player does not expect to examine, in the singular. */
export const INTANGIBLES: ReadonlySet<string> = new Set(
  [
    // Where something is, and its measure.
    "north south east west northeast northwest southeast southwest left right top bottom side end edge middle centre center",
    "front back rear corner inside outside direction distance height length width depth level size shape surface",
    "way exit entrance place room area space spot part rest half quarter foot feet inch yard mile metre meter acre",
    "here there overhead underfoot upstairs downstairs ahead beyond heart square circle",
    // How much of it there is.
    "lot deal number couple pair dozen score row line pile heap stack bunch set series sort kind piece bit patch",
    "mass handful scrap trace hint layer collection array assortment variety jumble tangle expanse stretch",
    // When.
    "time moment second minute hour day night week month year century age morning afternoon evening dawn dusk",
    "today tonight yesterday tomorrow spring summer autumn fall winter season past future while",
    // What is sensed and is no thing.
    "air light dark darkness gloom shadow shade sunlight daylight moonlight glow gleam colour color silence quiet",
    "sound noise echo hum smell scent odour odor stink taste cold heat warmth chill damp draught draft breeze weather",
    "view sight look glance glimpse sign appearance",
    // What the player measures by.
    "eye ear nose breath skin shoulder rib waist knee ankle",
    // What is thought.
    "thing something nothing anything everything someone somebody nobody anyone anybody everyone everybody one other",
    "idea thought mind memory feeling sense mood hope fear luck doubt reason purpose use need fact matter chance",
    "life death home work order care attention interest business trouble effort state course name world use turn",
  ]
    .join(" ")
    .split(" "),
);

export const ABSTRACT_ENDING = /..(ness|ity|ism|ship|ence|ency|ancy|tude)$/;
