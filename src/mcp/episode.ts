// One episode of an environment, as MCP tools. There is no reset, with which an agent could look ahead.
import type { CallToolResult } from "@modelcontextprotocol/server";
import * as z from "zod";
import { type Environment, EpisodeError, type Step } from "../environment/index.ts";
import { answered, failed, PLAYS, paragraphs, READS, type Tool, tool } from "./tool.ts";

/** The player's likeliest actions, all the actions that change the world, or no list. */
export type ActionList = "short" | "exact" | "none";

export class Episode {
  private latest: Step;
  private steps = 0;

  constructor(
    private readonly environment: Environment,
    seed: number,
    private readonly list: ActionList,
  ) {
    this.latest = environment.reset(seed);
  }

  get instructions(): string {
    return paragraphs(
      "You are playing one episode of a text game, for the highest score. Call observe first, and then move with play, one command at a time. There is no undo, save or restart, so every move stands.",
      this.list === "short" && "Each reply lists likely commands. One of them may still fail, and you may type others.",
      this.list === "exact" && "Each reply lists the commands that would change the world. You may type others.",
    );
  }

  get tools(): Tool[] {
    return [
      tool({
        name: "observe",
        description: "Gives the opening or, after a move, the latest reply again. It is not a move. Call it first.",
        input: z.strictObject({}),
        annotations: READS,
        run: () => this.present(),
      }),
      tool({
        name: "play",
        description:
          "Types one command, or the answer to a question, and gives the game's reply and the score. A line that the game does not understand is an error, and is not a move.",
        input: z.strictObject({ line: z.string().describe("A command in plain words.") }),
        annotations: PLAYS,
        run: ({ line }) => this.play(line),
      }),
    ];
  }

  private play(line: string): CallToolResult {
    try {
      this.latest = this.environment.step(line);
    } catch (error) {
      if (!(error instanceof EpisodeError)) throw error;
      // The server reports a fault without its details, which may give the game away.
      if (error.code === "GAME_FAULT") throw error.cause;
      return failed(error.code === "OVER" ? "The episode is over." : error.message);
    }
    this.steps++;
    return this.present();
  }

  private listed(): readonly string[] {
    if (this.latest.done || this.list === "none") return [];
    return this.list === "exact" ? this.latest.actions : this.environment.suggestions();
  }

  private present(): CallToolResult {
    const { text, reward, score, done, won } = this.latest;
    const { steps } = this;
    const actions = this.listed();
    const shown = paragraphs(
      text || "[The game says nothing.]",
      `[Score: ${score}. Moves: ${steps}.${done ? ` The episode is over, and was ${won ? "won" : "not won"}.` : ""}]`,
      actions.length > 0 && `You might try:\n${actions.join("\n")}`,
    );
    return answered(shown, { text, actions, reward, score, steps, done, won });
  }
}
