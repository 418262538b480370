export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values) => percentile(values, 0.5);

export async function millisecondsOf(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Prints one line of figures. A missed target fails the run. */
export function report(name, figures, met = true) {
  if (!met) process.exitCode = 1;
  console.log(`  ${`${name} `.padEnd(44)}${figures}${met ? "" : "  MISSED"}`);
}
