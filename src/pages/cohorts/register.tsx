import type { ReactNode } from "react";
import type { Register } from "~/features/training/attendance/schemas";
import { RegisterView } from "~/features/training/ui/attendance/register-view";
import { useViewer } from "~/pages/viewer";
import { formatInstant } from "~/platform/time";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/register";

export function loader({ params: { eventId }, context: { api } }: Route.LoaderArgs): Promise<Register> {
  return api.attendance.getRegister({ eventId });
}

export default function SessionRegister({ loaderData: register }: Route.ComponentProps): ReactNode {
  const {
    event: { id, title, cohort, cohortId, start },
    timeZone,
  } = register;
  return (
    <>
      <PageHeader
        title={title}
        lead={`${cohort} · ${formatInstant(start, timeZone)}`}
        back={{ to: `/cohorts/${cohortId}/attendance`, label: "Attendance" }}
      />
      <RegisterView key={id} register={register} userId={useViewer().id} />
    </>
  );
}
