import { namedColumns, PERSON_COLUMNS } from "./named-columns";

const FIELDS = {
  ...PERSON_COLUMNS,
  credential: ["Credential", "certification", "certificate", "credential name", "certification name", "exam"],
  issuer: ["Issued by", "issuer", "provider", "vendor"],
  earnedOn: ["Earned on", "earned", "date", "date earned", "issued", "issue date", "passed on", "exam date"],
  expiresOn: ["Valid until", "expires", "expires on", "expiry", "expiry date", "expiration", "expiration date"],
  proofUrl: ["Proof link", "proof", "link", "url", "verification link"],
  skills: ["Skills", "counts for"],
  confirmed: ["Confirmed", "verified"],
} satisfies Record<string, readonly [string, ...string[]]>;

export type CredentialField = keyof typeof FIELDS;

export const {
  targets: CREDENTIAL_TARGETS,
  labelOf: credentialLabel,
  guess: guessCredentialField,
} = namedColumns(FIELDS);
