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
import { usePart } from "~/ui/school";
import { EndingForm } from "./enrolment-actions";

interface GraduationProps {
  cohort: Cohort;
  enrolled: RosterEntry[];
  onDone(graduated: number): void;
}

/** Whoever is falling behind, or was there for little of it, starts unticked, so that they are a decision and not an oversight. */
export function GraduationDialog({ cohort, enrolled, onDone }: GraduationProps): ReactNode {
  const mostHours = Math.max(0, ...enrolled.map(({ hoursAttended }) => hoursAttended ?? 0));
  const doubtsAbout = ({ shortfalls, concerns, hoursAttended }: RosterEntry): string[] => [
    ...shortfalls,
    ...concerns,
    ...((hoursAttended ?? 0) < mostHours / 2 ? ["Under half the hours of others"] : []),
  ];
  const certifies = usePart("certificates");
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
            {certifies && "A certificate states the program's hours, whatever was attended. "}
            {cohort.stillEnrolled > enrolled.length && `These are the first ${enrolled.length} by name.`}
          </Text>
          <Stack gap="xs" role="group" aria-label="Students">
            {enrolled.map((student) => (
              <Checkbox
                key={student.id}
                name="enrolmentIds"
                value={student.id}
                defaultChecked={doubtsAbout(student).length === 0}
                label={fullName(student)}
                description={[
                  student.overall === null ? say(NOT_GRADED) : `Overall ${student.overall}`,
                  ...(student.attendancePercent === null
                    ? []
                    : [`Attendance ${student.attendancePercent}%, ${student.hoursAttended} h`]),
                  ...doubtsAbout(student),
                ].join(" · ")}
              />
            ))}
          </Stack>
        </EndingForm>
      )}
    </FormDialog>
  );
}
