import type { Player } from "./table.ts";

/** A deck for each seat, for trying the game with no list to hand. */
export const SAMPLES: Record<Player, string> = {
  A: "4 Llanowar Elves; 4 Grizzly Bears; 4 Giant Growth; 3 Rampant Growth; 3 Craw Wurm; 3 Giant Spider; 1 Sol Ring; 1 Azusa, Lost but Seeking; 15 Forest; 2 Evolving Wilds [Land]",
  B: "4 Lightning Bolt; 4 Shock; 4 Goblin Guide; 4 Magma Jet; 3 Fire // Ice; 3 Shivan Dragon; 1 Krenko, Mob Boss; 13 Mountain; 4 Island",
};
