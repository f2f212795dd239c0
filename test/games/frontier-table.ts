// A game of Frontier on a bare meadow, to be arranged by hand.
import { rule, tx, world } from "rulewright";
import { Client, Host, transportPair } from "rulewright/host";
import { createSession } from "rulewright/story";
import { foundCity } from "../../game/frontier/cities.ts";
import Frontier from "../../game/frontier/index.ts";
import { survey } from "../../game/frontier/sight.ts";
import { Chart, City, Ground, Realm, Unit } from "../../game/frontier/state.ts";
import { raise } from "../../game/frontier/units.ts";
import { viewOf } from "../../game/frontier/view.ts";

const Idle = { name: "idle", requires: [Frontier], bots: { ...Frontier.bots, act: ({ view }) => idly(view) } };
const idly = ({ entities }) => (Object.values(entities).some((one) => one.affairs?.realm.isToMove) ? "end" : undefined);

/** Amber's Hearth is at B2 and Cobalt's Anvil at K8. Cobalt bargains, but otherwise only ends its turns. */
export function meadow(arrange = () => {}) {
  const begin = () => {
    for (const thing of [...world.query(Unit), ...world.query(City)]) tx.destroy(thing);
    for (const square of world.query(Ground)) tx.set(square, Ground({ terrain: "meadow", hasRuins: false }));
    for (const seat of world.query(Realm)) {
      tx.patch(seat, Realm, { unitsRaised: 0, citiesFounded: 0 });
      tx.patch(seat, Chart, { squares: {}, inSight: [] });
    }
    foundCity("amber", "B2");
    foundCity("cobalt", "K8");
    arrange();
    survey();
  };
  return [{ name: "meadow", requires: [Idle], rules: [rule.after("begin", ["entity"], begin)] }];
}

export const sessionOn = (arrange, options = {}) =>
  createSession({ modules: meadow(arrange), seed: 1, options: { opponents: 1, ...options } });

export const viewIn = ({ engine }, people = "amber") => engine.transact(() => viewOf(world.require(people)));

export const setGround = (square, changes) => tx.patch(world.require(square), Ground, changes);
export const setRealm = (people, changes) => tx.patch(world.require(people), Realm, changes);

/** Two soldiers, face to face, by which the peoples have met. */
export function faceToFace() {
  raise("amber", "soldier", "E5");
  raise("cobalt", "soldier", "F5");
}

/** Started, with a client for each seat named. `sent` is all that the first has been sent. */
export async function hosted(modules, { seats = ["amber"], options = { opponents: 1 }, isAi = false, ...rest } = {}) {
  const sent = [];
  const onFault = (error) => {
    throw error;
  };
  const host = new Host({ modules, seed: 1, onFault, ...rest });
  const clients = seats.map((seat, at) => {
    const [near, far] = transportPair();
    const send = (message) => {
      if (at === 0) sent.push(JSON.stringify(message));
      far.send(message);
    };
    host.connect(
      { send, listen: (...args) => far.listen(...args), close: () => far.close() },
      { seat, isAi: isAi && at > 0 },
    );
    return new Client(near);
  });
  await clients[0].setOptions(options);
  await clients[0].start();
  return { host, clients, client: clients[0], sent };
}
