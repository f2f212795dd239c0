// A district is a street from west to east, with a room to the north and the south of each stretch.
// Its east end is barred until its puzzles are solved.
import { SORTS } from "./puzzles.js";
import { ADJECTIVES, METALS, PARTS, PLACES, PORTABLES, REMARKS, REPLIES, SCENERY, TRADES } from "./words.js";

const STRETCHES = 5;
const THINGS = 150;
const CHARACTERS = 2;
const RULES = 300;
export const PUZZLES = 6;

const IMPORTS = `import {
  a, after, award, banish, check, container, during, given, hasVisited, instead, next, non, person, region, room, ruleset,
  say, scenery, thing, tx, within, worldTurn, you,
} from "rulewright/lib/standard";
import { Common, Pulled, Solved, wander } from "./common.ts";`;

const capital = (text) => text[0].toUpperCase() + text.slice(1);
const camel = (name) => name.replace(/ (.)/g, (_, letter) => letter.toUpperCase());

class District {
  rooms = [];
  things = [];
  /** Those that are written in the class. */
  rules = [];
  /** What the walkthrough does in each room on its first visit. */
  sights = new Map();

  constructor(number, dice) {
    Object.assign(this, { number, dice });
    const places = dice.shuffle(PLACES);
    for (let x = 0; x < STRETCHES; x++) {
      for (const side of ["north", "south", "street"]) {
        const name = `${capital(dice.pick(ADJECTIVES))} ${side === "street" ? "Street" : places.pop()}`;
        const room = { x, side, name, id: `${side}-${number}-${x}`, handle: `${side}${x}`, things: [] };
        this.rooms.push(room);
        this.sights.set(room, []);
      }
    }
  }

  declare(room, kind, name, options) {
    const handle = camel(kind === "scenery" ? `${name} ${this.things.length}` : name);
    const id = `${name.replaceAll(" ", "-")}-${this.number}-${this.things.length}`;
    const thing = { room, kind, name, id, handle, options, replies: [], unanswered: this.dice.shuffle(REPLIES) };
    this.things.push(thing);
    room?.things.push(thing);
    return thing;
  }

  /** Returns the steps that solve them all. */
  addPuzzles() {
    const { dice, number } = this;
    const add = (...declaration) => this.declare(...declaration).handle;
    const puzzles = METALS.map((metal, at) => {
      const [near, far] = dice.shuffle(this.rooms);
      const deed = `the ${metal} puzzle of district ${number}`;
      return (SORTS[at] ?? dice.pick(SORTS))({ metal, add, near, far, deed, dice });
    });
    this.rules.push(
      ...puzzles.flatMap(({ rules }) => rules),
      `@check({ actor: a(you, within(street${STRETCHES - 1})), direction: "east", when: () => !isDone() })
  "go: not until the district is done" = "You have not finished here.";`,
    );
    this.goals = puzzles.map(({ goal }) => goal);
    return puzzles.flatMap(({ steps }) => steps);
  }

  addCharacters() {
    for (const trade of this.dice.shuffle(TRADES).slice(0, CHARACTERS)) {
      const topics = `topics: [{ about: "weather", answer: "The ${trade} expects rain." }]`;
      this.declare(this.dice.pick(this.rooms), "person", trade, topics);
      this.rules.push(
        `@given({ player: worldTurn, when: within(district) }) "everyTurn: the ${trade} wanders"() {
    wander(${trade}(), district);
  }`,
      );
    }
  }

  addScenes() {
    const [arrival, bells, calm] = ["arrival", "bells", "calm"].map((name) => `${name}${this.number}`);
    this.bells = bells;
    this.scenes = [
      `${arrival}: { begins: () => hasVisited(you(), street0()), lasts: { turns: 10 } },`,
      `${bells}: { after: "${arrival}", ends: isDone },`,
      `${calm}: { after: "${bells}", lasts: { turns: 5 } },`,
    ];
    this.rules.push(
      `@given({ scene: "${arrival}" }) "sceneEnds: the bells start" = "Bells begin to ring.";`,
      `@given({ scene: "${calm}" }) "sceneBegins: the bells stop" = "The bells fall silent.";`,
    );
  }

