import * as z from "zod";
import { followUpRecord, placement } from "~/features/placements/job-schemas";
import { reportFilters } from "~/features/reports/filters";
import { id, oneOf, writtenText } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { ratio } from "~/platform/schemas";
import { OUTCOME_GROUPS, OUTCOMES, SEAT_STATUSES } from "./labels";

const figures = z.object({
  graduation: ratio.describe("Graduates, of those still enrolled when the last refund date ended."),
  notSeeking: z.int().describe("Graduates who said at enrollment that they would not seek a job in the field."),
  employed180: ratio.describe("In a job in the field, of the other graduates."),
  employed90: ratio,
  outcomes: z.array(z.object({ outcome: oneOf(OUTCOMES), share: ratio })).describe("On day 180."),
  medianPayCents: z.number().nullable().describe("Yearly base pay in the field on day 180."),
  payReported: ratio.describe("Of those in a job in the field on day 180."),
  incomplete: z.boolean().describe("Somebody's 180 days have not passed."),
});

export type OutcomeFigures = z.output<typeof figures>;

const cohortFigures = figures.extend({
  id,
  name: writtenText,
  courseName: writtenText,
  startsOn: z.string(),
  endsOn: z.string(),
  day180: z.string().describe("Day 180 after the cohort's last day, or after its last graduation if that is later."),
});

export const publishedCohort = cohortFigures.extend({ asOf: z.string() });

export type PublishedCohort = z.output<typeof publishedCohort>;

const reportedCohort = cohortFigures.extend({
  running: z.boolean().describe("It is not over and has no graduate. Unless asked for by id, it is not in the totals."),
  stillEnrolled: z.int(),
  publishedOn: z.string().nullable(),
  publicationDiffers: z.boolean().describe("Publishing again would change the figures on the site."),
});

export type ReportedCohort = z.output<typeof reportedCohort>;

export const outcomesReport = figures.extend({ cohorts: z.array(reportedCohort) });

export type OutcomesReport = z.output<typeof outcomesReport>;

export const peopleQuery = listQuery.extend(reportFilters.shape).extend({
  group: oneOf(OUTCOME_GROUPS).default("everybody"),
});

export const outcomePerson = z.object({
  id: id.describe("The enrollment's."),
  person: z.object({ id, name: z.string(), email: z.string() }).nullable().describe("Null once erased."),
  withinReach: z.boolean().describe("False for somebody who has moved beyond the caller's limit."),
  cohort: z.string(),
  status: oneOf(SEAT_STATUSES),
  leftOn: z.string().nullable(),
  lastRefundOn: z.string(),
  counted: z.boolean().describe("In the graduation rate's denominator."),
  seeksWork: z.boolean().nullable(),
  outcome: oneOf(OUTCOMES).nullable().describe("Null for those outside the employment rate."),
  employed90: z.boolean(),
  jobs: z.array(
    placement.extend({
      decides: z.boolean().describe("The outcome on day 180 rests on this job."),
      predatesCohort: z.boolean().describe("It began before the cohort did."),
    }),
  ),
  followUps: z.array(followUpRecord),
});

export type OutcomePerson = z.output<typeof outcomePerson>;

export const byCohort = z.object({ cohortId: id });
