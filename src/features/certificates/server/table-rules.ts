import { and, eq } from "drizzle-orm";
import { REVOCATIONS } from "~/features/certificates/labels";
import { entry } from "~/platform/history";
import type { Say } from "~/platform/server/merging";
import type { HistorySource, TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, emptied, kept, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import * as tables from "./tables";

const { certificates } = tables;

const issued: HistorySource = {
  turn: "listing",
  needs: "people.read",
  async read(db, { candidateId }) {
    const rows = await db.select().from(certificates).where(eq(certificates.candidateId, candidateId));
    return rows.flatMap(({ issuedAt, revokedAt, revokedBecause, programme }) => [
      ...entry(issuedAt, "training", "Certificate issued", programme),
      ...entry(revokedAt, "training", "Certificate revoked", revokedBecause && REVOCATIONS[revokedBecause]),
    ]);
  },
};

/** Joining the seats has done it by now. */
const tellOfSpares: Say = async ({ db, now }, { other }) => {
  const spares = await db.$count(
    certificates,
    and(
      eq(certificates.candidateId, other.id),
      eq(certificates.revokedBecause, "merged"),
      eq(certificates.revokedAt, now),
    ),
  );
  return spares > 0
    ? ["Both have a certificate for the same graduation. One is revoked, and they are mailed the other."]
    : [];
};

export const CERTIFICATE_RULES: TableRule[] = rulesFor(tables, {
  certificates: {
    // The row stays, so that its page and its badge say that it is revoked.
    erase: {
      leaves: {
        ...kept("id", "token", "candidateId"),
        ...emptied("enrolmentId", "salt", "mailedAt"),
        ...{ name: "", recordName: "", programme: "", hours: 0, skills: [], shared: false, showGrades: false },
        ...{ ...kept("graduatedOn", "issuedAt"), revokedAt: (now) => now, revokedBecause: "erased" },
      },
    },
    download: {
      file: "certificates",
      columns: {
        ...shown(
          "id",
          "name",
          "programme",
          "hours",
          "skills",
          "graduatedOn",
          "issuedAt",
          "revokedAt",
          "revokedBecause",
          "shared",
          "showGrades",
        ),
        ...withheld("token", "candidateId", "enrolmentId", "recordName", "salt", "mailedAt"),
      },
    },
    merge: { by: certificates.candidateId, label: "Certificates", settle: tellOfSpares },
    activity: null,
    history: issued,
  },
  signingKey: ABOUT_THE_SCHOOL,
});
