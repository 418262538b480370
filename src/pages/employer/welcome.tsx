import type { ReactNode } from "react";
import { redirect } from "react-router";
import { calendarChoice } from "~/features/calendars/schemas";
import { EmployerWelcome, type WelcomeFacts } from "~/features/interviews/ui/employer-welcome";
import { useViewer } from "~/pages/viewer";
import { fullName } from "~/platform/names";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/welcome";
import { welcomeFacts } from "./welcome-facts";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ context: { api } }: Route.LoaderArgs): Promise<WelcomeFacts> {
  return welcomeFacts(api);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(calendarChoice, async (input) => {
      await args.context.api.interviews.chooseCalendar(input);
      return redirect("/command_center");
    }),
  );
}

export default function WelcomePage({ loaderData }: Route.ComponentProps): ReactNode {
  return <EmployerWelcome name={fullName(useViewer())} facts={loaderData} />;
}
