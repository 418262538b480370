/** What a person's standing in a programme means for its course. */
export interface Standing {
  programmeId: string;
  courseId: number | null;
  /** `due`: they belong in the course. `finished`: they keep it if they have it. `none`: they should not get in. */
  claim: "due" | "finished" | "none";
}

export interface CourseEnrolment {
  courseId: number;
  programmeId: string;
  suspended: boolean | null;
}

/** What Moodle must be told, suspensions first. Programmes may share a course, and may have moved on to another. */
export function enrolmentChanges(standings: Standing[], held: CourseEnrolment[]): CourseEnrolment[] {
  const changes = held.flatMap(({ courseId, programmeId, suspended: was }) => {
    const suspended = standings
      .filter((standing) => standing.programmeId === programmeId || standing.courseId === courseId)
      .every(({ claim }) => claim === "none");
    return suspended === was ? [] : [{ courseId, programmeId, suspended }];
  });
  for (const { courseId, programmeId, claim } of standings) {
    if (claim !== "due" || courseId === null) continue;
    if (![...held, ...changes].some((known) => known.courseId === courseId))
      changes.push({ courseId, programmeId, suspended: false });
  }
  return changes.sort((a, b) => Number(b.suspended) - Number(a.suspended));
}
