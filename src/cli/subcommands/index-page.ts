import type { Command } from "commander";

export function addIndex(_program: Command): void {}
