export interface Edit {
  readonly at: number;
  readonly text: string;
  /** How many characters it takes the place of. */
  readonly replaces?: number;
  /** At one place, what closes comes before what opens. Otherwise edits keep their order. */
  readonly isClosing?: boolean;
}

export function edited(code: string, edits: readonly Edit[]): string {
  const inOrder = edits.toSorted((one, other) => one.at - other.at || +!one.isClosing - +!other.isClosing);
  const after = (edit: Edit | undefined): number => (edit ? edit.at + (edit.replaces ?? 0) : 0);
  const pieces = inOrder.map(({ at, text }, index) => code.slice(after(inOrder[index - 1]), at) + text);
  return pieces.join("") + code.slice(after(inOrder.at(-1)));
}
