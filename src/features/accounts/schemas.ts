import * as z from "zod";
import { normalized, phoneNumber } from "~/platform/contact-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { emailAddress, honeypot, id, oneOf, optionalText, requiredText, timeZone } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { msg, t } from "~/platform/macros";
import { photoFile } from "~/platform/upload-fields";
import type { Words } from "~/platform/words";
import { saying } from "~/platform/words";
import { ACCOUNT_STATES, INDUSTRIES, PARTNER_ROLES, REGISTRATION_ROLES } from "./labels";
import { canonicalLinkedIn, isFreeMail } from "./partner-identity";
import { MAX_PASSWORD_LENGTH, PASSWORD_CHECKLIST, PASSWORD_MISMATCH } from "./password-rules";
import { appointment } from "./role-schemas";
import { BUILT_IN_ROLES } from "./staff-roles";

// What people send. What the server answers with is in views.ts.

const newPassword = z
  .string(saying(msg`Please enter a password`))
  .max(MAX_PASSWORD_LENGTH, saying(msg`Use at most ${MAX_PASSWORD_LENGTH} characters.`))
  .superRefine((password, context) => {
    const missing = PASSWORD_CHECKLIST.filter((rule) => !rule.holds(password)).map((rule) => rule.label.toLowerCase());
    if (missing.length > 0) context.addIssue(t`Your password still needs: ${missing.join(", ")}.`);
  });

const passwordPair = z
  .object({ password: newPassword, confirmPassword: z.string(saying(PASSWORD_MISMATCH)) })
  .refine((pair) => pair.password === pair.confirmPassword, {
    path: ["confirmPassword"],
    ...saying(PASSWORD_MISMATCH),
  });

const typedPassword = (missing: Words): z.ZodString => z.string(saying(missing)).min(1, saying(missing)).max(1000);

const currentPassword = typedPassword(msg`Please enter your current password.`);

const person = {
  first: requiredText(msg`Please enter a first name.`),
  last: requiredText(msg`Please enter a last name.`),
  email: emailAddress(msg`Please enter a valid email`),
};

const linkedin = normalized(msg`LinkedIn profile url required`, canonicalLinkedIn);

const contact = { title: optionalText(), phone: phoneNumber().optional(), linkedin: linkedin.optional() };

export const signInInput = z.object({
  email: requiredText(msg`Please enter your email.`, 254).toLowerCase(),
  password: typedPassword(msg`Please enter a password`),
  rememberMe: z.boolean().default(false),
  code: optionalText(40).describe("With two-step sign-in: the authenticator app's code, or a recovery code."),
});

export const providerStartInput = z.object({
  next: z.string().max(1000).optional(),
  token: z.string().max(100).optional().describe("Of an invitation."),
});

export const secondStepInput = z.object({ code: requiredText(msg`Please enter the code.`, 40) });

export const passwordByLinkInput = passwordPair.safeExtend({ token: z.string().max(100) });

export const setupInput = passwordByLinkInput.safeExtend({
  schoolName: requiredText(msg`Please enter the school's name.`, 80),
  timeZone,
  start: z
    .enum(["example", "blank"])
    .default("example")
    .describe("Whether the example's programs, pages and lists stay."),
  ...person,
});

export const forgotPasswordInput = z.object({ email: person.email });

export const changePasswordInput = passwordPair.safeExtend({ currentPassword });

export const registrationInput = z.object({
  role: oneOf(REGISTRATION_ROLES, msg`Please choose Corporate or University.`),
  ...person,
  email: emailAddress(msg`Work email required`).refine((email) => !isFreeMail(email), saying(msg`Work email required`)),
  organizationName: requiredText(msg`Please enter your company or university.`),
  title: requiredText(msg`Please enter your title.`),
  linkedin,
  ...honeypot,
});

export const partnerInput = z.object({
  ...person,
  role: oneOf(PARTNER_ROLES, "Please select a type."),
  ...contact,
  /** Joins this organization. Without it, `organizationName` founds a new one. */
  organizationId: id.optional(),
  organizationName: optionalText(),
});

/** The dashboard's shorter form, which insists on more. */
export const hiringManagerInput = partnerInput
  .extend({
    email: requiredText("Please enter a valid email", 254).pipe(emailAddress("Invalid Email Format")),
    title: requiredText("Please enter a role."),
    phone: phoneNumber(),
  })
  .refine((input) => input.organizationId || input.organizationName, {
    path: ["organizationName"],
    message: "Please enter a company.",
    when: () => true,
  });

export const teamMemberInput = z.object({
  ...person,
  role: z
    .enum(["hr", "employer", ...BUILT_IN_ROLES.map(({ code }) => code)], "Please select a type.")
    .optional()
    .describe("For staff, a short way to give one built-in role."),
  ...appointment.shape,
  ...contact,
});

export const memberQuery = listQuery.extend({ state: oneOf(ACCOUNT_STATES).optional() });

export const partnerQuery = memberQuery.extend({
  role: oneOf(PARTNER_ROLES).optional(),
  organizationId: id.optional(),
});

export const activeInput = z.object({
  id,
  active: z.boolean().default(false),
  successorId: id
    .optional()
    .describe(
      "Who takes over their interviews, candidates and tasks. Without it, the caller or the longest-serving manager.",
    ),
});

export const approvalInput = z.object({ id, approved: z.boolean().default(false) });

export const byUserId = z.object({ userId: id });

export const accountInput = z.object({
  ...EDIT_FIELDS,
  ...person,
  ...contact,
  industries: z
    .array(z.enum(INDUSTRIES, saying(msg`Please choose from the list.`)))
    .max(INDUSTRIES.length)
    .default([]),
  organizationName: optionalText().describe("Renames the organization, for its managers and university staff."),
  photo: photoFile.optional(),
  removePhoto: z.boolean().default(false),
  currentPassword: currentPassword.optional().describe("Needed when the address changes."),
});

export const passwordProofInput = z.object({ currentPassword });

export const twoStepCodeInput = z.object({ code: requiredText(msg`Please enter the 6-digit code.`, 40) });

export const twoStepPolicyInput = z.object({ required: z.boolean().default(false) });
