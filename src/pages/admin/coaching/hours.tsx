import type { ReactNode } from "react";
import type { OfficeHours } from "~/features/appointments/schemas";
import { hoursForm } from "~/features/appointments/schemas";
import { HoursForm } from "~/features/appointments/ui/hours-form";
import { HomeTabs } from "~/pages/admin/home-tabs";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Stack } from "~/ui/kit/layout";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/hours";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ context: { api } }: Route.LoaderArgs): Promise<OfficeHours> {
  return api.appointments.getOwnHours({ purpose: "coaching" });
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, { hours: withForm(hoursForm, args.context.api.appointments.publishHours) });
}

export default function CoachingHours({ loaderData: hours }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="Coaching hours" lead="When your students can book you, from their dashboard." />
      <HomeTabs />
      <Stack maw="36rem">
        <Panel>
          <HoursForm purpose="coaching" hours={hours} />
        </Panel>
      </Stack>
    </>
  );
}
