import type { ZodType } from "zod";
import * as z from "zod";
import { jsonWithoutMarkup } from "../agents/json-without-markup.ts";
import { NotFinite, valuesOf } from "../commands/finite-values.ts";
import { parseParams, Rejection } from "../commands/params.ts";
import { LoadError } from "../rules/errors.ts";
import type { LoadedModule } from "../rules/module.ts";
import { type Cheat, cheatsOf } from "../story/cheats.ts";
import { type OptionSchemas, optionsOf, readOptions } from "../story/game-options.ts";
import type { Entity } from "../world/entity.ts";
import type { Fields } from "../world/json.ts";
import { didYouMean } from "../world/suggest.ts";
import { type ErrorCode, type OptionInfo, RequestError } from "./protocol.ts";

const asJsonSchema = (schema: ZodType): Fields => ({
  ...z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }),
});

const MOST_VALUES = 1_000_000;

/** Anyone may restart a served story, and a size with no limit would let them use up the server. */
function isBounded(schema: ZodType): boolean {
  try {
    return valuesOf(schema, "option").size <= MOST_VALUES;
  } catch (error) {
    if (error instanceof NotFinite) return false;
    throw error;
  }
}

function cleaned<Value>(given: Value, code: ErrorCode): Value {
  const value = jsonWithoutMarkup(given);
  if (value instanceof Rejection) throw new RequestError(code, value.failure.message);
  return value;
}

/** A game's options and cheats, as clients may set and use them. */
export class OptionsAndCheats {
  /** As given, since the session parses them again. */
  given: Readonly<Fields> = {};
  /** What a restart takes in place of the options that are in play. */
  atRestart: Readonly<Fields> | undefined;
  private readonly schemas: OptionSchemas;
  private readonly cheats: ReadonlyMap<string, Cheat> | undefined;

  /** With `fixed`, clients cannot choose the options. */
  constructor(
    modules: readonly LoadedModule[],
    allowsCheats: boolean,
    private readonly fixed: Readonly<Fields> | undefined,
  ) {
    this.atRestart = fixed;
    this.schemas = optionsOf(modules);
    this.cheats = allowsCheats ? cheatsOf(modules) : undefined;
  }

  /** All or none. */
  set(values: Readonly<Fields>): void {
    this.given = this.checked({ ...this.given, ...values });
  }

  restartWith(values: Readonly<Fields>, restart: () => void): void {
    const checked = this.checked(values);
    const open = Object.keys(checked).find((name) => !isBounded(this.schemas.get(name) as ZodType));
    if (open !== undefined)
      throw new RequestError(
        "NOT_ALLOWED",
        `The option "${open}" has no bounds, so it can be set only before the start.`,
      );
    this.atRestart = checked;
    try {
      restart();
    } finally {
      this.atRestart = undefined;
    }
  }

  private checked(values: Readonly<Fields>): Readonly<Fields> {
    if (this.fixed) throw new RequestError("NOT_ALLOWED", "The server has set the options.");
    const given = cleaned(values, "BAD_OPTION");
    try {
      readOptions(this.schemas, given);
    } catch (error) {
      throw error instanceof LoadError ? new RequestError("BAD_OPTION", error.message) : error;
    }
    return given;
  }

  /** `inPlay` are the values of a game that has begun. */
  describe(inPlay: Readonly<Fields> | undefined): {
    options: Record<string, OptionInfo>;
    cheats: Record<string, Fields>;
  } {
    const values = { ...readOptions(this.schemas, this.given), ...inPlay };
    const isFixed = (schema: ZodType): boolean => Boolean(this.fixed || (inPlay && !isBounded(schema)));
    const options = [...this.schemas].map(([name, schema]) => [
      name,
      { value: values[name], schema: { ...asJsonSchema(schema), ...(isFixed(schema) && { readOnly: true }) } },
    ]);
    const cheats = [...(this.cheats ?? [])].map(([name, { params }]) => [name, asJsonSchema(params)]);
    return { options: Object.fromEntries(options), cheats: Object.fromEntries(cheats) };
  }

  cheat(name: string, params: unknown): (seat: Entity) => unknown {
    if (this.cheats === undefined) throw new RequestError("NOT_ALLOWED", "This host does not allow cheats.");
    const cheat = this.cheats.get(name);
    if (!cheat)
      throw new RequestError("BAD_ACTION", `There is no cheat "${name}".${didYouMean(name, this.cheats.keys())}`);
    const parsed = parseParams(cheat.params, cleaned(params, "BAD_ACTION"), name, "params");
    if (parsed instanceof Rejection) throw new RequestError("BAD_ACTION", parsed.failure.message);
    return (seat) => cheat.run(parsed.data, seat);
  }
}
