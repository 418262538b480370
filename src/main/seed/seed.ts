import { sql } from "drizzle-orm";
import { applications } from "~/features/admissions/server/tables";
import { attempts } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { interviews } from "~/features/interviews/server/tables";
import { choicesOf } from "~/features/school/field-choices";
import { widenCohort } from "~/features/school/server/cohorts";
import { readFields } from "~/features/school/server/fields";
import { Draft } from "~/main/demo/draft";
import { asFiction } from "~/main/demo/lives";
import { addFollowUps } from "~/main/demo/outcomes";
import { answerFields } from "~/main/demo/own-fields";
import type { Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { OperatorError } from "~/platform/server/operator-error";
import { fillPlaces } from "~/platform/server/places/stored-places";
import { addGraduate } from "./graduate";
import { takeRegisters } from "./school-life";
import { prepareSetting } from "./setting";

const PER_TRANSACTION = 500;

/** One batch is made up while the database takes in the others. */
const AT_ONCE = 3;

/** Adds fictitious graduates with their whole histories. If it is stopped, the people added so far are complete. */
export async function seedCandidates(scope: Scope, total: number, onProgress: (done: number) => void): Promise<void> {
  const { db, services, now } = scope;
  if (!services.demo) {
    throw new OperatorError(
      "Fictitious candidates go only into a demo database, and this is not one. Run the demo once first, with the same DATA_DIR or DATABASE_URL.",
    );
  }
  const setting = await prepareSetting(scope);
  const chosenFrom = (await readFields(db)).filter((field) => choicesOf(field).length > 0);
  const before = await db.$count(candidates);
  // People are spread over the cohorts by chance, so each needs room to spare.
  for (const { cohortId } of setting.intakes)
    await widenCohort(scope, cohortId, Math.ceil((2 * (before + total)) / setting.intakes.length));
  let [begun, done] = [0, 0];
  async function addBatches(): Promise<void> {
    while (begun < total) {
      const size = Math.min(PER_TRANSACTION, total - begun);
      const draft = new Draft(now, before + begun + 1);
      for (let added = 0; added < size; added++) addGraduate(draft, setting, before + begun++);
      addFollowUps(draft);
      await inTransaction(asFiction(scope), async (batch) => {
        await draft.save(batch, [candidates, applications, attempts, interviews]);
        await answerFields(batch, draft, chosenFrom);
      });
      done += size;
      onProgress(done);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, addBatches));
  await takeRegisters(asFiction(scope), setting);
  await fillPlaces(scope, candidates);
  // Until autovacuum came round, the planner would go by the figures of a small school.
  await db.execute(sql`vacuum (analyze, skip_locked)`);
}
