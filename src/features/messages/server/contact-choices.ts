import type { SQL } from "drizzle-orm";
import { and, desc, eq, isNotNull, sql } from "drizzle-orm";
import type { z } from "zod";
import type { Candidate } from "~/features/candidates/server/access";
import { findCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { lockCandidate, ownCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import type { ContactChoices } from "~/features/messages/schemas";
import {
  contactChoiceInput,
  contactChoices,
  ownContactInput,
  subscription,
  unsubscribeInput,
} from "~/features/messages/schemas";
import { byId, byToken, DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { conflict, found, invalid } from "~/platform/server/errors";
import { readLink, UNSUBSCRIBE_LINK } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { mail } from "~/platform/server/tables";
import { hasUnsubscribed } from "./audience";
import { announcementCopies, textConsents, unsubscribes } from "./tables";
import { readStandings, sendsTexts, textableNumber } from "./text-consent";

// Whether somebody gets news, and texts.

type Chooser = Pick<Candidate, "id" | "phone">;

async function readChoices(scope: Scope, { id, phone }: Chooser): Promise<ContactChoices> {
  const { db } = scope;
  const news = (await db.$count(unsubscribes, eq(unsubscribes.candidateId, id))) === 0;
  if (!sendsTexts(scope.services)) return { news, texts: null };
  const number = textableNumber(phone, await readSettings(db)) ?? null;
  const { agreed, stopped } = (await readStandings(scope, [id], [number ?? ""]))(id, number ?? "");
  const history = await db
    .select()
    .from(textConsents)
    .where(eq(textConsents.candidateId, id))
    .orderBy(desc(textConsents.id));
  return { news, texts: { number, agreed, stopped, history } };
}

/** Staff can take back only what staff have recorded. */
async function setNews(
  { db, now }: TransactionScope,
  candidateId: string,
  granted: boolean,
  own: boolean,
): Promise<void> {
  const theirs = eq(unsubscribes.candidateId, candidateId);
  const rows = await db.select().from(unsubscribes).where(theirs);
  if (granted && !own && rows.some((row) => row.own))
    throw conflict(t`They unsubscribed themselves, so only they can subscribe again.`);
  if (granted) await db.delete(unsubscribes).where(theirs);
  else if (!rows.some((row) => row.own || !own)) await db.insert(unsubscribes).values({ candidateId, own, at: now });
  if (granted) return;
  const waiting = and(eq(mail.candidateId, candidateId), eq(mail.status, "queued"), isNotNull(mail.unsubscribeUrl));
  const ids = idsOf(await db.delete(mail).where(waiting).returning({ id: mail.id }));
  await db.update(announcementCopies).set({ state: "unsubscribed" }).where(isAnyOf(announcementCopies.id, ids));
}

async function choose(
  scope: TransactionScope,
  person: Chooser,
  input: z.output<typeof ownContactInput> & { note?: string | undefined },
  via: "own" | "staff",
): Promise<typeof DONE> {
  const { choice, granted, note = null } = input;
  if (choice === "news") await setNews(scope, person.id, granted, via === "own");
  if (choice === "news") return DONE;
  const number = sendsTexts(scope.services) && textableNumber(person.phone, await readSettings(scope.db));
  if (!number) throw conflict(t`There is no number on record that we can text.`);
  if (granted && input.number && input.number !== number)
    throw conflict(t`The number has changed. Please load the page again.`);
  const { stopped, refused, answer: last } = (await readStandings(scope, [person.id], [number]))(person.id, number);
  if (granted && stopped) throw conflict(t`This number has sent STOP. To get texts again, send START from it.`);
  if (granted && via === "staff" && refused) throw conflict(t`They said no themselves, so only they can agree.`);
  if (last?.granted !== granted || (via === "own" && (last.via !== via || refused === granted)))
    await scope.db.insert(textConsents).values({ candidateId: person.id, number, granted, via, note, at: scope.now });
  return DONE;
}

export const getContactChoices = procedure({
  access: ["messages.send"],
  route: "GET /candidates/{id}/contact-choices",
  summary: "Read whether a person gets news and texts, with their consents to texts",
})
  .input(byId)
  .output(contactChoices)
  .handler(async ({ input, context }) => readChoices(context, await findCandidate(context, input.id)));

export const setContactChoice = procedure({
  access: ["messages.send"],
  route: "PUT /candidates/{id}/contact-choices",
  summary: "Record what a person has said about news or texts. Their own no stands",
  audit: "contact_choice.recorded",
})
  .input(contactChoiceInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const person = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    context.about({ candidateId: person.id });
    if (input.choice === "texts" && input.granted && !input.note)
      throw invalid("note", "Please say how and when they agreed.");
    return choose(context, person, input, "staff");
  });

export const getOwnContactChoices = procedure({
  access: ["student"],
  route: "GET /me/contact-choices",
  summary: "Read whether one gets news and texts",
})
  .output(contactChoices)
  .handler(async ({ context }) =>
    readChoices(context, found(await context.db.select().from(candidates).where(ownCandidate(context.actor)))),
  );

export const setOwnContactChoice = procedure({
  access: ["student"],
  route: "PUT /me/contact-choices",
  summary: "Choose whether one gets news, or texts",
  limit: { name: "contact-choices", max: 60, minutes: 60 },
  audit: "contact_choice.made",
})
  .input(ownContactInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const person = await lockCandidate(context, ownCandidate(context.actor));
    context.about({ candidateId: person.id });
    return choose(context, person, input, "own");
  });

async function holderOf(scope: Scope, token: string): Promise<SQL> {
  const { candidateId } = await readLink(scope, UNSUBSCRIBE_LINK, token);
  return candidateId ? eq(candidates.id, candidateId) : sql`false`;
}

export const getSubscription = procedure({
  access: "anyone",
  route: "GET /subscriptions/{token}",
  summary: "Read, by the link in an announcement, whether one gets news",
})
  .input(byToken)
  .output(subscription)
  .handler(async ({ input, context }) => ({
    subscribed: (await context.db.$count(candidates, and(await holderOf(context, input.token), hasUnsubscribed))) === 0,
  }));

export const unsubscribe = procedure({
  access: "anyone",
  route: "POST /subscriptions/{token}",
  summary: "Unsubscribe from news by the link in an announcement, or subscribe again",
  audit: "contact_choice.made",
})
  .input(unsubscribeInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id } = await lockCandidate(context, await holderOf(context, input.token));
    context.about({ candidateId: id });
    await setNews(context, id, input.again, true);
    return DONE;
  });