  /** Returns the scenery. */
  furnish() {
    const { dice, rooms, things } = this;
    for (const noun of PORTABLES) this.declare(dice.pick(rooms), "thing", `${dice.pick(ADJECTIVES)} ${noun}`);
    const nouns = rooms.map(() => dice.shuffle(SCENERY));
    for (let at = 0; things.length < THINGS + CHARACTERS; at = (at + 1) % rooms.length) {
      const noun = nouns[at].pop();
      const whole = this.declare(rooms[at], "scenery", `${dice.pick(ADJECTIVES)} ${noun}`);
      if (dice.below(6) > 0 || things.length === THINGS + CHARACTERS) continue;
      this.declare(undefined, "scenery", `${noun} ${dice.pick(PARTS)}`, `partOf: ${whole.handle}`);
    }
    return things.filter(({ kind }) => kind === "scenery");
  }

  /** Two in three are written in the thing's declaration, and the rest in the class. */
  addReplies(scenery) {
    const { dice, rules } = this;
    for (let left = RULES - rules.length; left > 0; ) {
      const thing = dice.pick(scenery);
      if (thing.unanswered.length === 0) continue;
      const [verbs, command] = thing.unanswered.pop();
      const reply = `"The ${thing.name} ${dice.pick(REMARKS)}."`;
      const when = left % 4 === 0 ? `, when: during("${this.bells}")` : "";
      if (left % 3 > 0) thing.replies.push(`"${verbs}": ${reply}`);
      else rules.push(`@instead({ thing: ${thing.handle}${when} }) "${verbs}: ${thing.id}" = ${reply};`);
      if (left-- % 15 === 0) this.sights.get(thing.room)?.push(`examine ${thing.name}`, `${command} ${thing.name}`);
    }
  }

  thingSource({ kind, name, id, handle, options, replies }) {
    const fields = [
      `description: "The ${name} ${this.dice.pick(REMARKS)}."`,
      options,
      replies.length > 0 && `instead: { ${replies.join(", ")} }`,
    ];
    const lines = fields.filter(Boolean).map((field) => `  ${field},\n`);
    return `const ${handle} = ${kind}("${id}", "${name}", {\n${lines.join("")}});`;
  }

  roomSource({ x, side, name, id, handle, things }, beyond) {
    const [first, second, third] = things.filter(({ kind }) => kind === "scenery").map((thing) => thing.name);
    const east = x + 1 < STRETCHES ? `street-${this.number}-${x + 1}` : beyond;
    const exits = side === "street" ? `\n  exits: { north: north${x}, south: south${x}, east: "${east}" },` : "";
    return `const ${handle} = room("${id}", "${name}", {
  region: district,
  description: "The ${first} is beside the ${second}. Behind them is the ${third}.",${exits}
  contains: [${things.map((thing) => thing.handle).join(", ")}],
});`;
  }

  source(beyond) {
    const { number, rooms, things } = this;
    const parts = things.filter(({ kind, room }) => kind === "scenery" && !room);
    return `${IMPORTS}

const district = region("district-${number}", "District ${number}");

${things.map((thing) => this.thingSource(thing)).join("\n")}

${rooms.map((room) => this.roomSource(room, beyond)).join("\n")}

const isDone = () => [${this.goals.join(", ")}].every((goal) => goal().has(Solved));

@ruleset({
  name: "district-${number}",
  requires: [Common],
  scenes: {
    ${this.scenes.join("\n    ")}
  },
  world: [district, ${[...rooms, ...parts].map(({ handle }) => handle).join(", ")}],
})
export class District${number} {
  ${this.rules.join("\n\n  ")}
}
`;
  }

  /** It sees every room, solves the puzzles, and leaves to the east. */
  walkthrough(steps) {
    const streets = this.rooms.filter(({ side }) => side === "street");
    let here = streets[0];
    return [...this.sights]
      .map(([room, commands]) => [room, ...commands])
      .concat(steps, [[streets.at(-1), "inventory", "east"]])
      .flatMap(([room, ...commands]) => {
        const way = route(here, room);
        here = room;
        return [...way, ...commands];
      });
  }
}

function route(from, to) {
  if (from === to) return [];
  const out = { north: ["south"], south: ["north"], street: [] }[from.side];
  const along = Array(Math.abs(to.x - from.x)).fill(to.x > from.x ? "east" : "west");
  return [...out, ...along, ...(to.side === "street" ? [] : [to.side])];
}

/** `beyond` is the id of the room past its east end. */
export function writeDistrict(number, beyond, dice) {
  const district = new District(number, dice);
  const steps = district.addPuzzles();
  district.addCharacters();
  district.addScenes();
  district.addReplies(district.furnish());
  return { source: district.source(beyond), commands: district.walkthrough(steps) };
}
