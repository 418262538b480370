import { isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js";
import type { Candidate } from "~/features/candidates/server/access";
import { candidateIdsOf, groupedBy, idsOf } from "~/platform/grouping";
import type { Scope, Services } from "~/platform/server/context";
import { insertRows, isAnyOf } from "~/platform/server/database/bulk";
import type { Settings } from "~/platform/server/settings";
import { countryOf, readSettings } from "~/platform/server/settings";
import { textConsents } from "./tables";

type Consent = typeof textConsents.$inferSelect;

export const sendsTexts = ({ config, demo }: Services): boolean => demo || config.textsFrom !== undefined;

/** As Twilio writes it. One without a country's code is in the school's country. */
export function textableNumber(phone: string | null, settings: Settings): string | undefined {
  const country = countryOf(settings);
  const parsed = parsePhoneNumberFromString(phone ?? "", isSupportedCountry(country) ? country : undefined);
  return parsed?.isPossible() && !parsed.ext ? parsed.number : undefined;
}

/** A STOP is for the number, whoever has it on their record. `rows` are that number's, the oldest first. */
export const isStopped = (rows: Consent[]): boolean => rows.findLast(({ via }) => via === "text")?.granted === false;

export const lastAnswer = (rows: Consent[], id: string): Consent | undefined =>
  rows.findLast(({ candidateId, via }) => candidateId === id && via !== "text");

export const hasAgreed = (rows: Consent[], id: string): boolean =>
  !isStopped(rows) && lastAnswer(rows, id)?.granted === true;

export function consentsFor({ db }: Scope, numbers: string[]): Promise<Consent[]> {
  return db.select().from(textConsents).where(isAnyOf(textConsents.number, numbers)).orderBy(textConsents.id);
}

/** The one rule for who may be texted, and where: those who have agreed for the number that is on their record now. */
export async function agreedNumbers(
  scope: Scope,
  people: Pick<Candidate, "id" | "phone">[],
): Promise<Map<string, string>> {
  if (people.length === 0 || !sendsTexts(scope.services)) return new Map();
  const asked = new Set(
    candidateIdsOf(
      await scope.db
        .select()
        .from(textConsents)
        .where(isAnyOf(textConsents.candidateId, idsOf(people))),
    ),
  );
  const settings = await readSettings(scope.db);
  const numbers = people.flatMap(({ id, phone }): [string, string][] => {
    const number = asked.has(id) && textableNumber(phone, settings);
    return number ? [[id, number]] : [];
  });
  const rowsOf = groupedBy(
    await consentsFor(
      scope,
      numbers.map(([, number]) => number),
    ),
    ({ number }) => number,
  );
  return new Map(numbers.filter(([id, number]) => hasAgreed(rowsOf(number), id)));
}

/** STOP shuts the number, and START opens it again: it is no consent by itself. False if that changes nothing. */
export async function obey(
  scope: Scope,
  keyword: "stop" | "start",
  number: string,
  candidateIds: string[],
): Promise<boolean> {
  const rows = await consentsFor(scope, [number]);
  if (isStopped(rows) === (keyword === "stop")) return false;
  const everybody = [...new Set([...candidateIds, ...candidateIdsOf(rows)])];
  await insertRows(
    scope.db,
    textConsents,
    everybody.map((candidateId) => ({
      candidateId,
      number,
      granted: keyword === "start",
      via: "text" as const,
      at: scope.now,
    })),
  );
  return true;
}
