import * as z from "zod";
import { STAGES } from "~/features/candidates/stages";
import { id, oneOf, requiredText, writtenText } from "~/platform/fields";

/** Where one person stands. Their admins and they themselves may read it. */
export const standing = z.object({
  stage: oneOf(STAGES),
  reached: z.array(z.object({ stage: oneOf(STAGES), at: z.date() })),
  examFlag: z.enum(["pending", "pass", "fail"]),
  hasAssessment: z.boolean().describe("Their program has one."),
  cohort: z.object({ name: writtenText, startsOn: z.string(), endsOn: z.string(), running: z.boolean() }).nullable(),
  mayReadAnswers: z.boolean().describe("The caller holds the special permission to read self-identification."),
  listingRefusal: z.string().nullable().describe("Why they cannot be made available to employers."),
  university: z.string().nullable().describe("The partner university that they are linked to."),
  overallOverride: z.number().nullable(),
  available: z.boolean(),
  sharedWithEmployers: z.boolean(),
  sharedWithUniversity: z.boolean(),
  emailConfirmed: z.boolean(),
  /** Set while an invitation waits to be accepted. */
  invitedUserId: id.nullable(),
  /** Set while their account has two-step sign-in. */
  twoStepUserId: id.nullable(),
});

export type Standing = z.output<typeof standing>;

export const inboxCounts = z.object({ messages: z.int(), waitlist: z.int(), internships: z.int() });

export type InboxCounts = z.output<typeof inboxCounts>;

export const overview = z.object({
  stages: z.array(z.object({ stage: oneOf(STAGES), count: z.int() })),
  awaitingApproval: z.int(),
  callsHaveRelay: z.boolean(),
  mail: z.object({ delivered: z.boolean(), delayed: z.int(), refused: z.int() }),
});

export type Overview = z.output<typeof overview>;

export const failedJobs = z.object({
  kind: z.string(),
  label: z.string(),
  cause: z.string().describe("The error's type and code."),
  explanation: z.string(),
  count: z.int(),
  givenUp: z.int().describe("How many of them have used all their tries."),
  nextTry: z.date().nullable(),
});

export type FailedJobs = z.output<typeof failedJobs>;

export const retryInput = z.object({ kind: requiredText("Please name the kind of job.") });

const share = z.object({ label: z.string(), count: z.int() });

export type Share = z.output<typeof share>;

const shares = z.array(share);

export const makeUp = z.object({
  diversity: shares,
  veteran: shares,
  role: shares,
  gender: shares,
  courses: shares,
  live: z
    .boolean()
    .describe(
      "With the special permission to read self-identification. Without it, answers are those of closed, masked batches of students.",
    ),
});

export type MakeUp = z.output<typeof makeUp>;
