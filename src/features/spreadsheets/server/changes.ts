import type { EducationRow } from "~/features/candidates/server/background";
import { saveEducationRows } from "~/features/candidates/server/background";
import type { AnswerChange } from "~/features/candidates/server/field-answers";
import { saveAnswers } from "~/features/candidates/server/field-answers";
import { asOneChange } from "~/features/candidates/server/life/changes";
import type { ConsentChange } from "~/features/candidates/server/life/consents";
import { setConsents } from "~/features/candidates/server/life/consents";
import type { ListingChange } from "~/features/candidates/server/life/listing";
import { setListed } from "~/features/candidates/server/life/listing";
import { setProgrammes } from "~/features/candidates/server/life/stages";
import type { NewRecord, RecordEdit } from "~/features/candidates/server/record";
import { addRecords, editRecords } from "~/features/candidates/server/record";
import type { CohortRow } from "~/features/school/server/cohorts";
import { addCohorts, widenCohort } from "~/features/school/server/cohorts";
import type { GradeChange } from "~/features/training/server/grades";
import { recordGrades } from "~/features/training/server/grades";
import type { NewSeat, SeatEnding } from "~/features/training/server/seats";
import { annotateSeats, endSeats, takeSeats } from "~/features/training/server/seats";
import type { TransactionScope } from "~/platform/server/context";
import { insertRows } from "~/platform/server/database/bulk";
import { auditLog } from "~/platform/server/tables";

/** What a batch of rows does, in the words of the verbs that will do it. */
export class Changes {
  readonly cohorts: CohortRow[] = [];
  readonly records: NewRecord[] = [];
  readonly edits: RecordEdit[] = [];
  readonly programmes: { id: string; programmeId: string }[] = [];
  readonly audits: (typeof auditLog.$inferInsert)[] = [];
  readonly education: EducationRow[] = [];
  readonly editedEducation: EducationRow[] = [];
  readonly answers: AnswerChange[] = [];
  readonly grades: GradeChange[] = [];
  readonly seats: NewSeat[] = [];
  readonly endings: (SeatEnding & { id: string })[] = [];
  readonly intents: { id: string; seeksWork: boolean | null }[] = [];
  readonly listings: ListingChange[] = [];
  readonly consents: ConsentChange[] = [];

  /** `capacities` are those that cohorts must grow to, to hold what the sheet says of them. */
  write(scope: TransactionScope, capacities: [string, number][], recordedBy: string | null): Promise<void> {
    return asOneChange(scope, async () => {
      await addCohorts(scope, this.cohorts);
      for (const [id, capacity] of capacities) await widenCohort(scope, id, capacity);
      await addRecords(scope, this.records);
      await editRecords(scope, this.edits);
      await insertRows(scope.db, auditLog, this.audits);
      await saveEducationRows(scope, this.education, this.editedEducation);
      await saveAnswers(scope, this.answers);
      await setProgrammes(scope, this.programmes);
      await recordGrades(scope, this.grades, { via: "import", recordedBy });
      await annotateSeats(scope, this.intents);
      await endSeats(scope, this.endings);
      await takeSeats(scope, this.seats);
      await setListed(scope, this.listings);
      await setConsents(scope, this.consents);
    });
  }
}
