import pluralize from "pluralize";

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${pluralize(noun, count)}`;
