import { z } from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { calendarDate, id, oneOf, requiredText, wholeNumber } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { listQuery } from "~/platform/lists";
import { CHARGE_KINDS } from "./labels";

const headcount = wholeNumber("a number", 1, 10_000_000).optional();
const percent = z.number("Please enter a percentage.").min(0).max(100, "Please enter at most 100.").optional();

export const targets = z.object({
  served: headcount,
  exited: headcount,
  completed: percent,
  hoursAttended: wholeNumber("a number of hours", 1, 1_000_000_000).optional(),
  skillGains: percent,
  credentials: percent,
  employedQ2: percent,
  employedQ4: percent,
  medianEarnings: wholeNumber("a whole amount", 1, 10_000_000).optional().describe("For a quarter, in whole units."),
});

export type Targets = z.output<typeof targets>;

export const funderInput = z.object({
  id: id.optional().describe("Of the one to rename."),
  name: requiredText("Please enter its name."),
});

export const funderLinkInput = z.object({ id, enabled: z.boolean().default(false) });

export const grantTerms = z.object({
  ...EDIT_FIELDS,
  id: id.optional().describe("Of the one to change."),
  funderId: id,
  name: requiredText("Please enter its name."),
  startsOn: calendarDate("Please enter its first day."),
  endsOn: calendarDate("Please enter its last day."),
  reportDueOn: calendarDate("Please enter a valid date.").optional(),
  ...targets.shape,
});

export const grant = z.object({
  id,
  funderId: id,
  funder: z.string(),
  name: z.string(),
  startsOn: z.string(),
  endsOn: z.string(),
  reportDueOn: z.string().nullable(),
  targets,
});

export type Grant = z.output<typeof grant>;

export const funder = z.object({ id, name: z.string(), url: z.string().nullable(), grants: z.array(grant) });

export type Funder = z.output<typeof funder>;

const ofGrant = z.object({ grantId: id, kind: oneOf(CHARGE_KINDS).default("enrollment") });

export const chargeQuery = listQuery.extend({
  ...ofGrant.shape,
  cohortId: id.optional(),
  charged: z.boolean().optional(),
});

export const chargeInput = ofGrant.extend({
  ids: z.array(z.string().max(40)).max(LIMITS.pageSize).default([]).describe("As the list gives them."),
  cohortId: id.optional().describe("In place of ids: all of the people in this cohort."),
});

export const chargeable = z.object({
  id: z.string(),
  candidateId: id,
  name: z.string(),
  what: z.string(),
  on: z.string(),
  cents: z.number().nullable(),
  charged: z.boolean(),
  otherGrants: z.array(z.string()),
});

export type Chargeable = z.output<typeof chargeable>;

export const howMany = z.object({ count: z.int() });
