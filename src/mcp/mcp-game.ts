import type { CallToolResult } from "@modelcontextprotocol/server";
import { unknownAction } from "../commands/engine.ts";
import { isJson, type JsonAction, parseJson } from "../commands/json-actions.ts";
import { Rejection } from "../commands/params.ts";
import { actAsPlayer, type PublicPayloads, publicPayloads } from "../host/player-view.ts";
import type { Reply } from "../session/reply.ts";
import type { Storage } from "../session/storage.ts";
import type { Session } from "../session.ts";
import { answered, failed, paragraphs } from "./tool.ts";

export interface McpOptions {
  /** Shows ids, effects and faults, and adds the author's tools. */
  readonly author?: boolean;
  /** The session's own, so that the tools and a typed SAVE share their saves. */
  readonly storage: Storage;
  /** Told of each fault in full. */
  readonly onFault: (error: unknown) => void;
}

/**
 * The game as the MCP tools use it. Every move goes through here, and its result holds only what the agent may know.
 */
export class McpGame {
  readonly isAuthor: boolean;
  readonly payloads: PublicPayloads;
  private latest: Reply;
  private hasMoved = false;

  constructor(
    readonly session: Session,
    readonly options: McpOptions,
  ) {
    this.isAuthor = options.author ?? false;
    this.payloads = publicPayloads(session);
    this.latest = session.opening;
  }

  /** The parser's as well as a rule's. */
  get question(): string | null {
    return this.latest.question;
  }

  observe(): CallToolResult {
    const { session, latest } = this;
    const reply = this.hasMoved ? session.observe() : session.opening;
    const { left, right } = session.status;
    const status = [left, right].filter(Boolean).join(" | ");
    const question = reply.question ?? latest.question;
    const text = paragraphs(reply.text, question !== reply.question && question, status && `[${status}]`);
    return this.present(reply, { text, question, status });
  }

  play(line: string): CallToolResult {
    const action = isJson(line) ? parseJson(line) : undefined;
    if (action instanceof Rejection) return failed(action.failure.message);
    return action ? this.act(action) : this.presentMove(this.session.play(line));
  }

  act(action: JsonAction): CallToolResult {
    if (this.isAuthor) return this.presentMove(this.session.act(action));
    const acted = actAsPlayer(this.session, this.payloads, action);
    return acted instanceof Rejection ? failed(acted.failure.message) : this.presentMove(acted.reply, acted.text);
  }

  unknownType(type: string): string {
    return unknownAction(type, this.payloads.keys()).failure.message;
  }

  /** Takes note of a reply to a move, and presents it. */
  presentMove(reply: Reply, text = reply.text): CallToolResult {
    const { session } = this;
    const { hasQuit } = session;
    this.latest = reply;
    this.hasMoved ||= reply.rejection === undefined;
    // An agent cannot start the server again, so QUIT would leave it with tools that do nothing.
    session.hasQuit = false;
    return this.present(reply, { text: paragraphs(text, hasQuit && "[The game stays open until you disconnect.]") });
  }

  /** A reply as data. A player is not told whether an action succeeded, since the game may be hiding that. */
  dataOf({ text, question, ended, actions, effects, rejection, failure }: Reply): Record<string, unknown> {
    return { text, question, ended, ...(this.isAuthor && { actions, effects, failure: failure ?? rejection ?? null }) };
  }

  private present(reply: Reply, shown: { text: string; question?: string | null; status?: string }): CallToolResult {
    const { failure, rejection, actions, effects } = reply;
    for (const error of reply.errors) this.options.onFault(error);
    const text = paragraphs(
      shown.text || "[The game says nothing.]",
      (shown.question ?? reply.question) !== null && "[Answer with the play tool.]",
      this.isAuthor && actions.length > 0 && JSON.stringify({ actions, effects }),
    );
    const isError = failure !== undefined || rejection !== undefined || this.isEvidentlyRefused(reply);
    return { ...answered(text, { ...this.dataOf(reply), ...shown }), ...(isError && { isError }) };
  }

  private isEvidentlyRefused({ actions }: Reply): boolean {
    return actions.some(({ name, ok }) => {
      const command = this.session.engine.commands.get(name);
      return !ok && command !== undefined && (this.isAuthor || command.isEvident);
    });
  }
}
