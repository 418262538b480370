import type { ReactNode } from "react";
import { applicationInput } from "~/features/admissions/schemas";
import { ApplicationWizard } from "~/features/admissions/ui/wizard";
import type { Programme } from "~/features/training/schemas";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/apply";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<Programme[]> {
  return (await api.training.listProgrammes()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(applicationInput, async (input) => {
      await args.context.api.admissions.submitApplication(input);
      return { first: input.first, last: input.last, email: input.email, course: input.course };
    }),
  );
}

export default function Apply({ loaderData }: Route.ComponentProps): ReactNode {
  return <ApplicationWizard programmes={loaderData} />;
}
