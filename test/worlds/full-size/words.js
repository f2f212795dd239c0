const words = (text) => text.split(" ");

export const ADJECTIVES = words(
  "ancient battered crooked dusty faded grimy heavy massive narrow ornate painted plain rusty slender tall wooden",
);
export const SCENERY = words(
  "anvil arch banner barrel bench brazier cart column curtain fence fountain gutter hedge kiln ladder loom mosaic mural " +
    "obelisk pillar pump railing shelf shrine statue sundial tapestry trellis trough urn vase wheel",
);
export const PARTS = words("bracket carving hinge knob plaque rim");
export const PORTABLES = words("book bottle button candle coin comb feather pebble ribbon spoon");
export const PLACES = words("Yard Court Hall Cellar Garden Gallery Workshop Chapel Market Terrace");
export const TRADES = words("baker beggar clerk cobbler juggler lamplighter pedlar porter sailor tinker");
/** One to each puzzle of a district, so that no two have a thing of the same name. */
export const METALS = words("brass copper iron pewter silver tin");

/** The verbs that one reply answers, and a command for it. None is in two lists, so no reply hides another. */
export const REPLIES = [
  ["touch, rub", "rub"],
  ["push, pull", "push"],
  ["smell", "smell"],
  ["listen", "listen to"],
  ["taste", "taste"],
  ["knock", "knock on"],
  ["shake", "shake"],
  ["turn", "turn"],
  ["climb", "climb"],
];
export const REMARKS = [
  "is colder than you expected",
  "has seen better days",
  "gives a little, and then no more",
  "leaves you none the wiser",
  "was made to last",
  "creaks, and is still",
];
