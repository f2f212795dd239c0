import { createEnvironment, type Environment, type EnvironmentOptions } from "../environment/index.ts";
import { UsageError } from "../node/faults.ts";

/** As `createEnvironment`, but a wrong verb in `--allow` is told without a stack. */
export function openEnvironment(options: EnvironmentOptions): Environment {
  try {
    return createEnvironment(options);
  } catch (error) {
    throw error instanceof RangeError && options.allow ? new UsageError(error.message) : error;
  }
}
