import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { and, eq, isNull, lt, ne } from "drizzle-orm";
import { holds, OUT_OF_REACH, programmeWithin } from "~/features/accounts/server/reach";
import { type organizations, users } from "~/features/accounts/server/tables";
import { splitSkills } from "~/features/candidates/skills";
import {
  type Placing,
  type PostingTerms,
  postingApprovalInput,
  postingClosingInput,
  postingEditInput,
  publishingInput,
  schoolPostingEditInput,
  schoolPostingInput,
} from "~/features/openings/schemas";
import { findProgramme } from "~/features/school/server/programmes";
import { readSkillBook } from "~/features/school/server/skill-book";
import { saysOnlyRemote } from "~/features/talent/labels";
import { wantedBy } from "~/features/talent/server/judging";
import { withFilled } from "~/features/talent/server/requirements";
import { requirements } from "~/features/talent/server/tables";
import { byId, DONE, done } from "~/platform/fields";
import { uses } from "~/platform/parts";
import type { AuditDetails } from "~/platform/server/audit";
import type { ActorScope, ActorTransaction, Scope, TransactionScope } from "~/platform/server/context";
import { organizationOf } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import {
  conflict,
  forbidden,
  found,
  invalid,
  invalidFields,
  notFound,
  sentWithOtherContent,
} from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import { enqueue } from "~/platform/server/jobs/job";
import { withPlace } from "~/platform/server/places/stored-places";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
import { closePostings, settlePostingJob } from "./closing";
import { mailHeldPosting, mailPoster } from "./mail";
import type { PostingDetails } from "./posting-details";
import { findPosting, holdCompany, lockPosting, managesAt, postingState, selectPostings } from "./posting-details";
import { type PostingRow, postings } from "./tables";

const LONGEST_DAYS = 365;

/** Nobody is paid this much an hour, or less a year, so the other period was meant. */
const [MOST_AN_HOUR, LEAST_A_YEAR] = [5000, 1000];

async function checkedTerms(scope: ActorScope, given: PostingTerms): Promise<Pick<PostingRow, keyof PostingTerms>> {
  const { title, description, employmentType, payPer, payFrom = null, payTo = null, closesOn } = given;
  const today = await schoolToday(scope);
  if (closesOn < today) throw invalid("closesOn", "This day has already passed.");
  if (closesOn > addDays(today, LONGEST_DAYS)) throw invalid("closesOn", "Please choose a day within a year.");
  if (payFrom === null && (payTo !== null || scope.actor.role !== "staff"))
    throw invalid("payFrom", "Please enter the pay.");
  if (payFrom !== null && payTo !== null && payTo < payFrom)
    throw invalid("payTo", "The top of the range is below its bottom.");
  if (payFrom !== null && (payPer === "hour" ? (payTo ?? payFrom) > MOST_AN_HOUR : payFrom < LEAST_A_YEAR))
    throw invalid(
      "payFrom",
      `This does not look like pay by the ${payPer}. Please check the amount and how it is paid.`,
    );
  return { title, description, employmentType, payPer, payFrom, payTo, closesOn };
}

type Placed = Pick<PostingRow, "programmeId" | "location" | "place" | "workplace" | "timeline" | "skills">;

const placedBy = ({
  programmeId,
  location,
  place,
  workplace,
  timeline,
  skills,
}: typeof requirements.$inferSelect): Placed => ({ programmeId, location, place, workplace, timeline, skills });

async function checkedPlacing(
  scope: ActorScope,
  { course, location, workplace, skills = "", url, company }: Placing,
  organizationId: string | null,
): Promise<Placed & Pick<PostingRow, "url" | "companyName">> {
  const { id: programmeId } = await findProgramme(scope, course);
  if (!(await holds(scope, programmeWithin(scope.actor, programmeId)))) throw forbidden(OUT_OF_REACH, "course");
  if (!organizationId && !company)
    throw invalidFields({ organizationId: "Please choose a company.", company: "Please name the company." });
  if (!organizationId && !url)
    throw invalid("url", "A company that is no partner cannot get applications here. Please give the job's link.");
  const named = (await readSkillBook(scope.db)).distinct(splitSkills(skills)).map(({ name }) => name);
  if (named.length > 30 || named.some(({ length }) => length > 60))
    throw invalid("skills", "Name at most 30 skills of up to 60 characters, with commas between them.");
  const { place = null } = await withPlace(scope, { location });
  return {
    ...{
      programmeId,
      location,
      place,
      workplace: saysOnlyRemote(location) ? "remote" : workplace,
      timeline: "Immediately",
      skills: named,
    },
    ...{ url: url ?? null, companyName: organizationId ? null : (company ?? null) },
  };
}

