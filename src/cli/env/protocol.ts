// Answers the requests of `rulewright env`, for any number of named environments.
import * as z from "zod";
import { parseParams, Rejection } from "../../commands/params.ts";
import { type Environment, EpisodeError } from "../../environment/index.ts";
import { MAX_REQUEST } from "./request-lines.ts";

const MAX_BATCH = 10_000;

const Name = z.union([z.string().max(200), z.int()], "Expected a whole number, or a string of up to 200 characters");
const env = Name.default(0);
const Request = z.discriminatedUnion("op", [
  z.strictObject({ op: z.literal("reset"), env, seed: z.int().nullish() }),
  z.strictObject({ op: z.literal("step"), env, line: z.string() }),
  z.strictObject({ op: z.literal("fork"), env, to: Name }),
  z.strictObject({ op: z.literal("hash"), env }),
  z.strictObject({ op: z.literal("close"), env }),
]);
type Name = z.output<typeof Name>;
type Request = z.output<typeof Request>;

type Reply =
  { readonly ok: true } | { readonly ok: false; readonly error: { readonly code: string; readonly message: string } };

const failed = (code: string, message: string): Reply => ({ ok: false, error: { code, message } });
const succeeded = (fields?: object): Reply => ({ ok: true, ...fields });

export class EnvProtocol {
  private readonly open = new Map<Name, Environment>();

  constructor(
    private readonly create: () => Environment,
    private readonly maxOpen: number,
    /** Told of each fault in full, since a reply must not show an agent the game's rules or files. */
    private readonly onFault: (error: unknown) => void,
  ) {}

  /** One reply for one request, or a list of replies for a list of requests. */
  answerLine(line: string): Reply | Reply[] {
    if (line.length > MAX_REQUEST) return failed("TOO_LARGE", `A line may have at most ${MAX_REQUEST} characters.`);
    let given: unknown;
    try {
      given = JSON.parse(line);
    } catch (error) {
      return failed("INVALID_JSON", `Each line must be JSON, in UTF-8. ${(error as Error).message}`);
    }
    if (!Array.isArray(given)) return this.answer(given);
    if (given.length > MAX_BATCH) return failed("TOO_LARGE", `A batch may have at most ${MAX_BATCH} requests.`);
    return given.map((one) => this.answer(one));
  }

  private answer(given: unknown): Reply {
    const parsed = parseParams(Request, given, undefined, "request");
    if (parsed instanceof Rejection) return failed("INVALID_REQUEST", parsed.failure.message);
    try {
      return this.perform(parsed.data as Request);
    } catch (error) {
      if (error instanceof EpisodeError && error.code !== "GAME_FAULT") return failed(error.code, error.message);
      this.onFault(error instanceof EpisodeError ? error.cause : error);
      return failed("GAME_FAULT", "The game has a fault, so that was not done. Standard error has the details.");
    }
  }

  private perform(request: Request): Reply {
    const environment = this.open.get(request.env);
    if (request.op === "reset") {
      const seed = request.seed ?? undefined;
      if (environment) return succeeded(environment.reset(seed));
      return this.add(request.env, this.create, (created) => created.reset(seed));
    }
    if (environment === undefined) {
      return failed("UNKNOWN_ENV", `There is no environment ${JSON.stringify(request.env)}. A reset makes one.`);
    }
    switch (request.op) {
      case "step":
        return succeeded(environment.step(request.line));
      case "fork":
        return this.add(request.to, () => environment.fork());
      case "hash":
        return succeeded({ hash: environment.hash() });
      case "close":
        this.open.delete(request.env);
        return succeeded();
    }
  }

  /** The name is taken only if `start` succeeds. */
  private add(name: Name, make: () => Environment, start?: (made: Environment) => object): Reply {
    if (this.open.has(name)) {
      return failed("ENV_EXISTS", `There is an environment ${JSON.stringify(name)} already. Close it first.`);
    }
    if (this.open.size >= this.maxOpen) {
      return failed("TOO_MANY_ENVS", `At most ${this.maxOpen} environments may be open. Close one first.`);
    }
    const made = make();
    const fields = start?.(made);
    this.open.set(name, made);
    return succeeded(fields);
  }
}
