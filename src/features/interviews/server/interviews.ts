import { and, eq, gte, lt, lte, type SQL } from "drizzle-orm";
import type * as z from "zod";
import { organizations, users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { INTERVIEW_STATES } from "~/features/interviews/labels";
import { type Interview, interview, interviewQuery } from "~/features/interviews/schemas";
import { byId } from "~/platform/fields";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import { t } from "~/platform/macros";
import type { ActorScope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { matchesWords } from "~/platform/server/database/listing";
import { updatedFilter } from "~/platform/server/database/row-changes";
import { found } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download, downloadRoute } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { inState, openInterviews, visibleInterview, visibleInterviews } from "./access";
import { downloadInvitationFor } from "./calendar-event";
import { findDetails, pageOfDetails } from "./details";
import { presentInterview, presentInterviews } from "./permissions";
import { interviews } from "./tables";

async function findInterviews(
  scope: ActorScope,
  query: z.output<typeof interviewQuery>,
  among?: SQL,
): Promise<List<Interview>> {
  const { actor, now } = scope;
  const matching = and(
    among,
    visibleInterviews(actor),
    query.state && inState(query.state, now),
    query.candidateId ? eq(interviews.candidateId, query.candidateId) : undefined,
    query.organizationId ? eq(interviews.organizationId, query.organizationId) : undefined,
    query.open ? openInterviews(now) : undefined,
    updatedFilter(interviews.id, query),
    query.from && gte(interviews.startsAt, query.from),
    query.to && lt(interviews.startsAt, query.to),
    matchesWords([candidates.first, candidates.last, organizations.name, interviews.role], query.q),
  );
  const page = await pageOfDetails(scope, matching, query);
  return { ...page, items: await presentInterviews(scope, page.items) };
}

export const listInterviews = procedure({
  access: ["hiring.read", "employer", "hr", "student"],
  route: "GET /interviews",
  summary: "List the caller's interviews, open ones first",
})
  .input(interviewQuery)
  .output(listOf(interview))
  .handler(({ input, context }) => findInterviews(context, input));

/** @english */
export const exportInterviews = procedure({
  access: ["hiring.read", "employer", "hr", "student"],
  route: "GET /interviews/export",
  summary: "Export every one of the caller's interviews that the filters match",
  audit: "interviews.exported",
  ...CSV_ROUTE,
})
  .input(interviewQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<Interview>(
      "interviews",
      {
        [t`candidate`]: (row) => row.candidate.name,
        [t`company`]: (row) => row.company,
        [t`interviewer`]: (row) => row.interviewer.name,
        [t`position`]: (row) => row.role,
        [t`start`]: (row) => row.startsAt,
        [t`minutes`]: (row) => row.durationMinutes,
        [t`status`]: (row) => INTERVIEW_STATES[row.state],
        ...(actor.role !== "student" && { decision: (row: Interview) => row.decision }),
      },
      (paging) =>
        findInterviews({ ...longScope(services, now), actor }, { ...input, ...paging }, lte(interviews.createdAt, now)),
    ),
  );

export const getInterview = procedure({
  access: ["employer", "hr", "student"],
  route: "GET /interviews/{id}",
  summary: "Read one interview",
})
  .input(byId)
  .output(interview)
  .handler(async ({ input, context }) =>
    presentInterview(context, await findDetails(context, visibleInterview(context.actor, input.id))),
  );

export const downloadInvitation = procedure({
  access: ["employer", "hr", "student"],
  route: "GET /interviews/{id}/invitation",
  summary: "Download the calendar invitation",
  ...downloadRoute("text/calendar"),
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => {
    const details = await findDetails(context, visibleInterview(context.actor, input.id));
    return downloadInvitationFor(
      context,
      details,
      found(await context.db.select().from(users).where(eq(users.id, context.actor.id))),
    );
  });
