import { and, count, eq, gt, isNull, lt } from "drizzle-orm";
import { awaitsApproval } from "~/features/accounts/server/organizations";
import { programmeWithin } from "~/features/accounts/server/reach";
import { organizations } from "~/features/accounts/server/tables";
import { waitlist } from "~/features/admissions/server/tables";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { STAGES, type Stage } from "~/features/candidates/stages";
import { internshipApplications, messages } from "~/features/inbox/server/tables";
import { inboxCounts, overview } from "~/features/reports/schemas";
import { DAY_MS, MINUTE_MS } from "~/platform/durations";
import { may } from "~/platform/permissions";
import { deliversMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { mail } from "~/platform/server/tables";

export const getOverview = procedure({
  access: ["people.read", "system.manage"],
  route: "GET /reports/overview",
  summary: "The figures on the admin's dashboard",
})
  .output(overview)
  .handler(async ({ context: { db, now, services, actor } }) => {
    const ago = (ms: number): Date => new Date(now.getTime() - ms);
    const counts = await db
      .select({ stage: candidates.stage, count: count() })
      .from(candidates)
      .where(visibleCandidates(actor))
      .groupBy(candidates.stage);
    return {
      stages: (Object.keys(STAGES) as Stage[]).map(
        (stage) => counts.find((row) => row.stage === stage) ?? { stage, count: 0 },
      ),
      awaitingApproval: await db.$count(organizations, awaitsApproval),
      callsHaveRelay: Boolean(services.config.relay.turn ?? services.config.relay.twilio),
      mail: {
        delivered: deliversMail(services),
        delayed: await db.$count(mail, and(eq(mail.status, "queued"), lt(mail.createdAt, ago(2 * MINUTE_MS)))),
        refused: await db.$count(mail, and(eq(mail.status, "refused"), gt(mail.createdAt, ago(7 * DAY_MS)))),
      },
    };
  });

export const countInbox = procedure({
  access: ["inbox.manage", "admissions.decide"],
  route: "GET /reports/inbox",
  summary: "How much of the inbox is not yet handled",
})
  .output(inboxCounts)
  .handler(async ({ context: { db, actor } }) => {
    const open = async (table: typeof messages | typeof internshipApplications): Promise<number> =>
      may(actor, "inbox.manage") ? db.$count(table, isNull(table.handledAt)) : 0;
    const waiting = and(isNull(waitlist.handledAt), programmeWithin(actor, waitlist.programmeId));
    return {
      messages: await open(messages),
      waitlist: may(actor, "admissions.decide") ? await db.$count(waitlist, waiting) : 0,
      internships: await open(internshipApplications),
    };
  });
