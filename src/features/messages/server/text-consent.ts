import { or } from "drizzle-orm";
import { isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js";
import type { Candidate } from "~/features/candidates/server/access";
import { groupedBy, idsOf } from "~/platform/grouping";
import type { Scope, Services } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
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

export interface TextStanding {
  /** A STOP is for the number, whoever has it on their record. */
  stopped: boolean;
  /** A person's own no is for every number, until they say yes themselves. */
  refused: boolean;
  /** Their latest answer for this number, or their own no if that came after it. */
  answer: Consent | undefined;
  agreed: boolean;
}

export async function readStandings(
  { db }: Scope,
  ids: string[],
  numbers: string[],
): Promise<(id: string, number: string) => TextStanding> {
  const rows = await db
    .select()
    .from(textConsents)
    .where(or(isAnyOf(textConsents.candidateId, ids), isAnyOf(textConsents.number, numbers)))
    .orderBy(textConsents.id);
  const [ofNumber, ofPerson] = [
    groupedBy(rows, ({ number }) => number),
    groupedBy(rows, ({ candidateId }) => candidateId ?? ""),
  ];
  return (id, number) => {
    const stopped = ofNumber(number).findLast(({ via }) => via === "text")?.granted === false;
    const refused = ofPerson(id).findLast(({ via }) => via === "own")?.granted === false;
    const answer = ofPerson(id).findLast(
      (row) => row.via !== "text" && (row.number === number || (row.via === "own" && !row.granted)),
    );
    return { stopped, refused, answer, agreed: !stopped && !refused && answer?.granted === true };
  };
}

/** The one rule for who may be texted, and where: those who have agreed for the number that is on their record now. */
export async function agreedNumbers(
  scope: Scope,
  people: Pick<Candidate, "id" | "phone">[],
): Promise<Map<string, string>> {
  if (people.length === 0 || !sendsTexts(scope.services)) return new Map();
  const asked = new Set(
    (
      await scope.db
        .select()
        .from(textConsents)
        .where(isAnyOf(textConsents.candidateId, idsOf(people)))
    ).map(({ candidateId }) => candidateId),
  );
  const settings = await readSettings(scope.db);
  const numbers = people.flatMap(({ id, phone }): [string, string][] => {
    const number = asked.has(id) && textableNumber(phone, settings);
    return number ? [[id, number]] : [];
  });
  const standingOf = await readStandings(
    scope,
    numbers.map(([id]) => id),
    numbers.map(([, number]) => number),
  );
  return new Map(numbers.filter(([id, number]) => standingOf(id, number).agreed));
}

/** STOP shuts the number, also one that is on no record, and START opens it again. That is no consent by itself. */
export async function obey(
  scope: Scope,
  keyword: "stop" | "start",
  number: string,
  candidateIds: string[],
): Promise<void> {
  if ((await readStandings(scope, [], [number]))("", number).stopped === (keyword === "stop")) return;
  const change = { number, granted: keyword === "start", via: "text", at: scope.now } as const;
  await scope.db
    .insert(textConsents)
    .values((candidateIds.length > 0 ? candidateIds : [null]).map((candidateId) => ({ ...change, candidateId })));
}
