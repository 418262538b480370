import { and, gte, lt } from "drizzle-orm";
import { organizations } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { interview, interviewQuery } from "~/features/interviews/schemas";
import { byId } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { matchesWords } from "~/platform/server/database/listing";
import { procedure } from "~/platform/server/procedure";
import { openInterviews, visibleInterview, visibleInterviews } from "./access";
import { findDetails, pageOfDetails, presentInterview } from "./details";
import { interviews } from "./tables";

export const listInterviews = procedure({
  access: ["admin", "employer", "hr", "student"],
  route: "GET /interviews",
  summary: "List the caller's interviews, open ones first",
})
  .input(interviewQuery)
  .output(listOf(interview))
  .handler(async ({ input, context }) => {
    const { actor, now } = context;
    const matching = and(
      visibleInterviews(actor),
      input.open ? openInterviews(now) : undefined,
      input.from && gte(interviews.startsAt, input.from),
      input.to && lt(interviews.startsAt, input.to),
      matchesWords([candidates.first, candidates.last, organizations.name, interviews.role], input.q),
    );
    const page = await pageOfDetails(context, matching, openInterviews(now), input);
    return { ...page, items: page.items.map((details) => presentInterview(details, actor, now)) };
  });

export const getInterview = procedure({
  access: ["employer", "hr", "student"],
  route: "GET /interviews/{id}",
  summary: "Read one interview",
})
  .input(byId)
  .output(interview)
  .handler(async ({ input, context }) =>
    presentInterview(await findDetails(context, visibleInterview(context.actor, input.id)), context.actor, context.now),
  );
