import { and, asc, desc, eq, sql } from "drizzle-orm";
import { personWithin } from "~/features/accounts/server/reach";
import { jobPolicy, type Posting, posting, postingQuery } from "~/features/openings/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import type { ActorScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings, schoolToday } from "~/platform/server/settings";
import type { PostingDetails } from "./posting-details";
import {
  findPosting,
  managedPostings,
  postingCompany,
  postingState,
  readablePostings,
  selectPostings,
} from "./posting-details";
import { jobApplications, postings } from "./tables";

async function withCounts({ db, actor }: ActorScope, rows: PostingDetails[]): Promise<Posting[]> {
  const { postingId, candidateId, endedAt } = jobApplications;
  const counts = await db
    .select({
      postingId,
      applicants: sql<number>`count(distinct ${candidateId})::int`,
      undecided: sql<number>`(count(*) - count(${endedAt}))::int`,
    })
    .from(jobApplications)
    .where(and(isAnyOf(postingId, idsOf(rows)), personWithin(actor, candidateId)))
    .groupBy(postingId);
  const managed = idsOf(
    await db
      .select({ id: postings.id })
      .from(postings)
      .where(and(isAnyOf(postings.id, idsOf(rows)), managedPostings(actor))),
  );
  return rows.map((row) => ({
    applicants: 0,
    withinLimit: managed.includes(row.id),
    undecided: 0,
    ...counts.find((one) => one.postingId === row.id),
    ...row,
  }));
}

export const listJobs = procedure({
  access: ["hiring.read", "employer"],
  route: "GET /jobs",
  summary: "List posted jobs: the held, the open, and then the closed",
})
  .input(postingQuery)
  .output(listOf(posting))
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const today = await schoolToday(context);
    const state = postingState(today);
    const matching = and(
      readablePostings(actor),
      input.state && eq(state, input.state),
      matchesWords([postings.title, postingCompany, postings.location], input.q),
    );
    const order = [
      sql`array_position(array['held', 'open', 'closed'], ${state})`,
      desc(postings.postedAt),
      asc(postings.id),
    ];
    const page = await fetchPage(db, () => selectPostings(db, today, matching), order, input);
    return { ...page, items: await withCounts(context, page.items) };
  });

export const getJob = procedure({
  access: ["hiring.read", "employer"],
  route: "GET /jobs/{id}",
  summary: "Read a posted job",
})
  .input(byId)
  .output(posting)
  .handler(async ({ input, context }) =>
    found(
      await withCounts(context, [
        await findPosting(context, and(eq(postings.id, input.id), readablePostings(context.actor))),
      ]),
    ),
  );

export const getJobPolicy = procedure({
  access: ["hiring.read", "employer"],
  route: "GET /job-policy",
  summary: "Whether companies' jobs wait for the school's approval",
})
  .output(jobPolicy)
  .handler(async ({ context }) => ({ hold: (await readSettings(context.db)).holdJobs }));

export const setJobPolicy = procedure({
  access: ["school.manage"],
  route: "PUT /job-policy",
  summary: "Hold companies' new and changed jobs for approval, or stop doing so",
  audit: "settings.changed",
})
  .input(jobPolicy)
  .output(done)
  .handler(async ({ input, context }) => {
    await saveSettings(context.db, { holdJobs: input.hold });
    return DONE;
  });
