// What the behaviour libraries share. There are no rules here, so importing it commits a game to nothing.
export * from "./bodies.ts";
export * from "./conditions.ts";
export * from "./findings.ts";
export * from "./holiness.ts";
export * from "./physics.ts";
export * from "./skies.ts";
export * from "./substances.ts";
export * from "./whereabouts.ts";
