import * as z from "zod";
import { AUDIENCES } from "~/features/candidates/labels";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { byId, calendarDate, emailAddress, honeypot, id, oneOf, optionalText, requiredText } from "~/platform/fields";
import { listQuery, searchText } from "~/platform/lists";
import { CONSENT_REASONS, CONSENT_WAYS, OPENINGS, REQUEST_STATES, RETAINED, TERMS_OCCASIONS } from "./labels";

export const privacyLinkInput = z.object({ email: emailAddress(), ...honeypot });

export const erasureRequestInput = z.object({ note: optionalText(1000) });

const ownRequest = z.object({
  state: oneOf(REQUEST_STATES),
  requestedAt: z.date(),
  dueOn: z.string(),
  reason: z.string().nullable(),
});

export const ownPrivacy = z.object({
  email: z.string(),
  /** Null for somebody who only wrote, paid or joined the waitlist. */
  sharing: z.record(oneOf(AUDIENCES), z.boolean()).nullable(),
  consents: z.array(
    z.object({
      audience: oneOf(AUDIENCES),
      granted: z.boolean(),
      via: oneOf(CONSENT_WAYS),
      reason: oneOf(CONSENT_REASONS).nullable(),
      at: z.date(),
    }),
  ),
  termsAccepted: z.array(z.object({ occasion: oneOf(TERMS_OCCASIONS), at: z.date() })),
  /** One for each organization, action and day, with the last time on that day. */
  openings: z.array(z.object({ organization: z.string(), action: oneOf(OPENINGS), at: z.date() })),
  moreOpenings: z.boolean(),
  request: ownRequest.nullable(),
});

export type OwnPrivacy = z.output<typeof ownPrivacy>;

export const requestQuery = listQuery.extend({ state: oneOf(REQUEST_STATES).optional() });

export const erasureRequest = ownRequest.extend({
  id,
  email: z.string().nullable(),
  note: z.string().nullable(),
  closedAt: z.date().nullable(),
  overdue: z.boolean(),
  candidate: z.object({ id, name: z.string() }).nullable(),
  held: z.boolean(),
  inTraining: z.boolean(),
  beingHired: z.boolean(),
});

export type ErasureRequest = z.output<typeof erasureRequest>;

export const declineInput = byId.extend({
  reason: requiredText("Please give the reason. It is mailed to them.", 1000),
});

export const holdInput = byId.extend({ reason: requiredText("Please give a reason.", 500) });

export const legalHold = z.object({
  id,
  candidateId: id,
  name: z.string(),
  reason: z.string(),
  placedAt: z.date(),
  liftedAt: z.date().nullable(),
  liftReason: z.string().nullable(),
});

export type LegalHold = z.output<typeof legalHold>;

const MONTHS = "Use a whole number of months from 1 to 600, or leave it empty.";
const months = z.int(MONTHS).min(1, MONTHS).max(600, MONTHS).optional().describe("In months. Left out, it is off.");

export const retentionPeriods = z.object({
  applicants: months,
  students: months,
  inbox: months,
  mail: months,
  audit: months,
});

export type RetentionPeriods = z.output<typeof retentionPeriods>;

export const retentionPreview = z.object({
  periods: retentionPeriods,
  due: z.array(
    z.object({
      kind: oneOf(RETAINED),
      count: z.int(),
      /** The first few, for the kinds that are people. */
      people: z.array(z.object({ id, name: z.string() })),
    }),
  ),
});

export type RetentionPreview = z.output<typeof retentionPreview>;

export const dueQuery = listQuery.extend({ kind: z.enum(["applicants", "students"]), months: months.unwrap() });

export const duePerson = z.object({ id, name: z.string(), email: z.string().nullable(), createdAt: z.date() });

export type DuePerson = z.output<typeof duePerson>;

const day = calendarDate("Please enter a date.").optional().describe("In the school's time zone, and included.");

export const auditQuery = listQuery.extend({
  candidateId: id.optional(),
  person: searchText.describe("The name or address of whom it was about."),
  actor: searchText.describe("The name, address or organization of who did it."),
  action: optionalText(100),
  from: day,
  to: day,
});

export const auditEntry = z.object({
  id: z.string(),
  at: z.date(),
  action: z.string(),
  label: z.string(),
  actorId: id.nullable(),
  actor: z.string().nullable(),
  organizationId: id.nullable(),
  organization: z.string().nullable(),
  candidateId: id.nullable(),
  userId: id.nullable(),
  person: z.string().nullable(),
  /** The person's record can still be opened. */
  onRecord: z.boolean(),
  targetId: id.nullable(),
});

export type AuditEntry = z.output<typeof auditEntry>;

export const retentionEdit = retentionPeriods.extend(EDIT_FIELDS);
