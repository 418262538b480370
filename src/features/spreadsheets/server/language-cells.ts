import { fold } from "~/platform/sheet-values";
import { languageName } from "~/platform/speech";
import { fail } from "./bad-cells";

let known: Map<string, string> | undefined;

/** Every language that has a two-letter code, by that code and by its name in English, in Spanish and in itself. */
function tagsByName(): Map<string, string> {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const tags = letters
    .flatMap((one) => letters.map((other) => one + other))
    .filter((tag) => fold(languageName(tag, "en")) !== tag && new Intl.Locale(tag).language === tag);
  return new Map(
    tags.flatMap((tag) =>
      [tag, ...[tag, "es", "en"].map((to) => languageName(tag, to))].map((name) => [fold(name), tag]),
    ),
  );
}

/** One that the school does not offer is kept too, for the day that it does. */
export function languageReader(offered: string[]): (cell: string) => string {
  return (cell) => {
    known ??= tagsByName();
    const tag = cell.trim().replace("_", "-").toLowerCase();
    const withoutRegion = cell.replace(/[-_][a-z]{2}$|\(.*\)/i, "");
    return (
      offered.find((one) => one.toLowerCase() === tag) ??
      known.get(fold(withoutRegion) || "?") ??
      fail("Write one language, such as Spanish or es.")
    );
  };
}
