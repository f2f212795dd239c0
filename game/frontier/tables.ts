// The numbers of the game: peoples, terrain, units, buildings and advances.

export const PEOPLES = ["amber", "cobalt", "jade", "plum"] as const;
export type People = (typeof PEOPLES)[number];
/** Until two peoples have met, neither knows the other's banner. */
export type Banner = People | "strangers";

export const COLOURS: Record<Banner, string> = {
  amber: "#d9820f",
  cobalt: "#2f55c8",
  jade: "#0c8068",
  plum: "#93368f",
  strangers: "#5f6368",
};

export const CITY_NAMES: Record<People, readonly string[]> = {
  amber: ["Hearth", "Tallow", "Emberly", "Saffron", "Barley", "Kiln", "Honeywick", "Russet"],
  cobalt: ["Anvil", "Slate", "Rivet", "Coldwater", "Flint", "Woad", "Ironside", "Gale"],
  jade: ["Willow", "Fernby", "Sorrel", "Mossgate", "Reed", "Laurel", "Cress", "Alder"],
  plum: ["Damson", "Vesper", "Heather", "Sloe", "Thistle", "Mallow", "Bramble", "Orris"],
};

export type Yield = { readonly food: number; readonly work: number; readonly science: number };

export const TERRAIN_NAMES = ["meadow", "forest", "hills", "water", "peaks"] as const;
export type Terrain = (typeof TERRAIN_NAMES)[number];
/** `cost` is the moves that it takes to enter, and is absent where nothing can. `cover` adds to a defender's strength. */
type TerrainData = Yield & { readonly cost?: number; readonly cover: number };

export const TERRAINS: Record<Terrain, TerrainData> = {
  meadow: { food: 2, work: 0, science: 1, cost: 1, cover: 0 },
  forest: { food: 1, work: 2, science: 0, cost: 2, cover: 1 },
  hills: { food: 0, work: 2, science: 1, cost: 2, cover: 1 },
  water: { food: 1, work: 0, science: 2, cover: 0 },
  peaks: { food: 0, work: 1, science: 1, cover: 0 },
};

export const ADVANCE_NAMES = [
  "farming",
  "bronze",
  "writing",
  "masonry",
  "riding",
  "coinage",
  "optics",
  "astronomy",
] as const;
export type Advance = (typeof ADVANCE_NAMES)[number];

export const ADVANCES: Record<
  Advance,
  { readonly cost: number; readonly needs: readonly Advance[]; readonly gives: string }
> = {
  farming: { cost: 15, needs: [], gives: "+1 food in each city" },
  bronze: { cost: 25, needs: [], gives: "+1 strength for soldiers and riders" },
  writing: { cost: 35, needs: [], gives: "libraries" },
  masonry: { cost: 45, needs: ["bronze"], gives: "walls, and +1 work in each city" },
  riding: { cost: 55, needs: ["farming"], gives: "riders" },
  coinage: { cost: 70, needs: ["writing"], gives: "markets" },
  optics: { cost: 140, needs: ["writing", "masonry"], gives: "units see a square further" },
  astronomy: { cost: 560, needs: ["optics", "coinage", "riding"], gives: "victory" },
};

export const KINDS = ["settler", "scout", "soldier", "rider"] as const;
export type Kind = (typeof KINDS)[number];

export const UNITS: Record<Kind, { readonly moves: number; readonly sight: number; readonly strength: number }> = {
  settler: { moves: 2, sight: 1, strength: 1 },
  scout: { moves: 2, sight: 2, strength: 1 },
  soldier: { moves: 2, sight: 1, strength: 3 },
  rider: { moves: 3, sight: 1, strength: 5 },
};

export const BUILDINGS = ["library", "market", "walls"] as const;
export const PROJECT_NAMES = [...KINDS, ...BUILDINGS] as const;
export type Project = (typeof PROJECT_NAMES)[number];

export const PROJECTS: Record<Project, { readonly cost: number; readonly needs?: Advance; readonly gives: string }> = {
  settler: { cost: 20, gives: "founds a city" },
  scout: { cost: 8, gives: "sees far" },
  soldier: { cost: 14, gives: "strength 3" },
  rider: { cost: 24, needs: "riding", gives: "strength 5, fast" },
  library: { cost: 28, needs: "writing", gives: "+4 science" },
  market: { cost: 24, needs: "coinage", gives: "+4 gold" },
  walls: { cost: 18, needs: "masonry", gives: "+2 defence" },
};

export const FULL_HEALTH = 10;
export const LARGEST_CITY = 6;
export const GOLD_IN_RUINS = 15;
export const TREATY_TURNS = 8;

export const isKind = (project: Project): project is Kind => project in UNITS;
export const isFighter = (kind: Kind | undefined): boolean => kind === "soldier" || kind === "rider";
export const isPassable = (terrain: Terrain): boolean => TERRAINS[terrain].cost !== undefined;
export const titled = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
