import type { ReactNode } from "react";
import type { Cohort } from "~/features/school/schemas";
import { ATTENDANCE_TARGETS, attendanceLabel } from "~/features/spreadsheets/attendance-columns";
import { ImportFlow } from "~/features/spreadsheets/ui/import-flow";
import type { SheetKind } from "~/features/spreadsheets/ui/sheet-kinds";
import { Stack } from "~/ui/kit/layout";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/attendance-import";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Cohort> {
  return api.training.getCohort(params);
}

export default function ImportAttendance({ loaderData: { id, name } }: Route.ComponentProps): ReactNode {
  const back = { to: `/cohorts/${id}/attendance`, label: "Attendance" };
  const kind: SheetKind = {
    url: `/api/v1/cohorts/${id}/attendance/import/events`,
    targets: () => ATTENDANCE_TARGETS.map((target) => ({ value: target, label: attendanceLabel(target) })),
    hints: {
      "Every row": "email, date, status (present, late, excused or absent)",
      "Where a day has several sessions": "starts",
      "For the late": "minutes missed",
    },
    result: { ...back, label: "See the attendance" },
  };
  return (
    <>
      <PageHeader
        title="Import attendance"
        lead={`A row for each person and session of ${name}. Nobody is mailed. You see the result before anything is saved.`}
        back={back}
      />
      <Stack maw="60rem">
        <ImportFlow kind={kind} />
      </Stack>
    </>
  );
}
