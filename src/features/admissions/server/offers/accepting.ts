import { eq } from "drizzle-orm";
import type { z } from "zod";
import type { Case } from "~/features/admissions/server/case-key";
import { linkedCase } from "~/features/admissions/server/declining";
import { caseOfLink, lockCase, tellApplicant } from "~/features/admissions/server/status-link";
import { seatOffers } from "~/features/admissions/server/tables";
import { acceptanceInput } from "~/features/admissions/steps/status-schemas";
import { noteChange } from "~/features/candidates/server/life/changes";
import { candidates } from "~/features/candidates/server/tables";
import { chosenCohort } from "~/features/school/server/cohorts";
import { programmeById } from "~/features/school/server/programmes";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { writeAudit } from "~/platform/server/audit";
import type { RequestScope, Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found, invalid } from "~/platform/server/errors";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { keepFile, stageFile } from "~/platform/server/files/stored-files";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { readSettings } from "~/platform/server/settings";
import { formatDate } from "~/platform/time";
import { written } from "~/platform/words";
import { agreementPdf } from "./agreement-pdf";
import type { SeatOfferRow } from "./offers";
import { agreementFor, depositOf, liveOffer, offerDigest, offersOf } from "./offers";

type Signing = Omit<z.output<typeof acceptanceInput>, "token">;

/** Undefined where there is nothing to sign. */
async function sign(scope: Scope, standing: Case, { digest, signedName: signature }: Signing) {
  const person = onlyRow(await scope.db.select().from(candidates).where(eq(candidates.id, standing.candidateId)));
  const text = await agreementFor(scope, standing, person);
  const cohort = await chosenCohort(scope, standing.cohortId ?? "");
  if (digest !== undefined && offerDigest(text, cohort) !== digest)
    throw conflict(t`The offer has changed since you opened it. Please read it again.`);
  if (!text) return undefined;
  if (!signature || !/\p{L}/u.test(signature)) throw invalid("signedName", t`Please type your full name.`);
  const [{ schoolName: school, timeZone }, { name }] = [
    await readSettings(scope.db),
    await programmeById(scope, standing.programmeId),
  ];
  const bytes = await agreementPdf({
    school,
    timeZone,
    program: written(name),
    cohort: `${written(cohort.name)}, ${formatDate(cohort.startsOn)} – ${formatDate(cohort.endsOn)}`,
    text,
    name: signature,
    email: person.email ?? "",
    at: scope.now,
  });
  const file = await stageFile(scope, { name: `${t`Agreement`}.pdf`, contentType: "application/pdf", bytes });
  return { file, signedText: text, signedName: signature };
}

/** Undefined for a seat that needs no accepting, and once it is accepted, so that a second press does no harm. */
async function offerToAccept(scope: Scope, standing: Case): Promise<SeatOfferRow | undefined> {
  const offer = await liveOffer(scope, standing);
  if (standing.state !== "admitted" || (offer && !offer.acceptedAt && !standing.cohortId))
    throw conflict(t`This can no longer be done here. Please contact the school.`);
  if (offer && !offer.acceptedAt && (await depositOf(scope, standing)))
    throw conflict(t`Please pay the deposit first.`);
  return offer?.acceptedAt ? undefined : offer;
}

async function accept(
  context: RequestScope,
  find: (scope: Scope) => Promise<Case>,
  signing: Signing,
): Promise<typeof DONE> {
  const read = await find(context);
  if (!(await offerToAccept(context, read))) return DONE;
  const signed = await sign(context, read, signing);
  await inTransaction(context, async (scope) => {
    const { standing } = await lockCase(scope, () => find(scope));
    const [offer, { candidateId }] = [await offerToAccept(scope, standing), standing];
    if (!offer) return;
    const { file, ...words } = signed ?? {};
    const fileId = file && (await keepFile(scope, file, { candidateId }));
    await updateRow(scope.db, seatOffers, offer.id, { ...words, fileId, acceptedAt: scope.now });
    await noteChange(scope, "admission", [candidateId]);
    await writeAudit(scope, "seat.accepted", { candidateId, targetId: offer.id });
    await tellApplicant(scope, standing, ({ school, program }) => ({
      subject: t`Your seat at ${school} is confirmed`,
      says: [t`You have accepted your seat in ${program}. Welcome!`],
      button: file ? t`Download what you signed` : t`See where your application stands`,
    }));
  });
  return DONE;
}

export const acceptSeat = procedure({
  access: "anyone",
  route: "POST /application-status/{token}/acceptance",
  summary: "Accept the seat, and sign any agreement",
  limit: classroomLimit("acceptances"),
})
  .input(acceptanceInput)
  .output(done)
  .handler(({ input: { token, digest, signedName }, context }) =>
    accept(context, (scope) => caseOfLink(scope, token), { digest, signedName }),
  );

export const acceptBySeatLink = procedure({
  access: "anyone",
  route: "POST /seat-offers/{token}/accept",
  summary: "Accept the seat that a mailed link is about, and sign any agreement. It is safe to repeat",
  limit: classroomLimit("acceptances"),
})
  .input(acceptanceInput)
  .output(done)
  .handler(({ input: { token, digest, signedName }, context }) =>
    accept(context, (scope) => linkedCase(scope, token), { digest, signedName }),
  );

export const downloadOwnAgreement = procedure({
  access: "anyone",
  route: "GET /application-status/{token}/agreement",
  summary: "Download the agreement that one has signed",
  ...DOWNLOAD_ROUTE,
})
  .input(byToken)
  .output(download)
  .handler(async ({ input, context }) => {
    const offers = await offersOf(context, await caseOfLink(context, input.token));
    return downloadFile(context, found(offers.filter(({ fileId }) => fileId)).fileId);
  });
