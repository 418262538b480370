import { readFields } from "~/features/school/server/fields";
import { DEMOGRAPHIC_LISTS, inOwnWords, type ListName, OWN_CODE } from "~/platform/choices";
import type { Scope } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";

/** The list whose codes stand under each name, in whichever row. */
const LISTS = new Map<string, ListName>([
  ...DEMOGRAPHIC_LISTS.map((name) => [name, name] as const),
  ["source", "sources"],
  ["hearAbout", "sources"],
  ["degreeLevel", "degreeLevels"],
  ["bootCamp", "bootcamps"],
  ["position", "internships"],
]);

/** The codes of choices that the school has added say nothing to a reader, so their words stand for them. */
export async function putInWords({ db }: Scope, rows: object[]): Promise<object[]> {
  const text = JSON.stringify(rows);
  if (!text.includes(OWN_CODE)) return rows;
  const [{ lists }, fields] = [await readSettings(db), await readFields(db)];
  return JSON.parse(text, (name, value: unknown) => {
    const list = LISTS.get(name);
    if (list && typeof value === "string") return inOwnWords(lists[list], value);
    if (name !== "fields" || typeof value !== "object" || !value) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, codes]: [string, string[]]) => {
        const field = fields.find((one) => one.key === key);
        return [key, codes.map((code) => inOwnWords(field, code))];
      }),
    );
  });
}
