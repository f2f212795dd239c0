// Four recurring scenes hand over to one another as time passes, and change a sun that is seen from everywhere.
import { backdrop, during, given, room, ruleset, Standard } from "rulewright/lib/standard";

const sun = backdrop("sun", "the sun", { distant: true });

@ruleset({
  requires: [Standard],
  story: { title: "Day and Night", startTime: "5 am", minutesPerTurn: 60 },
  scenes: {
    dawn: { after: "night", lasts: { minutes: 120 }, recurring: true, atStart: true },
    day: { after: "dawn", lasts: { minutes: 600 }, recurring: true },
    dusk: { after: "day", lasts: { minutes: 120 }, recurring: true },
    night: { after: "dusk", lasts: { minutes: 600 }, recurring: true },
  },
  world: [room("oasis", "Oasis", { exits: { east: "dunes" } }), room("dunes", "Dunes"), sun],
})
export default class DayAndNight {
  @given({ scene: "dawn" }) "sceneBegins: dawn" = "The sun lifts out of the dunes.";
  @given({ scene: "day" }) "sceneBegins: day" = "The heat sets in.";
  @given({ scene: "dusk" }) "sceneBegins: dusk" = "The shadows lengthen.";
  @given({ scene: "night" }) "sceneBegins: night" = "The stars come out.";

  @given({ thing: sun, when: during("dawn") }) "description: at dawn" = "It is low, and pink as a shell.";
  @given({ thing: sun, when: during("day") }) "description: by day" = "It is white, and too fierce to look at.";
  @given({ thing: sun, when: during("dusk") }) "description: at dusk" = "It is red, and sinking fast.";
  @given({ thing: sun, when: during("night") }) "description: by night" = "It is somewhere under your feet.";
}
