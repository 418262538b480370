import type { ReactNode } from "react";
import { redirect } from "react-router";
import type { Attempt } from "~/features/assessments/schemas";
import { Exam } from "~/features/assessments/ui/exam";
import { pathOf } from "~/pages/route-table";
import { byId } from "~/platform/fields";
import { unlessMissing } from "~/ui/forms/refusal";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/exam";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Attempt> {
  const path = pathOf(request);
  const { attempt } = await api.assessments.getCurrentAttempt();
  if (!attempt) throw redirect(path === "/bc-exam" ? "/bc-exam-start" : "/exam-start");
  if (attempt.submittedAt) throw redirect("/exam-complete");
  if (attempt.path !== path) throw redirect(attempt.path);
  return attempt;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(byId, async (input) => {
      // An attempt that was set aside is gone, and the next page then leads to the start.
      await unlessMissing(args.context.api.assessments.submitAttempt(input));
      return redirect("/exam-complete");
    }),
  );
}

export default function ExamPage({ loaderData: attempt }: Route.ComponentProps): ReactNode {
  return <Exam key={attempt.id} attempt={attempt} />;
}
