// Four recurring scenes hand over to one another as time passes, and change a sun that is seen from everywhere.
import { given, ruleset, say, tx, world } from "rulewright";
import { backdrop, Description, room, Standard } from "rulewright/lib/standard";

const PHASES = {
  dawn: { after: "night", hours: 2, news: "The sun lifts out of the dunes.", sun: "It is low, and pink as a shell." },
  day: { after: "dawn", hours: 10, news: "The heat sets in.", sun: "It is white, and too fierce to look at." },
  dusk: { after: "day", hours: 2, news: "The shadows lengthen.", sun: "It is red, and sinking fast." },
  night: { after: "dusk", hours: 10, news: "The stars come out.", sun: "It is somewhere under your feet." },
};

@ruleset({
  requires: [Standard],
  story: { title: "Day and Night", startTime: "5 am", minutesPerTurn: 60 },
  scenes: Object.fromEntries(
    Object.entries(PHASES).map(([name, { after, hours }]) => [
      name,
      { after, lasts: { minutes: hours * 60 }, recurring: true, atStart: name === "dawn" },
    ]),
  ),
  world: [
    room("oasis", "Oasis", { exits: { east: "dunes" } }),
    room("dunes", "Dunes"),
    backdrop("sun", "the sun", { distant: true }),
  ],
})
export default class DayAndNight {
  @given("string")
  "sceneBegins: the sun moves on"(name: keyof typeof PHASES): void {
    tx.set(world.require("sun"), Description({ text: PHASES[name].sun }));
    say(PHASES[name].news);
  }
}
