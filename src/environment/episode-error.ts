export type EpisodeErrorCode =
  "NOT_STARTED" | "OVER" | "NOT_UNDERSTOOD" | "NOT_ALLOWED" | "NOT_AN_ANSWER" | "GAME_FAULT";

/** A step that could not be taken. The episode is as it was. */
export class EpisodeError extends Error {
  override readonly name = "EpisodeError";

  constructor(
    readonly code: EpisodeErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
