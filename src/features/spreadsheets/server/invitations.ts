import { eq } from "drizzle-orm";
import { lockCandidates } from "~/features/candidates/server/locks";
import { mailStudentInvitation } from "~/features/candidates/server/student-invitation";
import { candidates } from "~/features/candidates/server/tables";
import { inTransaction } from "~/platform/server/context";
import type { Job } from "~/platform/server/jobs/job";

export const inviteImportedJob: Job = {
  name: "invite-imported",
  label: "Inviting imported people",
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const [candidate] = await lockCandidates(scope, eq(candidates.id, id));
      if (candidate && !candidate.userId) await mailStudentInvitation(scope, candidate);
    }),
};
