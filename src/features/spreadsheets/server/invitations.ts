import { eq } from "drizzle-orm";
import { lockCandidate } from "~/features/candidates/server/access";
import { inviteStudent } from "~/features/candidates/server/record";
import { candidates } from "~/features/candidates/server/tables";
import { inTransaction } from "~/platform/server/context";
import type { Job } from "~/platform/server/jobs/job";
import { queueMail } from "~/platform/server/mail/outbox";

export const inviteImportedJob: Job = {
  name: "invite-imported",
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const [record] = await scope.db.select().from(candidates).where(eq(candidates.id, id)).for("no key update");
      if (!record?.email || record.userId) return;
      const candidate = await lockCandidate(scope, eq(candidates.id, id));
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
