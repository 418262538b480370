export interface Counts {
  selected: number;
  people: number;
}

/** Tables that are equally likely may differ by rounding. */
const TIE = 1 + 1e-9;

/**
 * Fisher's exact test, two-sided: the chance of a table with these margins that is no likelier than this one. Each
 * table is weighed against the likeliest, from its neighbour, so no factorial is formed and nothing overflows.
 */
export function fisherExact(one: Counts, other: Counts): number {
  const selected = one.selected + other.selected;
  const likeliest = Math.floor(((one.people + 1) * (selected + 1)) / (one.people + other.people + 2));
  const rise = (from: number): number =>
    ((one.people - from) * (selected - from)) / ((from + 1) * (other.people - selected + from + 1));
  const [least, most] = [Math.max(0, selected - other.people), Math.min(one.people, selected)];
  const weights = new Map([[likeliest, 1]]);
  // Weights below this are lost in any sum, and a p-value that small is given as 0.
  const negligible = 1e-300;
  for (let count = likeliest, weight = 1; count < most && weight > negligible; count++) {
    weight *= rise(count);
    weights.set(count + 1, weight);
  }
  for (let count = likeliest, weight = 1; count > least && weight > negligible; count--) {
    weight /= rise(count - 1);
    weights.set(count - 1, weight);
  }
  const observed = weights.get(one.selected) ?? 0;
  let [all, extreme] = [0, 0];
  for (const weight of weights.values()) {
    all += weight;
    if (weight <= observed * TIE) extreme += weight;
  }
  return extreme / all;
}
