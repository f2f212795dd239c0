export const FNV_START = 0x811c9dc5 | 0;

export const fnvWord = (state: number, word: number): number => Math.imul(state ^ word, 0x01000193);

/** One more text into a 32-bit FNV-1a hash, by UTF-16 code unit. It notices accidents, not forgeries. */
export function fnv(state: number, text: string): number {
  let hash = state;
  for (let at = 0; at < text.length; at++) hash = fnvWord(hash, text.charCodeAt(at));
  return hash;
}

export function hash(text: string): string {
  return (fnv(FNV_START, text) >>> 0).toString(36);
}
