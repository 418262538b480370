import { saveUserDetails, type UserDetails } from "~/features/accounts/server/users";
import { candidates, consents, education, stageEvents } from "~/features/candidates/server/tables";
import { closeEarlierGrades } from "~/features/training/server/closed-grades";
import { cohorts, enrolments, grades } from "~/features/training/server/tables";
import { insertRows, updateRows } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import type { Events } from "~/platform/server/events";
import { auditLog } from "~/platform/server/tables";

type New<Table extends { $inferInsert: object }> = Table["$inferInsert"][];

/** What a batch of rows does to the database. Within a list every row has the same keys. */
export class Changes {
  readonly cohorts: New<typeof cohorts> = [];
  readonly candidates: New<typeof candidates> = [];
  readonly editedCandidates: New<typeof candidates> = [];
  readonly editedAccounts: UserDetails[] = [];
  readonly audits: New<typeof auditLog> = [];
  readonly education: New<typeof education> = [];
  readonly editedEducation: New<typeof education> = [];
  readonly replacedGrades: { id: number; replacedAt: Date }[] = [];
  readonly grades: New<typeof grades> = [];
  readonly enrolments: New<typeof enrolments> = [];
  readonly editedEnrolments: New<typeof enrolments> = [];
  /** Those of the edited enrolments that end, of which later features must hear. */
  readonly endings: Events["enrolmentChanged"][] = [];
  readonly consents: New<typeof consents> = [];
  readonly events: New<typeof stageEvents> = [];

  get size(): number {
    return Object.values(this).reduce((sum, list) => sum + list.length, 0);
  }

  /** The ids of those whose name or seat may have changed. */
  get renamedOrSeated(): string[] {
    const seated = [...this.enrolments, ...this.editedEnrolments].map(({ candidateId }) => candidateId);
    return [...seated, ...this.editedCandidates.flatMap(({ id }) => id ?? [])];
  }

  async write(db: Database, now: Date): Promise<void> {
    await insertRows(db, cohorts, this.cohorts);
    await insertRows(db, candidates, this.candidates);
    await updateRows(db, candidates, ["id"], this.editedCandidates);
    await saveUserDetails(db, this.editedAccounts, now);
    await insertRows(db, auditLog, this.audits);
    await insertRows(db, education, this.education);
    await updateRows(db, education, ["candidateId", "position"], this.editedEducation);
    await updateRows(db, grades, ["id"], this.replacedGrades);
    await insertRows(db, grades, this.grades);
    await updateRows(db, enrolments, ["id"], this.editedEnrolments);
    for (const programmeId of new Set(this.enrolments.map((seat) => seat.programmeId))) {
      const seated = this.enrolments.filter((seat) => seat.programmeId === programmeId);
      await closeEarlierGrades(
        db,
        now,
        programmeId,
        seated.map(({ candidateId }) => candidateId),
      );
    }
    await insertRows(db, enrolments, this.enrolments);
    await insertRows(db, consents, this.consents);
    await insertRows(db, stageEvents, this.events);
  }
}
