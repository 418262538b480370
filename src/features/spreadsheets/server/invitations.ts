import { eq } from "drizzle-orm";
import { lockCandidates } from "~/features/candidates/server/access";
import { inviteStudent } from "~/features/candidates/server/record";
import { candidates } from "~/features/candidates/server/tables";
import { inTransaction } from "~/platform/server/context";
import type { Job } from "~/platform/server/jobs/job";
import { queueMail } from "~/platform/server/mail/outbox";

export const inviteImportedJob: Job = {
  name: "invite-imported",
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const [candidate] = await lockCandidates(scope, eq(candidates.id, id));
      if (!candidate || candidate.userId) return;
      const url = await inviteStudent(scope, candidate);
      if (!url) return;
      await queueMail(scope, { to: candidate.email, candidateId: id }, ({ schoolName }) => ({
        subject: `Your invitation to ${schoolName}`,
        blocks: [
          `Hello ${candidate.first},`,
          `${schoolName} has made you a student account. In it you can follow your grades and interviews, and choose who may see you.`,
          { label: "Set your password", url },
        ],
      }));
    }),
};
