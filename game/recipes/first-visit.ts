// A museum looks after its visitor, with a tutorial, help, credits, footnotes, achievements and a full score.
import { About, Achievements, achieve, achievement, Footnotes, FullScore, Tutorial } from "rulewright/lib/aids";
import {
  after,
  award,
  having,
  man,
  next,
  room,
  ruleset,
  Standard,
  scenery,
  thing,
  within,
} from "rulewright/lib/standard";

const ticket = thing("ticket", "ticket", { description: "It admits one.{footnote.one}" });
const whale = scenery("whale", "whale", { description: "It is mostly plaster.{footnote.plaster}" });

const paid = achievement("paid", "Paying Guest", { description: "Get a ticket.", when: having(ticket), points: 1 });
const rash = achievement("rash", "Hands On", { description: "Touch an exhibit.", isSecret: true });

@ruleset({
  requires: [Standard, About, Achievements, Footnotes, FullScore, Tutorial],
  story: { title: "The Whale Room", author: "A. Curator", maxScore: 6 },
  about: "A visit takes five minutes, and cannot go wrong.",
  credits: ["The whale was lent by the harbour."],
  helpTopics: { exhibits: "Look, but do not TOUCH.", talking: false },
  footnotes: { one: "One what, it does not say.", plaster: "The rest is newspaper.{footnote.one}" },
  achievements: [paid, rash],
  lessons: { listen: { text: "Museums have sounds too. Try LISTEN.", verb: "listen", when: within("gallery") } },
  world: [
    room("lobby", "Lobby", { exits: { north: "gallery" }, contains: [ticket, man("porter", "porter")] }),
    room("gallery", "Gallery", { description: "A whale hangs here.", contains: [whale] }),
  ],
})
export default class FirstVisit {
  @after({ thing: whale }) "examine: what you came for"() {
    award(5, "seeing the whale");
    return next();
  }

  @after({ thing: whale }) "touch: against the rules"() {
    achieve(rash);
    return next();
  }
}
