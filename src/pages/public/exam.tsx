import type { ReactNode } from "react";
import { redirect } from "react-router";
import type { Attempt } from "~/features/assessments/schemas";
import { Exam } from "~/features/assessments/ui/exam";
import { pathOf } from "~/pages/own-address";
import { byId } from "~/platform/fields";
import { unlessMissing } from "~/ui/forms/refusal";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/exam";
import { addressFor, attemptOfPage } from "./own-attempt";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context,
}: Route.LoaderArgs): Promise<{ attempt: Attempt; name: string | null }> {
  const path = pathOf(request);
  const { attempt, name, addressOf } = await attemptOfPage(request, context);
  if (!attempt) throw redirect(path === "/bc-exam" ? "/bc-exam-start" : "/exam-start");
  if (attempt.submittedAt) throw redirect(addressOf("/exam-complete"));
  if (attempt.path !== path) throw redirect(addressOf(attempt.path));
  return { attempt, name };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(byId, async (input) => {
      // An attempt that was set aside is gone, and the next page then leads to the start.
      await unlessMissing(args.context.api.assessments.submitAttempt(input));
      return redirect((await addressFor(args.context))("/exam-complete", input.id));
    }),
  );
}

export default function ExamPage({ loaderData: { attempt, name } }: Route.ComponentProps): ReactNode {
  return <Exam key={attempt.id} attempt={attempt} name={name} />;
}
