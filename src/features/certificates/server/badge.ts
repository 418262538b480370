import { createHash } from "node:crypto";
import { SignJWT } from "jose";
import type { Scope } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";
import { hashToken } from "~/platform/server/tokens";
import { noonOf } from "~/platform/zoned-time";
import { readSigningKey } from "./signing-key";
import type { CertificateRow } from "./tables";

export const credentialIdOf = (id: string): string => `urn:uuid:${id}`;

export const statusAddress = (publicUrl: string, id: string): string => `${publicUrl}/api/v1/certificate-status/${id}`;

/** The same achievement for everybody whose certificate states the same. */
function achievementId(publicUrl: string, { programme, hours, skills }: CertificateRow): string {
  return `${publicUrl}/#achievement-${hashToken(JSON.stringify([programme, hours, skills])).slice(0, 22)}`;
}

/** Open Badges 3.0, as a JWT. It is signed when it is asked for, so that it names the school's present address. @english */
export async function signBadge(scope: Scope, row: CertificateRow, email: string): Promise<string> {
  const { id, name, programme, hours, skills, graduatedOn, salt } = row;
  const { publicUrl } = scope.services.config;
  const [{ schoolName, timeZone }, key] = [await readSettings(scope.db), await readSigningKey(scope)];
  const inSeconds = (instant: Date): string => instant.toISOString().replace(/\.\d+/, "");
  const identity = { type: "IdentityObject" };
  const credential = {
    "@context": ["https://www.w3.org/ns/credentials/v2", "https://purl.imsglobal.org/spec/ob/v3p0/context-3.0.3.json"],
    id: credentialIdOf(id),
    type: ["VerifiableCredential", "OpenBadgeCredential"],
    name: programme,
    issuer: { id: publicUrl, type: ["Profile"], name: schoolName, url: publicUrl },
    validFrom: inSeconds(row.issuedAt),
    awardedDate: inSeconds(noonOf(graduatedOn, timeZone)),
    credentialSubject: {
      id: `urn:uuid:${salt}`,
      type: ["AchievementSubject"],
      identifier: [
        {
          ...identity,
          identityType: "emailAddress",
          hashed: true,
          salt,
          identityHash: `sha256$${createHash("sha256")
            .update(email + salt)
            .digest("hex")}`,
        },
        { ...identity, identityType: "name", hashed: false, identityHash: name },
      ],
      achievement: {
        id: achievementId(publicUrl, row),
        type: ["Achievement"],
        achievementType: "CertificateOfCompletion",
        name: programme,
        description: `${programme}: ${hours} hours of training at ${schoolName}.`,
        criteria: { narrative: `The holder has graduated from ${programme}.` },
        tag: skills,
      },
    },
    credentialStatus: { id: statusAddress(publicUrl, id), type: "1EdTechRevocationList" },
  };
  return new SignJWT(credential)
    .setProtectedHeader({ alg: "RS256", kid: key.jwk.kid, typ: "JWT" })
    .setIssuer(publicUrl)
    .setJti(credential.id)
    .setSubject(credential.credentialSubject.id)
    .setNotBefore(Math.floor(+row.issuedAt / 1000))
    .sign(key.secret);
}
