/** Every tool that is given no seed plays the same game, so what one finds, another can repeat. */
export const DEFAULT_SEED = 1;
