import { isDeepStrictEqual } from "node:util";
import type { Consent, ConsentReason, ConsentRow, ConsentWay } from "~/features/candidates/consent-rules";
import { consentOf } from "~/features/candidates/consent-rules";
import type { Audience } from "~/features/candidates/labels";
import { AUDIENCES } from "~/features/candidates/labels";
import type { Candidate } from "~/features/candidates/server/access";
import { appendConsents, askAgain, UNIVERSITY_CHANGED } from "~/features/candidates/server/life/consents";
import { consents } from "~/features/candidates/server/tables";
import type { Say } from "~/platform/server/merging";
import { rowsOfBoth } from "~/platform/server/merging";
import { recordsOfPair } from "./accounts";

type SideOfMerge = { record: Candidate; rows: ConsentRow[]; consent: Consent };

/** The row that says what stands for two records of one person, and why a yes does not, if one had it. */
function afterMerge(
  sides: SideOfMerge[],
  audience: Audience,
): [Omit<ConsentRow, "reason"> & { reason: ConsentReason }, string?] | undefined {
  const agreed = sides.filter(({ consent }) => consent.granted);
  const refusing = sides.find(({ consent }) => consent.reserved === "said_no");
  const ownWay = ({ rows }: SideOfMerge): ConsentWay => rows.findLast(({ via }) => via !== "admin")?.via ?? "admin";
  const no = { granted: false, via: "admin", reason: "merge" } as const;
  if (refusing) return [{ ...no, via: ownWay(refusing) }, "They have themselves said no on one of the records"];
  const university = sides.find(({ record }) => record.universityId)?.record.universityId;
  const forAnother = agreed.some(({ record }) => record.universityId && record.universityId !== university);
  if (audience === "university" && (forAnother || sides.some(({ consent }) => consent.reserved))) {
    return [UNIVERSITY_CHANGED, "It was given for another university"];
  }
  if (sides.some(({ rows, consent }) => rows.length > 0 && !consent.granted)) return [no, "One record has a no"];
  // Anybody can apply under somebody else's name.
  const vouched =
    agreed.some(({ record }) => record.emailConfirmedAt) || sides.every(({ record }) => !record.emailConfirmedAt);
  return agreed.length > 0 && !vouched ? [no, "It came from an address that nobody has confirmed"] : undefined;
}

/** A no on either record stands. A record that was never asked takes nothing away. */
export const settleConsents: Say = async (scope, pair) => {
  const { kept, other } = await recordsOfPair(scope, pair);
  const all = (await rowsOfBoth(scope, consents, pair)).flat().sort((a, b) => a.id - b.id);
  const notes = [];
  for (const audience of Object.keys(AUDIENCES) as Audience[]) {
    const joined = all.filter((row) => row.audience === audience);
    const sides = [kept, other].map((record) => {
      const rows = joined.filter(({ candidateId }) => candidateId === record.id);
      return { record, rows, consent: consentOf(rows) };
    });
    const [row, because] = afterMerge(sides, audience) ?? [];
    const wanted = row
      ? consentOf([row])
      : { granted: sides.some(({ consent }) => consent.granted), reserved: undefined };
    // Once the rows are one person's, they are read in the order of their writing, which may say otherwise.
    if (!isDeepStrictEqual(consentOf(joined), wanted)) {
      const own = joined.findLast(({ via, granted }) => via !== "admin" && granted);
      const restated = row ?? ({ granted: true, via: own?.via ?? "admin", reason: "merge" } as const);
      await appendConsents(scope, [{ ...restated, audience, candidateId: pair.kept.id }]);
    }
    if (because && sides.some(({ consent }) => consent.granted)) {
      notes.push(`Consent to being shown to ${AUDIENCES[audience]} is off until it is given again. ${because}.`);
      const universityId = kept.universityId ?? other.universityId;
      if (row === UNIVERSITY_CHANGED && universityId && kept.emailConfirmedAt)
        await askAgain(scope, { ...kept, email: pair.kept.email }, universityId);
    }
  }
  return notes;
};