const holdsJobs = async ({ db, actor }: ActorScope): Promise<boolean> =>
  actor.role !== "staff" && (await readSettings(db)).holdJobs;

type NewPosting = Omit<typeof postings.$inferInsert, "held"> & { id: string };

/** Whether this very form went through before. */
async function isRepeat({ db }: Scope, row: NewPosting): Promise<boolean> {
  const [stored] = await db.select().from(postings).where(eq(postings.id, row.id));
  if (stored && !isDeepStrictEqual({ ...stored, ...row }, stored)) throw sentWithOtherContent("another job");
  return stored !== undefined;
}

async function addPosting(scope: ActorTransaction, row: NewPosting): Promise<{ id: string }> {
  const held = await holdsJobs(scope);
  await scope.db.insert(postings).values({ ...row, held, postedById: scope.actor.id, postedAt: scope.now });
  if (held) await mailHeldPosting(scope, await findPosting(scope, eq(postings.id, row.id)));
  return { id: row.id };
}

export const publishJob = procedure({
  access: ["employer"],
  route: "POST /requirements/{requirementId}/job",
  summary: "Publish a requirement to the school's students. Its program, place and skills stay the requirement's",
  limit: { name: "postings", max: 100, minutes: 60 },
  audit: "job.posted",
})
  .input(publishingInput)
  .output(byId)
  .handler(async ({ input: { id = randomUUID(), requirementId, ...terms }, context }) => {
    const { db, actor } = context;
    if (!actor.organizationApproved) throw notFound();
    if (!uses(await readSettings(db), "jobs")) throw conflict("This school has no job board.");
    await holdCompany(context, organizationOf(actor));
    const own = and(eq(requirements.id, requirementId), eq(requirements.organizationId, organizationOf(actor)));
    const requirement = found(await db.select().from(requirements).where(own).for("no key update"));
    const { programmeId = null } = found(await wantedBy(context, [requirement]));
    const row = {
      id,
      requirementId,
      organizationId: requirement.organizationId,
      ...placedBy(requirement),
      programmeId,
      ...(await checkedTerms(context, terms)),
    };
    context.about({ targetId: id });
    await lockForEdit(context, `job ${id}`);
    if (await isRepeat(context, row)) return { id };
    const { filled, openings } = found(await withFilled(context, [requirement]));
    if (filled >= openings)
      throw conflict("Every opening of this requirement is filled. Raise their number first.", "requirementId");
    const earlier = eq(postings.requirementId, requirementId);
    await closePostings(context, and(earlier, lt(postings.closesOn, await schoolToday(context))));
    if (await db.$count(postings, and(earlier, isNull(postings.closedAt))))
      throw conflict("This requirement is published already.", "requirementId");
    return addPosting(context, row);
  });

export const postJob = procedure({
  access: ["hiring.manage"],
  route: "POST /jobs",
  summary: "Post a job for a company, with or without a login, or link to one elsewhere",
  audit: "job.posted",
})
  .input(schoolPostingInput)
  .output(byId)
  .handler(async ({ input: { id = randomUUID(), organizationId = null, ...given }, context }) => {
    if (organizationId) await chooseCompany(context, organizationId);
    const row = {
      id,
      organizationId,
      ...(await checkedPlacing(context, given, organizationId)),
      ...(await checkedTerms(context, given)),
    };
    context.about({ targetId: id });
    await lockForEdit(context, `job ${id}`);
    return (await isRepeat(context, row)) ? { id } : addPosting(context, row);
  });

export async function chooseCompany(scope: TransactionScope, id: string): Promise<typeof organizations.$inferSelect> {
  const [company] = await holdCompany(scope, id);
  if (company?.kind !== "company" || !company.approvedAt)
    throw invalid("organizationId", "Please choose an approved company.");
  return company;
}

/** Where the school holds jobs, it also sees a company's changes before the students do. */
async function revise(
  scope: TransactionScope,
  stored: PostingDetails,
  changes: Partial<PostingRow>,
  holding: boolean,
): Promise<typeof DONE> {
  if (isDeepStrictEqual({ ...stored, ...changes }, stored)) return DONE;
  await updateRow(scope.db, postings, stored.id, {
    ...changes,
    held: stored.held || holding,
    revision: stored.revision + 1,
  });
  if (holding && !stored.held) await mailHeldPosting(scope, { ...stored, ...changes });
  return DONE;
}

