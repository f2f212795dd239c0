/** Of `length` numbers in rising order, how many are below `limit`. */
export function countBelow(length: number, numberAt: (at: number) => number, limit: number): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >> 1;
    if (numberAt(middle) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
