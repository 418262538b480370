// An employer's word on a job, which the person has let us ask for.
import { eq } from "drizzle-orm";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { employersWord, jobToConfirm } from "~/features/funders/gap-schemas";
import { EMPLOYER_DAYS } from "~/features/funders/labels";
import type { Job } from "~/features/placements/server/reported-jobs";
import { placements } from "~/features/placements/server/tables";
import { DAY_MS } from "~/platform/durations";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found } from "~/platform/server/errors";
import { issueLink, type LinkKind, readLinkTarget } from "~/platform/server/links";
import { deliversMail, queueEnglishMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { jobProofs } from "./tables";

const EMPLOYER_LINK: LinkKind = { path: "/confirm-job", validMs: EMPLOYER_DAYS * DAY_MS };

/** @english */
export async function askEmployer(scope: Scope, person: LockedCandidate, proofId: string, to: string): Promise<void> {
  const url = await issueLink(scope, EMPLOYER_LINK, { targetId: proofId });
  // Traceless, or the person's own download could hold the link.
  await queueEnglishMail(
    scope,
    { to, traceless: deliversMail(scope.services) || undefined, candidateId: person.id },
    ({ schoolName }) => ({
      subject: `Could you confirm ${fullName(person)}'s job?`,
      blocks: [
        `${fullName(person)} trained at ${schoolName}, and has agreed that we ask you to confirm their job. Those who fund the school require it.`,
        { label: "Confirm it in one minute", url },
        `You need no account, and we do not ask about pay. The link works for ${EMPLOYER_DAYS} days, and we will not write again.`,
      ],
    }),
  );
}

export const asShown = ({ employerName, role, startsOn }: Pick<Job, "employerName" | "role" | "startsOn">): string =>
  `${role}, ${employerName}, ${startsOn}`;

async function readRequest(scope: Scope, token: string) {
  const { employerName, role, startsOn, endedOn } = placements;
  return found(
    await scope.db
      .select({ proof: jobProofs, name: candidateName, employerName, role, startsOn, endedOn })
      .from(jobProofs)
      .innerJoin(placements, eq(placements.id, jobProofs.placementId))
      .innerJoin(candidates, eq(candidates.id, jobProofs.candidateId))
      .where(eq(jobProofs.id, await readLinkTarget(scope, EMPLOYER_LINK, token))),
  );
}

export const getJobToConfirm = procedure({
  access: "anyone",
  route: "GET /job-confirmations/{token}",
  summary: "See which job an employer is asked to confirm",
})
  .input(byToken)
  .output(jobToConfirm)
  .handler(async ({ input, context }) => {
    const { proof, ...job } = await readRequest(context, input.token);
    return { ...job, employerName: job.employerName ?? "", answered: proof.verdict !== null };
  });

export const confirmJob = procedure({
  access: "anyone",
  route: "POST /job-confirmations/{token}",
  summary: "Confirm or deny a job as its employer, once",
  audit: "job_proof.answered",
})
  .input(employersWord)
  .output(done)
  .handler(async ({ input: { token, verdict, signedBy }, context }) => {
    await lockCandidate(context, eq(candidates.id, (await readRequest(context, token)).proof.candidateId));
    const { proof, ...job } = await readRequest(context, token);
    context.about({ candidateId: proof.candidateId, targetId: proof.id });
    if (proof.verdict && proof.verdict !== verdict)
      throw conflict(t`We have your answer to this already. Please load the page again.`);
    if (!proof.verdict) await updateRow(context.db, jobProofs, proof.id, { verdict, signedBy, jobShown: asShown(job) });
    return DONE;
  });
