// Where things were declared, for the author's tools. A stack is dear, so none is taken until a tool asks.
let origins: WeakMap<object, Error> | undefined;

/** Call it before the game is imported. */
export function recordOrigins(): void {
  origins ??= new WeakMap();
}

/** Notes that the author is declaring this now, or did so on declaring `source`. */
export function declared<Declaration extends object>(declaration: Declaration, source?: object): Declaration {
  origins?.set(declaration, (source && origins.get(source)) ?? new Error());
  return declaration;
}

export function originOf(declaration: object): string | undefined {
  return origins?.get(declaration)?.stack;
}