async function lockUnclosed(
  scope: ActorTransaction & { about(details: AuditDetails): void },
  id: string,
): Promise<PostingDetails> {
  const stored = await lockPosting(scope, id);
  scope.about({ targetId: id });
  if (stored.state === "closed")
    throw conflict("This job has closed, and its applicants are told. Post it anew instead.");
  return stored;
}

export const editJob = procedure({
  access: ["hiring.manage", "employer"],
  route: "PUT /jobs/{id}",
  summary: "Change a job's title, description, type, pay and last day",
  audit: "job.edited",
})
  .input(postingEditInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const stored = await lockUnclosed(context, input.id);
    return revise(context, stored, await checkedTerms(context, mergeEdit(input, stored)), await holdsJobs(context));
  });

export const editSchoolJob = procedure({
  access: ["hiring.manage"],
  route: "PUT /jobs/{id}/whole",
  summary: "Change a job that the school posted, with its program, place, skills and link",
  audit: "job.edited",
})
  .input(schoolPostingEditInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const stored = await lockUnclosed(context, input.id);
    if (stored.requirementId) throw conflict("Its program, place and skills are those of the company's requirement.");
    const merged = mergeEdit(input, { ...stored, skills: stored.skills.join(", "), company: stored.companyName });
    const changes = {
      ...(await checkedTerms(context, merged)),
      ...(await checkedPlacing(context, merged, stored.organizationId)),
    };
    return revise(context, stored, changes, false);
  });

export async function followRequirement(
  scope: TransactionScope,
  { requirement }: Events["requirementChanged"],
): Promise<void> {
  const { db } = scope;
  const live = and(eq(postings.requirementId, requirement.id), isNull(postings.closedAt));
  await db.select({ id: postings.id }).from(postings).where(live).for("no key update");
  for (const stored of await selectPostings(db, await schoolToday(scope), live)) {
    if (stored.state !== "closed")
      await revise(scope, stored, placedBy(requirement), (await readSettings(db)).holdJobs);
    await enqueue(scope, settlePostingJob, stored.id);
  }
}

/** The school may be shutting the company out, so it decides whether their jobs go on. */
export async function holdOrphanedJobs(
  scope: TransactionScope,
  { user: { id, role, organizationId } }: Events["accountLeaving"],
): Promise<void> {
  const { db } = scope;
  if (
    role !== "employer" ||
    !organizationId ||
    (await db.$count(users, and(managesAt(organizationId), ne(users.id, id))))
  )
    return;
  const today = await schoolToday(scope);
  for (const job of await selectPostings(
    db,
    today,
    and(eq(postings.organizationId, organizationId), eq(postingState(today), "open")),
  )) {
    await updateRow(db, postings, job.id, { held: true });
    await mailHeldPosting(scope, job);
  }
}

export const approveJob = procedure({
  access: ["hiring.manage"],
  route: "POST /jobs/{id}/approval",
  summary: "Show a held job to the students",
  audit: "job.approved",
})
  .input(postingApprovalInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const stored = await lockUnclosed(context, input.id);
    if (!stored.held) return DONE;
    if (stored.revision !== input.revision)
      throw conflict("This job has changed since you read it. Please read it again.");
    await updateRow(context.db, postings, stored.id, { held: false });
    await mailPoster(
      context,
      stored,
      `Your job is published: ${stored.title}`,
      "The school has approved it, and its students can apply.",
    );
    return DONE;
  });

export const closeJob = procedure({
  access: ["hiring.manage", "employer"],
  route: "POST /jobs/{id}/closing",
  summary: "Close a job, or turn down a held one. Applicants who still wait are told; interviews go on",
  audit: "job.closed",
})
  .input(postingClosingInput)
  .output(done)
  .handler(async ({ input: { id, reason }, context }) => {
    const stored = await lockPosting(context, id);
    context.about({ targetId: id });
    await closePostings(context, eq(postings.id, id), reason);
    if (stored.state !== "closed" && context.actor.role === "staff")
      await mailPoster(
        context,
        stored,
        `The school has closed your job: ${stored.title}`,
        reason ? `“${reason}”` : "Students no longer see it.",
      );
    return DONE;
  });
