import { option } from "rulewright/story";
import * as z from "zod";

export const SIZES = {
  small: { width: 10, height: 8 },
  medium: { width: 12, height: 9 },
  large: { width: 16, height: 11 },
} as const;

export const options = {
  size: z.enum(["small", "medium", "large"]).default("medium").describe("The size of the map."),
  opponents: z.int().min(1).max(3).default(2).describe("How many other peoples there are."),
  turns: z.int().min(5).max(200).default(40).describe("After this turn, the best score wins."),
};

type Settings = { [Name in keyof typeof options]: z.output<(typeof options)[Name]> };

export const setting = <Name extends keyof Settings>(name: Name): Settings[Name] => option<Settings[Name]>(name);
