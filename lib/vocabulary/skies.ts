import { component, type ModuleDefinition } from "rulewright";
import { globals } from "rulewright/story";
import * as z from "zod";

/** With no library to change it, the sky stays clear and the moon new. */
export const sky = globals("sky", {
  weather: z.string().default("clear"),
  moon: z.enum(["new", "waxing", "full", "waning"]).default("new"),
});

/** A room that rain and moonlight reach. */
export const Roofless = component("roofless");

export const isRaining = (): boolean => sky.weather === "rain" || sky.weather === "storm";

export const Skies: ModuleDefinition = {
  name: "skies",
  components: [Roofless],
  globals: [sky],
  idsIn: { sky: "none" },
};
