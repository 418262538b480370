import { z } from "zod";
import { placement } from "~/features/placements/job-schemas";
import { reportFilters } from "~/features/reports/filters";
import { byId, calendarDate, id, oneOf } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { ratio } from "~/platform/schemas";
import { EXCLUSIONS, FUNDER_GROUPS } from "./labels";
import { grant, targets } from "./schemas";

export const funderFilters = reportFilters.extend({ grantId: id.optional() });

export type FunderFilters = z.output<typeof funderFilters>;

const byGroup = z
  .boolean()
  .default(false)
  .describe("Takes the special permission to read self-identification, and is logged.");

export const funderQuery = funderFilters.extend({ byGroup });

const masked = ratio.nullable();

const funderFigures = z.object({
  served: z.int(),
  exited: z.int(),
  completed: z.int(),
  hoursAttended: z.number(),
  skillGains: ratio,
  credentials: ratio,
  employedQ2: ratio,
  employedQ4: ratio,
  medianEarningsCents: z.number().nullable().describe("For the second quarter, estimated from the pay on record."),
  earningsKnown: ratio,
  excluded: z.int(),
  incomplete: z.boolean().describe("The period is not over."),
  groups: z
    .array(
      z.object({
        trait: z.string(),
        group: z.string(),
        served: z.int().nullable(),
        ...{ completed: masked, skillGains: masked, credentials: masked, employedQ2: masked, employedQ4: masked },
      }),
    )
    .describe("Null is masked, or nobody."),
});

export type FunderFigures = z.output<typeof funderFigures>;

export type GroupFigures = FunderFigures["groups"][number];

const gaps = z.object({
  unknownQ2: z.int(),
  unknownQ4: z.int(),
  unprovenJobs: z.int(),
  toAsk: z.int().describe("People with a gap that they have not been asked about."),
  beingAsked: z.int(),
  withCoaches: z.int(),
});

export type Gaps = z.output<typeof gaps>;

export const funderReport = funderFigures.extend({
  gaps,
  grant: grant.extend({ scholarshipCents: z.number(), helpCents: z.number() }).nullable(),
  mayReadAnswers: z.boolean(),
  version: z.string().describe("Changes with the figures."),
});

export type FunderReport = z.output<typeof funderReport>;

export const participantQuery = listQuery.extend({
  ...funderFilters.shape,
  group: oneOf(FUNDER_GROUPS).default("served"),
});

const quarterStatus = z
  .object({ quarter: z.string(), status: z.enum(["employed", "not_working", "unknown"]) })
  .nullable();

export const participant = z.object({
  id,
  programmeId: id,
  person: z.object({ id, name: z.string(), email: z.string() }).nullable().describe("Null once erased."),
  cohort: z.string(),
  status: z.string(),
  beganOn: z.string(),
  leftOn: z.string().nullable(),
  served: z.boolean(),
  exited: z.boolean(),
  hoursAttended: z.number(),
  gain: z.enum(["graduation", "credential", "grade"]).nullable(),
  credential: z.string().nullable(),
  q2: quarterStatus,
  q4: quarterStatus,
  earningsCents: z.number().nullable(),
  excluded: z.boolean(),
  exclusion: oneOf(EXCLUSIONS).nullable().describe("Only with the special permission to read self-identification."),
  jobs: z.array(placement),
});

export type Participant = z.output<typeof participant>;

export const byParticipant = byId.extend({ programmeId: id });

export const exclusionInput = byParticipant.extend({ reason: oneOf(EXCLUSIONS, "Please choose the reason.") });

export const sendingInput = funderQuery.extend({
  from: calendarDate("Please give the period's first day."),
  to: calendarDate("Please give the period's last day."),
  version: z.string().max(100).optional().describe("As read. If the figures have changed since, nothing is sent."),
});

/** All that its files are made from. */
const frozen = z.object({
  school: z.string(),
  title: z.string(),
  about: z.string(),
  asOf: z.string(),
  currency: z.string(),
  targets,
  figures: funderFigures,
});

export type Frozen = z.output<typeof frozen>;

const sharedReport = z.object({ id, title: z.string(), about: z.string(), asOf: z.string() });

export const sentSummary = sharedReport.extend({ withdrawn: z.boolean() });

export type SentSummary = z.output<typeof sentSummary>;

export const sentReport = frozen.extend({ id, filters: funderFilters, withdrawn: z.boolean(), now: funderFigures });

export type SentReport = z.output<typeof sentReport>;

export const funderPage = z.object({ funder: z.string(), reports: z.array(sharedReport) });

export type FunderPage = z.output<typeof funderPage>;

export const reportFile = byId.extend({ format: z.enum(["pdf", "xlsx"]) });
