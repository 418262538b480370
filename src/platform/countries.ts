const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** Codes that have a name, and are no country. */
const GROUPINGS = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];

/** By ISO code, in the order of their names. */
export function countryNames(): Record<string, string> {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const current = LETTERS.flatMap((one) => LETTERS.map((two) => one + two)).filter(
    (code) => !GROUPINGS.includes(code) && new Intl.Locale(`und-${code}`).region === code,
  );
  const named = current.flatMap((code) => (names.of(code) ? [[code, names.of(code) ?? ""] as const] : []));
  return Object.fromEntries(named.sort(([, one], [, other]) => one.localeCompare(other, "en")));
}
