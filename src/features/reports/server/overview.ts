import { and, count, eq, gt, isNull, lt } from "drizzle-orm";
import { awaitsApproval } from "~/features/accounts/server/organizations";
import { organizations } from "~/features/accounts/server/tables";
import { waitlist } from "~/features/admissions/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { STAGES, type Stage } from "~/features/candidates/stages";
import { internshipApplications, messages } from "~/features/inbox/server/tables";
import { inboxCounts, overview } from "~/features/reports/schemas";
import { deliversMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { mail } from "~/platform/server/tables";
import { DAY_MS, MINUTE_MS } from "~/platform/time";

export const getOverview = procedure({
  access: ["admin"],
  route: "GET /reports/overview",
  summary: "The figures on the admin's dashboard",
})
  .output(overview)
  .handler(async ({ context: { db, now, services } }) => {
    const ago = (ms: number): Date => new Date(now.getTime() - ms);
    const counts = await db
      .select({ stage: candidates.stage, count: count() })
      .from(candidates)
      .where(isNull(candidates.erasedAt))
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
  access: ["admin"],
  route: "GET /reports/inbox",
  summary: "How much of the inbox is not yet handled",
})
  .output(inboxCounts)
  .handler(async ({ context: { db } }) => ({
    messages: await db.$count(messages, isNull(messages.handledAt)),
    waitlist: await db.$count(waitlist, isNull(waitlist.handledAt)),
    internships: await db.$count(internshipApplications, isNull(internshipApplications.handledAt)),
  }));
