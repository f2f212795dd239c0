/** Five grades, for `likelihood` rules to return. */
export const Likelihood = { veryUnlikely: -2, unlikely: -1, possible: 0, likely: 1, veryLikely: 2 } as const;
