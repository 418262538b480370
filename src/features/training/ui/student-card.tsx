import type { ReactNode } from "react";
import { NOT_GRADED } from "~/features/candidates/ui/grades";
import type { Student } from "~/features/training/university-schemas";
import { fullName } from "~/platform/names";
import { say } from "~/platform/words";
import { Bars } from "~/ui/bars";
import { Disclosure } from "~/ui/disclosure";
import { Group } from "~/ui/kit/layout";
import { Person } from "~/ui/person";
import { Tag } from "~/ui/tag";
import { EnrolmentTag } from "./enrolment-actions";
import classes from "./student-card.module.css";

/** The overall grade, and on request every measure. */
export function StudentCard({ student }: { student: Student }): ReactNode {
  const name = fullName(student);
  const overall = { label: "Overall", value: student.grades[0] ?? null };
  const bars = (caption: string, marks: Student["extras"]): ReactNode => (
    <Bars
      caption={caption}
      bars={marks.map((mark) => ({ ...mark, key: mark.label }))}
      max={100}
      missing={say(NOT_GRADED)}
    />
  );
  return (
    <article className={classes.card} aria-label={name}>
      <Person name={name} photoUrl={student.photoUrl} size={52} detail={student.courseName} />
      <Group gap="xs">
        {student.status ? <EnrolmentTag status={student.status} /> : <Tag>No cohort yet</Tag>}
        {student.cohort && <Tag>{student.cohort}</Tag>}
      </Group>
      {bars("Overall grade out of 100", [overall])}
      <Disclosure label="Grades by skill">
        {bars("Grades out of 100", [...student.skillGrades, ...student.extras])}
      </Disclosure>
    </article>
  );
}
