import { z } from "zod";
import { id, oneOf, wholeNumber, writtenText } from "~/platform/fields";
import { REVOCATIONS } from "./labels";

const stated = z.object({
  id,
  url: z.string().describe("Its public page."),
  pdfUrl: z.string(),
  badgeUrl: z.string(),
  name: z.string(),
  programme: writtenText,
  hours: z.int(),
  skills: z.array(writtenText),
  graduatedOn: z.string(),
});

export type Stated = z.output<typeof stated>;

export const certificate = stated.extend({
  jwt: z.string().describe("The Open Badges 3.0 credential."),
  issuedAt: z.date(),
  revokedAt: z.date().nullable(),
  revokedBecause: oneOf(REVOCATIONS).nullable(),
  shared: z.boolean().describe("Its page opens for whoever has the address."),
  showGrades: z.boolean(),
});

export type Certificate = z.output<typeof certificate>;

export const certificatePage = z.discriminatedUnion("state", [
  stated.extend({
    state: z.literal("valid"),
    grades: z
      .array(z.object({ label: writtenText, value: z.number() }))
      .describe("Empty unless the graduate shows them."),
  }),
  z.object({ state: z.literal("revoked"), revokedOn: z.string() }),
  z.object({ state: z.literal("private") }),
]);

export type CertificatePage = z.output<typeof certificatePage>;

const byCertificate = z.object({ certificateId: id });

export const certificateChoiceInput = byCertificate.extend({
  choice: z.enum(["shared", "showGrades"]),
  on: z.boolean().default(false),
});

export const reissueInput = byCertificate.extend({
  hours: wholeNumber("hours", 1, 20_000).optional().describe("Without it, as they were."),
});

export const bulkIssueInput = z.object({
  cohortId: id.optional(),
  candidateId: id.optional(),
  notify: z.boolean().default(false).describe("Mail each graduate their certificate."),
});

export const certifiedCohort = z.object({
  id,
  name: z.string(),
  courseName: z.string(),
  endsOn: z.string(),
  graduates: z.int(),
  lacking: z.int(),
});

export type CertifiedCohort = z.output<typeof certifiedCohort>;

const revoked = z.array(z.object({ id: z.string(), revoked: z.literal(true) }));

/** Verifiers disagree on the list's name, so it has both. */
export const revocationList = z.object({
  id: z.string(),
  issuer: z.string(),
  revokedCredential: revoked,
  revokedCredentials: revoked,
});

export const publicKey = z.object({
  kty: z.string(),
  n: z.string(),
  e: z.string(),
  kid: z.string(),
  alg: z.string(),
  use: z.string(),
});

export type PublicKey = z.output<typeof publicKey>;
