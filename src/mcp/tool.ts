import type { CallToolResult, ToolAnnotations } from "@modelcontextprotocol/server";
import type { ZodObject } from "zod";
import * as z from "zod";
import { parseParams, Rejection } from "../commands/params.ts";

export type Arguments = Readonly<Record<string, unknown>>;
export type JsonSchema = Record<string, unknown>;

export interface Tool {
  readonly name: string;
  readonly description: string;
  /** A plain object at its root. It is only advice to the client: `run` does the checking. */
  readonly schema: JsonSchema;
  readonly annotations: ToolAnnotations;
  run(args: Arguments): CallToolResult;
}

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
/** To MCP, a tool is destructive unless it only ever adds. Any move may end the game, and a line may restart it. */
export const PLAYS: ToolAnnotations = { readOnlyHint: false, destructiveHint: true, openWorldHint: false };
export const REPLACES: ToolAnnotations = { ...PLAYS, idempotentHint: true };

/** A tool whose arguments are checked as a command's are, with errors that say how to mend them. */
export function tool<Input extends ZodObject>({
  input,
  run,
  ...listing
}: Omit<Tool, "schema" | "run"> & { readonly input: Input; run(args: z.output<Input>): CallToolResult }): Tool {
  return {
    ...listing,
    schema: z.toJSONSchema(input, { io: "input" }),
    run(args) {
      const parsed = parseParams(input, args, listing.name, "arguments");
      return parsed instanceof Rejection ? failed(parsed.failure.message) : run(parsed.data as z.output<Input>);
    },
  };
}

/** Some clients show a model only the text, and some only the data, so each must be enough. */
export function answered(text: string, data?: object): CallToolResult {
  return { content: [{ type: "text", text }], ...(data && { structuredContent: { ...data } }) };
}

export function failed(text: string): CallToolResult {
  return { ...answered(text), isError: true };
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
