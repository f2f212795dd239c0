// A world with one of everything that the parser must cope with.
import { anything, given, is, ruleset } from "rulewright";
import {
  container,
  copies,
  device,
  door,
  man,
  player,
  room,
  Standard,
  scenery,
  supporter,
  thing,
} from "rulewright/lib/standard";

@ruleset({
  name: "workshop",
  requires: [Standard],
  story: { title: "Workshop" },
  world: [
    room("workshop", "Workshop", {
      exits: { north: "store", down: "cellar", east: { to: "garden", via: "oak-door" } },
      contains: [
        supporter("bench", "workbench", {
          aka: ["bench"],
          contains: [thing("key", "key"), thing("key-ring", "key ring")],
        }),
        thing("red-ball", "red ball"),
        thing("blue-ball", "blue ball"),
        container("crate", "wooden crate", { openable: true, contains: [thing("gem", "green gem")] }),
        container("case", "glass case", {
          fixed: true,
          openable: true,
          transparent: true,
          contains: [thing("watch", "silver watch")],
        }),
        device("lamp", "brass lamp", { lamp: true }),
        thing("hat", "felt hat", { wearable: true }),
        ...copies(3, thing("coin", "gold coin")),
        supporter("chair", "chair", { enterable: true }),
        scenery("mural", "mural"),
        man("bob", "Bob"),
      ],
    }),
    room("store", "Store", {
      contains: [
        container("red-box", "red box"),
        container("blue-box", "blue box"),
        thing("red-book", "red book"),
        thing("blue-book", "blue book"),
        thing("sign", "café sign"),
        thing("shaker", "salt and pepper shaker"),
        thing("statue", "St. Bernard statue"),
        thing("jack", "jack-in-the-box"),
        thing("worms", "can of worms"),
        thing("badge", "north star badge"),
        thing("tag", "room 101 tag"),
        thing("cap", "captain's cap", { wearable: true }),
      ],
    }),
    room("garden", "Garden"),
    room("cellar", "Cellar", { dark: true, contains: [thing("barrel", "barrel", { fixed: true })] }),
    door("oak-door", "oak door", { locked: true, key: "key" }),
    player({ contains: [container("bag", "canvas bag"), thing("apple", "apple", { edible: true })] }),
  ],
})
export default class Workshop {
  @given(is("bob"), anything, anything, anything)
  "obeys: Bob does as he is told"() {
    return true;
  }

  @given(is("bob"), anything, anything)
  "accepts: Bob takes anything"() {
    return true;
  }
}
