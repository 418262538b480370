import type { SQL } from "drizzle-orm";
import { and, eq, isNull, sql } from "drizzle-orm";
import * as z from "zod";
import { users } from "~/features/accounts/server/tables";
import { DAY_MS } from "~/platform/durations";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { setCookie } from "~/platform/server/cookies";
import { invalid } from "~/platform/server/errors";
import type { Asked, Events } from "~/platform/server/events";
import { offeredLanguages } from "~/platform/server/language/speaking";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { LANGUAGE_COOKIE, learnersLanguage, ownPath } from "~/platform/speech";
import { candidates } from "./tables";

const ONE_YEAR_MS = 365 * DAY_MS;

/** For a request that is known to be the person's own: their record takes the language that they are reading in. */
export async function takeLanguage(
  { db }: Scope,
  which: SQL | undefined,
  language = learnersLanguage(),
): Promise<void> {
  if (language)
    await db
      .update(candidates)
      .set({ language })
      .where(and(which, sql`${candidates.language} is distinct from ${language}`));
}

/** A choice made earlier outweighs the browser at hand. */
export function takeLanguageIfNone(scope: Scope, which: SQL): Promise<void> {
  return takeLanguage(scope, and(which, isNull(candidates.language)));
}

export function noteSignIn(scope: Scope, { userId }: Events["signedIn"]): Promise<void> {
  return takeLanguageIfNone(scope, eq(candidates.userId, userId));
}

export async function readerOf(
  { db }: Scope,
  { to, userId, candidateId }: Asked<"readerOf">,
): Promise<{ language: string | null } | "inEnglish"> {
  const [user] = userId ? await db.select({ role: users.role }).from(users).where(eq(users.id, userId)) : [];
  if (user && user.role !== "student") return "inEnglish";
  const theirs = userId
    ? eq(candidates.userId, userId)
    : candidateId
      ? eq(candidates.id, candidateId)
      : eq(candidates.email, to);
  const [record] = await db.select({ language: candidates.language }).from(candidates).where(theirs);
  return record ?? { language: null };
}

export const chooseLanguage = procedure({
  access: "anyone",
  route: "PUT /language",
  summary: "Choose one of the school's languages, for this browser and for a student's record",
})
  .input(
    z.object({
      language: z.string().max(20),
      path: z.string().max(2000).default("/").describe("Of the page to go back to, without a language."),
    }),
  )
  .output(z.object({ address: z.string().describe("Of that page in that language.") }))
  .handler(async ({ input: { language, path }, context }) => {
    const offered = offeredLanguages(context.services, await readSettings(context.db));
    if (!offered.includes(language)) throw invalid("language", t`Please choose from the list.`);
    setCookie(context, LANGUAGE_COOKIE, language, ONE_YEAR_MS);
    if (context.actor?.candidateId) await takeLanguage(context, eq(candidates.id, context.actor.candidateId), language);
    const back = /^\/(?![/\\])[!-~]*$/.test(path) ? path : "/";
    // In another site's frame the cookie may be refused, so there the address says it for the default language too.
    const isPlain = language === offered[0] && !/^\/embed\//i.test(back);
    return { address: ownPath(back, isPlain ? "" : `/${language}`) };
  });
