import { IconSchool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { NOT_GRADED } from "~/features/candidates/ui/grades";
import type { Cohort } from "~/features/school/schemas";
import type { RosterEntry } from "~/features/training/roster-schemas";
import { fullName } from "~/platform/names";
import { say } from "~/platform/words";
import { FormDialog } from "~/ui/form-dialog";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { EndingForm } from "./enrolment-actions";

interface GraduationProps {
  cohort: Cohort;
  enrolled: RosterEntry[];
  onDone(graduated: number): void;
}

/** Whoever is falling behind starts unticked, so that they are a decision and not an oversight. */
export function GraduationDialog({ cohort, enrolled, onDone }: GraduationProps): ReactNode {
  const trigger = (open: () => void): ReactNode => (
    <Button
      variant={cohort.phase === "finished" ? "filled" : "default"}
      leftSection={<IconSchool size={17} aria-hidden />}
      onClick={open}
    >
      Graduate students
    </Button>
  );
  return (
    <FormDialog title={`Graduate ${cohort.name}`} trigger={trigger}>
      {(close) => (
        <EndingForm
          status="graduated"
          cohort={cohort}
          submitLabel="Graduate"
          onDone={(graduated) => {
            close();
            onDone(graduated);
          }}
        >
          <Text size="sm" c="dimmed">
            Whoever you leave unticked stays enrolled.{" "}
            {cohort.stillEnrolled > enrolled.length && `These are the first ${enrolled.length} by name.`}
          </Text>
          <Stack gap="xs" role="group" aria-label="Students">
            {enrolled.map(({ id, overall, concerns, shortfalls, attendancePercent, ...student }) => (
              <Checkbox
                key={id}
                name="enrolmentIds"
                value={id}
                defaultChecked={concerns.length + shortfalls.length === 0}
                label={fullName(student)}
                description={[
                  overall === null ? say(NOT_GRADED) : `Overall ${overall}`,
                  ...(attendancePercent === null ? [] : [`Attendance ${attendancePercent}%`]),
                  ...shortfalls,
                  ...concerns,
                ].join(" · ")}
              />
            ))}
          </Stack>
        </EndingForm>
      )}
    </FormDialog>
  );
}
