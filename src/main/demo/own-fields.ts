import { saveAnswers } from "~/features/candidates/server/field-answers";
import { choicesOf } from "~/features/school/field-choices";
import type { OwnField } from "~/features/school/field-schemas";
import { campuses, cohorts, fields } from "~/features/school/server/tables";
import type { Choice } from "~/platform/choices";
import { reviseChoices } from "~/platform/choices";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import type { TransactionScope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import type { Draft } from "./draft";

const CAMPUSES = [
  { name: "Riverside", address: "27 Example Street\nSpringfield", timeZone: DEFAULT_TIME_ZONE },
  { name: "Northgate", address: "4 Sample Avenue\nSpringfield", timeZone: DEFAULT_TIME_ZONE },
];

const choices = (...labels: string[]): Choice[] =>
  reviseChoices(
    [],
    labels.map((label) => ({ label })),
  );

const FIELDS: (typeof fields.$inferInsert)[] = [
  { key: "laptop", label: "Has a laptop", type: "yesNo", visibility: "person", editable: true },
  {
    key: "languages",
    label: "Languages spoken",
    type: "choices",
    choices: choices("English", "Spanish", "Arabic", "Vietnamese"),
    visibility: "profile",
    editable: true,
  },
  {
    key: "support",
    label: "Support that would help",
    type: "choice",
    choices: choices("Childcare", "Transport", "A quiet place to study"),
  },
  {
    key: "household_income",
    label: "Yearly household income",
    type: "choice",
    choices: choices("Under 25,000", "25,000 to 50,000", "Over 50,000"),
    sensitive: true,
  },
];

/** Once the people and cohorts are in. */
export async function addCampusesAndFields(scope: TransactionScope, draft: Draft): Promise<void> {
  const { db } = scope;
  const places = await db.insert(campuses).values(CAMPUSES).returning();
  for (const [index, { id }] of (await db.select().from(cohorts).orderBy(cohorts.startsOn, cohorts.name)).entries())
    await updateRow(db, cohorts, id, { campusId: places[index % 3 === 2 ? 1 : 0]?.id });
  await answerFields(scope, draft, await db.insert(fields).values(FIELDS).returning());
}

export async function answerFields(scope: TransactionScope, draft: Draft, made: OwnField[]): Promise<void> {
  const answers = draft.records.flatMap(({ id: candidateId, email }) =>
    made.flatMap((field) =>
      email && draft.chance(70) ? { candidateId, field, values: [draft.pick(choicesOf(field)).code] } : [],
    ),
  );
  await saveAnswers(scope, answers);
}
