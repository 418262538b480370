import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { organizations, users } from "~/features/accounts/server/tables";
import { attempts } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { interviews } from "~/features/interviews/server/tables";
import { orders } from "~/features/payments/server/tables";
import { offers } from "~/features/placements/server/tables";
import { closeFairnessBatches } from "~/features/reports/server/fairness/batches";
import { publishCohort } from "~/features/reports/server/outcomes/publishing";
import { cohorts } from "~/features/school/server/tables";
import { siteImages } from "~/features/site/server/tables";
import { freezeCohortTotals } from "~/features/talent/server/freeze-totals";
import { requirements } from "~/features/talent/server/tables";
import { mentors } from "~/features/training/server/tables";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import { OperatorError } from "~/platform/server/operator-error";
import { fillPlaces } from "~/platform/server/places/stored-places";
import { saveSettings } from "~/platform/server/settings";
import { files, installation } from "~/platform/server/tables";
import { addApiKeys } from "./api-keys";
import { addCandidates } from "./candidates";
import { addDesks } from "./desks";
import { Draft } from "./draft";
import { addFullCohort } from "./full-cohort";
import { addFunders } from "./funders";
import { addInbox } from "./inbox";
import { addJobSearch } from "./job-search";
import { addSpanish } from "./languages";
import { asFiction } from "./lives";
import { addMoodleItems } from "./moodle";
import { addOutcomes } from "./outcomes";
import { addCampusesAndFields } from "./own-fields";
import { addPastAdmissions } from "./past-admissions";
import { addLedger, addPayments } from "./payments";
import { addPlacements } from "./placements";
import { addPrivacy } from "./privacy";
import { addSchool } from "./school";
import { addStaff } from "./staff";
import { addStepsProgram } from "./steps";
import { addTerm } from "./term";
import { addTraining } from "./training";
import { addWebsite, DEMO_SETTINGS } from "./website";

const REFERRED_TO_FIRST = [
  organizations,
  files,
  siteImages,
  users,
  cohorts,
  mentors,
  candidates,
  attempts,
  requirements,
  interviews,
  offers,
  orders,
];

/** All or nothing, into an empty database only, which it marks as a demo. */
export async function loadDemo(outer: Scope): Promise<void> {
  await inTransaction(asFiction(outer), async (scope) => {
    const { db } = scope;
    if (onlyRow(await db.select().from(installation).for("update")).demo) return;
    if ((await db.$count(users)) + (await db.$count(candidates)) > 0) {
      throw new OperatorError(
        "The demo loads only into an empty database, and this one holds a school. Leave DATA_DIR and DATABASE_URL unset, or name empty ones.",
      );
    }
    console.log("Loading the demo school…");
    const draft = new Draft(scope.now);
    // Files are staged outside the transaction, so that they are swept if it fails.
    const school = await addSchool(scope, draft);
    draft.lives.gradedBy = school.adminId;
    addApiKeys(draft, school.adminId);
    addStaff(school);
    await addCandidates(outer, draft, school);
    await addTraining(outer, draft, school);
    await addPayments(scope, draft);
    await addWebsite(outer, draft, school);
    await addInbox(outer, draft, school);
    await addMoodleItems(scope, draft);
    await addPlacements(outer, draft, school);
    addPrivacy(draft);
    const pastCohortIds = addOutcomes(draft, school);
    addPastAdmissions(draft, school, pastCohortIds);
    await saveSettings(db, DEMO_SETTINGS);
    await draft.save(scope, REFERRED_TO_FIRST);
    await addFullCohort(scope, draft, school);
    await addCampusesAndFields(scope, draft);
    await addDesks(scope, draft);
    await addStepsProgram(scope, draft);
    await addLedger(scope, draft);
    await addSpanish(scope);
    await addTerm(scope, draft, school);
    for (const table of [candidates, requirements]) await fillPlaces(scope, table);
    await addJobSearch(scope, draft);
    await addFunders(scope, draft);
    await freezeCohortTotals(scope);
    for (const cohortId of pastCohortIds) await publishCohort(scope, cohortId);
    await closeFairnessBatches(scope);
    await db.update(installation).set({ demo: true });
    await queueEnglishMail(scope, { to: DEMO_ACCOUNTS.admin }, () => ({
      subject: "Welcome to the demo school",
      blocks: [
        "Everyone in this school is fictitious, and its mail never leaves this mailbox.",
        "Apply from the home page, or send an inquiry as the employer, and the mail will appear here with working links.",
      ],
    }));
  });
}
