import { z } from "zod";
import { webAddress } from "~/platform/contact-fields";
import { byId, calendarDate, id, oneOf, optionalText, requiredText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { listQuery } from "~/platform/lists";
import { msg } from "~/platform/macros";
import { upload } from "~/platform/upload-fields";
import { CREDENTIAL_STATES } from "./labels";

export const BAD_PROOF = msg`Please upload the proof as a PDF, a Word file or a picture.`;

const facts = {
  name: requiredText(msg`Please enter the name of the credential.`),
  issuer: optionalText(),
  earnedOn: calendarDate(msg`Please enter the day on which it was earned.`),
  expiresOn: calendarDate(msg`Please enter a valid date.`).optional(),
};

export const credentialInput = byId.extend({
  ...facts,
  proofUrl: webAddress.optional(),
  file: upload(BAD_PROOF, LIMITS.documentBytes).optional(),
});

export const byCredential = z.object({ credentialId: id });

/** It names the facts, so that what is confirmed is what was looked at. */
export const confirmationInput = byCredential.extend({
  ...facts,
  skills: optionalText(600).describe("Separated by commas. Without any, it counts for the words of its name."),
  overrule: z.boolean().default(false).describe("Needed for one that has been declined."),
});

export const credentialRefusalInput = byCredential.extend({
  reason: requiredText("Please say why.", 500).describe("The student reads it."),
});

export const credentialQuery = listQuery.extend({
  state: oneOf(CREDENTIAL_STATES).optional(),
  candidateId: id.optional(),
});

export const credential = z.object({
  id,
  candidate: z.object({ id, name: z.string(), email: z.string() }),
  state: oneOf(CREDENTIAL_STATES),
  name: z.string(),
  issuer: z.string().nullable(),
  earnedOn: z.string(),
  expiresOn: z.string().nullable(),
  skills: z.array(z.string()),
  proofUrl: z.string().nullable(),
  fileUrl: z.string().nullable(),
  declinedBecause: z.string().nullable(),
});

export type OutsideCredential = z.output<typeof credential>;
