import { eq } from "drizzle-orm";
import { dueNotice } from "~/features/interviews/notices";
import { inTransaction } from "~/platform/server/context";
import type { Job } from "~/platform/server/jobs/job";
import { lockDetails } from "./details";
import { mailNotice } from "./mail";
import { interviews } from "./tables";

/** Queued for each time that something may fall due. It sends what is due by then, once. */
export const interviewNoticeJob: Job = {
  name: "interview-notice",
  label: "Reminding people of interviews",
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const which = eq(interviews.id, id);
      if ((await scope.db.$count(interviews, which)) === 0) return;
      const details = await lockDetails(scope, which);
      const notice = dueNotice(details, scope.now);
      if (!notice || details.lastNoticeAt?.getTime() === notice.at.getTime()) return;
      await scope.db.update(interviews).set({ lastNoticeAt: notice.at }).where(which);
      await mailNotice(scope, details, notice.kind);
    }),
};
