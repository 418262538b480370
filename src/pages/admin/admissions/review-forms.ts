import type { AppLoadContext } from "react-router";
import * as z from "zod";
import { disputeInput, extraTimeInput, handScoreInput } from "~/features/assessments/admin-schemas";
import { id } from "~/platform/fields";
import { type Submit, withForm } from "~/ui/forms/submit-form";

const byAttempt = z.object({ attemptId: id });

/** What the controls around an attempt send. They name its id, since on some pages the address's is another. */
export function reviewForms({ api: { reviews } }: AppLoadContext): Record<string, Submit> {
  return {
    score: withForm(handScoreInput.omit({ id: true }).extend(byAttempt.shape), ({ attemptId, ...rest }) =>
      reviews.scoreByHand({ ...rest, id: attemptId }),
    ),
    dispute: withForm(disputeInput.omit({ id: true }).extend(byAttempt.shape), ({ attemptId, ruling }) =>
      reviews.settleDispute({ id: attemptId, ruling }),
    ),
    retake: withForm(byAttempt, ({ attemptId }) => reviews.grantRetake({ id: attemptId })),
    rerun: withForm(byAttempt, ({ attemptId }) => reviews.rerunTests({ id: attemptId })),
    extraTime: withForm(extraTimeInput.omit({ id: true }).extend({ candidateId: id }), ({ candidateId, minutes }) =>
      reviews.setExtraTime({ id: candidateId, minutes }),
    ),
  };
}
