import * as z from "zod";
import { emailAddress, id, oneOf, optionalText, requiredText, timeZone } from "~/platform/fields";
import { ROLES } from "~/platform/roles";
import { MAX_PASSWORD_LENGTH, PASSWORD_CHECKLIST, PASSWORD_MISMATCH } from "./password-rules";

const newPassword = z
  .string("Please enter a password")
  .max(MAX_PASSWORD_LENGTH, `Use at most ${MAX_PASSWORD_LENGTH} characters.`)
  .superRefine((password, context) => {
    const missing = PASSWORD_CHECKLIST.filter((rule) => !rule.holds(password)).map((rule) => rule.label.toLowerCase());
    if (missing.length > 0) context.addIssue(`Your password still needs: ${missing.join(", ")}.`);
  });

const passwordPair = z
  .object({ password: newPassword, confirmPassword: z.string(PASSWORD_MISMATCH) })
  .refine((pair) => pair.password === pair.confirmPassword, { path: ["confirmPassword"], message: PASSWORD_MISMATCH });

const person = {
  first: requiredText("Please enter a first name."),
  last: requiredText("Please enter a last name."),
  email: emailAddress("Please enter a valid email"),
};

export const signInInput = z.object({
  email: requiredText("Please enter your email.", 254).toLowerCase(),
  password: z.string("Please enter a password").min(1, "Please enter a password").max(1000),
  rememberMe: z.boolean().default(false),
});

export const setupInput = passwordPair.safeExtend({
  token: z.string().max(100),
  schoolName: requiredText("Please enter the school's name.", 80),
  timeZone,
  ...person,
});

export const acceptInvitationInput = passwordPair.safeExtend({ token: z.string().max(100) });

export const PARTNER_ROLES = { employer: "Corporate", hr: "HR", university: "University" } as const;

export const partnerInput = z.object({
  ...person,
  role: oneOf(PARTNER_ROLES, "Please select a type."),
  title: optionalText(),
  /** Joins this organization. Without it, `organizationName` founds a new one. */
  organizationId: id.optional(),
  organizationName: optionalText(),
});

export const viewer = z.object({
  id,
  first: z.string(),
  last: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
  title: z.string().nullable(),
  organization: z.string().nullable(),
  candidateId: id.nullable(),
  photoUrl: z.string().nullable(),
});

export type Viewer = z.output<typeof viewer>;

export const partner = viewer
  .pick({ id: true, first: true, last: true, email: true, role: true, title: true, organization: true })
  .extend({ hasPassword: z.boolean() });

export type Partner = z.output<typeof partner>;

export const organization = z.object({ id, name: z.string(), kind: z.enum(["company", "university"]) });

export type Organization = z.output<typeof organization>;

export const invitation = z.object({ first: z.string(), email: z.string() });

export type Invitation = z.output<typeof invitation>;

export const sentInvitation = z.object({ userId: id, email: z.string(), url: z.string() });

export type SentInvitation = z.output<typeof sentInvitation>;

export const inviteAgainInput = z.object({ userId: id });
