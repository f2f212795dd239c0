// What lives down there, and how often at each depth.
import { chanceTable, type Part } from "rulewright";
import { Thorns } from "rulewright/lib/combat";
import { Explodes, Splits } from "rulewright/lib/death";
import { animal } from "rulewright/lib/standard";
import { Armour, Health, Hostile, Strikes, Undead } from "rulewright/lib/vocabulary";
import { entry, stock } from "./stocking.ts";

export const body = (health: number, min: number, max: number): Part[] => [
  Health({ now: health, max: health }),
  Strikes({ min, max }),
];

export const monster = animal.kind({ aka: ["monster", "enemy"], with: [Hostile()] });

export const Monsters = chanceTable("monsters", [
  entry("none", [9, 8, 7]),
  stock(
    [5, 1, 0],
    monster("rat", "giant rat", {
      initial: "A giant rat looks up from something that it has been sharing with nobody.",
      description: "Spaniel-sized, and raised on candles.",
      with: body(5, 1, 2),
    }),
  ),
  stock(
    [3, 0, 0],
    monster("crow", "carrion crow", {
      initial: "A carrion crow has decided not to wait.",
      description: "It is mainly interested in your eyes.",
      with: body(3, 1, 3),
    }),
  ),
  stock(
    [2, 2, 0],
    monster("bramble", "walking bramble", {
      initial: "A walking bramble drags itself toward you, root over root.",
      description: "Thorns all over. Hitting it by hand will hurt; throwing something would not.",
      with: [...body(6, 1, 2), Thorns({ amount: 1 })],
    }),
  ),
  stock(
    [0, 5, 2],
    monster("skeleton", "skeleton", {
      initial: "A skeleton in a monk's habit lifts its head from its prayers.",
      description: "It has kept its vow of silence. A blessed weapon would trouble it.",
      with: [...body(7, 2, 4), Undead()],
    }),
  ),
  stock(
    [1, 2, 2],
    monster("puffball", "swollen puffball", {
      initial: "A swollen puffball bobs against you, tight as a drum and ready to burst.",
      description: "It can barely hurt you while it lives. You might leave it that way.",
      with: [...body(2, 0, 1), Explodes({ amount: 4 })],
    }),
  ),
  stock(
    [0, 2, 2],
    monster("ooze", "tallow ooze", {
      initial: "A tallow ooze slops across the floor, bristling with old wicks.",
      description: "It looks as if cutting it would only make more.",
      with: [...body(3, 1, 3), Splits()],
    }),
  ),
  stock(
    [0, 1, 4],
    monster("ghoul", "ghoul", {
      initial: "A ghoul wipes its hands on its thighs, and comes to meet you.",
      description: "Long dead, and still hungry. A blessed weapon would trouble it.",
      with: [...body(10, 2, 5), Undead()],
    }),
  ),
  stock(
    [0, 0, 3],
    monster("crab", "cave crab", {
      initial: "What you took for a boulder is a cave crab, and it has taken you for lunch.",
      description: "Blind, white and well armoured.",
      with: [...body(8, 2, 4), Armour({ points: 1 })],
    }),
  ),
]);
