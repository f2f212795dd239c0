// What the rooms of each level may be. No chamber is used twice in a game.

/** `features` are the words of the description that can be examined, and `closer` is what that tells. */
export type Chamber = readonly [name: string, description: string, features: string, closer: string];

export interface Level {
  readonly name: string;
  readonly chambers: readonly Chamber[];
}

// biome-ignore format: a chamber to a line
export const LEVELS: readonly Level[] = [
  {
    name: "The Cloisters",
    chambers: [
      ["Refectory", "The long table is still laid for forty. Moss has had the bread.", "table moss bread", "Thirty-nine places were left in a hurry. The one at the head has been licked clean."],
      ["Scriptorium", "The desks have slid to the low end of the floor, and stand there like cattle at a gate.", "desks desk", "Someone has cut into one: SILVER, BROTHERS. NOTHING ELSE GOES IN."],
      ["Chapter House", "A stone bench runs round eight walls, no two of which now agree about upright.", "bench walls", "Worn into hollows by three centuries of meetings."],
      ["Bakehouse", "The oven gapes. Pale ferns have come up through the kneading trough.", "oven ferns trough", "Cold, and home to a great many woodlice."],
      ["Infirmary", "Six cots stand in a row. The last has straps, and the straps are broken.", "cots cot straps", "A tally on the frame marks one bad night in every month."],
      ["Dormitory", "Rows of pegs, a habit on each, all stirring in the same draught.", "pegs habit habits", "Nobody stopped to dress."],
      ["Fallen Belfry", "The tower came down whole, and lies on its side. You are walking along its wall.", "tower wall", "There is a bracket for one small bell, and no bell."],
      ["Herb Garden", "The beds sank with everything else. Only the mint has taken it well.", "beds mint herbs", "One bed, labelled WOLFSBANE, has been dug up by something with claws."],
      ["Porter's Lodge", "A stool, a hatch, and a visitors' book swollen to the size of a loaf.", "stool hatch book", "The last entry reads: Lovely spot. Dog kept us awake."],
    ],
  },
  {
    name: "The Crypts",
    chambers: [
      ["Ossuary", "Skulls are stacked to the vault, sorted by size by someone with a tidy mind.", "skulls skull vault", "They have the look of an audience that has seen this before."],
      ["Wine Cellar", "The great casks have burst, and dyed the floor the colour of a bruise.", "casks cask", "Dry. Somebody made very sure."],
      ["Priors' Walk", "Stone priors lie along both walls with their hands together and their noses off.", "priors prior noses", "One epitaph says: He laid his gear on the altar before he trusted it."],
      ["Candle Store", "Ten thousand candles have slumped into a single yellow cliff.", "candles cliff wax", "There are toothmarks, some of them quite high up."],
      ["Penitent's Cell", "Four paces by three. The scratches on the wall begin as prayers.", "scratches prayers wall", "Lower down they are only scratches."],
      ["Founder's Tomb", "The founder has a marble canopy, four angels and a crack from end to end.", "canopy angels crack tomb", "The angels are all looking the other way."],
      ["Muniment Room", "Deeds to half the county hang from the shelves in grey rags.", "deeds shelves rags", "The abbey seems to have owned your house."],
      ["Pillared Undercroft", "Squat pillars march off in rows, each with something possibly behind it.", "pillars pillar", "Nothing behind that one."],
      ["Embalmer's Room", "A slab, a drain, and a smell of cloves that has outlasted everyone.", "slab drain", "Scrubbed, and ready for the next."],
    ],
  },
  {
    name: "The Roots",
    chambers: [
      ["Root Hall", "The roots of the churchyard yews come through the roof and go on through the floor.", "roots root yews", "Grey hairs are caught in the bark, at about the height of your head."],
      ["Whispering Gallery", "The rock curves so that your own footsteps come up behind you.", "rock", "Smooth as the inside of an ear."],
      ["Glow-worm Grotto", "Green sparks hang overhead, in constellations that nobody has named.", "sparks constellations worms", "They go out, a few at a time, wherever you look."],
      ["Old Diggings", "Picks were at work here long before the abbey. The marks stop all at once.", "marks picks", "Whatever they were looking for, they seem to have found it."],
      ["Stone Forest", "Dripstone columns crowd together, wet and ribbed as throats.", "columns dripstone", "An inch a century, and in no hurry to be looked at."],
      ["Gnawed Passage", "Bones line the way: sheep at first, and then not sheep.", "bones sheep", "One still wears a sandal."],
      ["Painted Cave", "Red ochre hunters run round the walls. It is not clear that they are the ones hunting.", "hunters ochre walls painting", "Above them is a white disc, rubbed shiny by hands."],
      ["Mushroom Beds", "White caps as broad as cartwheels lean together in the warm air.", "caps mushrooms", "They are doing very well on something."],
      ["The Squeeze", "The roof stoops, and the walls come in to see what it has found.", "roof walls", "Polished on both sides by a large, frequent animal."],
    ],
  },
];
