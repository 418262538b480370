import * as z from "zod";
import { id, oneOf } from "~/platform/fields";
import { PERMISSIONS } from "~/platform/permissions";
import { ROLES } from "~/platform/roles";
import { ACCOUNT_STATES } from "./labels";

const user = z.object({
  id,
  first: z.string(),
  last: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
  title: z.string().nullable(),
  organization: z.string().nullable(),
  photoUrl: z.string().nullable(),
});

const contact = { phone: z.string().nullable(), linkedin: z.string().nullable() };

const limits = z.object({ campusIds: z.array(id), courses: z.array(z.string()) });

export const viewer = user.extend({
  roleNames: z.array(z.string()).describe("Of staff."),
  permissions: z.array(z.enum(PERMISSIONS)),
  limits: limits.optional(),
  candidateId: id.nullable(),
  isTrainee: z.boolean().describe("For a student: they train here or did, so they have the job board."),
  hasPayments: z.boolean().describe("For a student: their program has a price, or they have paid for anything."),
  /** What keeps them from the rest of their pages. */
  waitsFor: z.enum(["approval", "twoStep"]).nullable(),
});

export type Viewer = z.output<typeof viewer>;

export const signedIn = z.object({ user: viewer });

export const idleState = z.object({ userId: id.nullable(), secondsLeft: z.int(), timedOut: z.boolean() });

export type IdleState = z.output<typeof idleState>;

export const account = user.extend({
  ...contact,
  industries: z.array(z.string()),
  pendingEmail: z.string().nullable(),
  mayRenameOrganization: z.boolean(),
  hasPassword: z.boolean(),
  provider: z
    .object({ name: z.string(), connected: z.boolean() })
    .nullable()
    .describe("For staff, where the school has one."),
  twoStep: z.object({ enabled: z.boolean(), required: z.boolean(), recoveryCodesLeft: z.int() }),
});

export type Account = z.output<typeof account>;

export const twoStepSetup = z.object({ secret: z.string(), uri: z.string(), qrCode: z.string() });

export type TwoStepSetup = z.output<typeof twoStepSetup>;

export const recoveryCodes = z.object({ recoveryCodes: z.array(z.string()) });

export type RecoveryCodes = z.output<typeof recoveryCodes>;

export const member = user.extend({
  ...contact,
  organizationId: id.nullable(),
  ...limits.shape,
  roles: z.array(z.string()).describe("Of staff, by their codes."),
  roleNames: z.array(z.string()),
  state: oneOf(ACCOUNT_STATES),
  hasPassword: z.boolean(),
  hasTwoStep: z.boolean(),
  can: z.object({ manage: z.boolean(), deactivate: z.boolean(), reactivate: z.boolean(), resetTwoStep: z.boolean() }),
});

export type Member = z.output<typeof member>;

export const organization = z.object({
  id,
  name: z.string(),
  kind: z.enum(["company", "university"]),
  /** The address of its first user, which tells namesakes apart. */
  firstContact: z.string().nullable(),
});

export type Organization = z.output<typeof organization>;

export const waitingOrganization = organization.omit({ firstContact: true }).extend({
  /** An approved organization has the same name. */
  hasNamesake: z.boolean(),
  createdAt: z.date(),
  applicant: user.pick({ first: true, last: true, email: true, title: true }).extend(contact),
});

export type WaitingOrganization = z.output<typeof waitingOrganization>;

/** Whom a mailed link is for. */
export const addressee = z.object({ first: z.string(), email: z.string(), mayUseProvider: z.boolean().optional() });

export type Addressee = z.output<typeof addressee>;

export const sentInvitation = z.object({
  userId: id.describe("The account's id. For a manager's invitation, the account is made when it is accepted."),
  email: z.string(),
  url: z.string().describe("The invitation's link, or with `mailedOnly` the sign-in page."),
  mailedOnly: z.boolean().describe("Only an admin who invites staff or a partner is shown the link."),
});

export type SentInvitation = z.output<typeof sentInvitation>;

export const unfinishedWork = z.object({
  work: z.array(z.string()).describe("In words. Empty when nobody has to take over."),
  successors: z.array(z.object({ id, name: z.string() })).describe("Who can. The first does unless another is named."),
});

export type UnfinishedWork = z.output<typeof unfinishedWork>;
