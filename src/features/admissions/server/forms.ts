import type { Placeholder, SQL } from "drizzle-orm";
import { and, desc, eq, gte, ne, not } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { blocksOf, canBeMet, FIRST_FORM, FORM_TEXTS, fieldBlockKey, labelOfBlock } from "~/features/admissions/form";
import type { ApplicationForm, FormPage } from "~/features/admissions/form-schemas";
import { applicationForm } from "~/features/admissions/form-schemas";
import type { Track } from "~/features/assessments/schemas";
import { byTrack } from "~/features/assessments/schemas";
import { hasAssessment } from "~/features/assessments/server/versions";
import type { FieldQuestion } from "~/features/school/field-kinds";
import { fieldQuestion } from "~/features/school/field-schemas";
import { readFields } from "~/features/school/server/fields";
import { programmeById } from "~/features/school/server/programmes";
import { campuses, cohorts, programmes } from "~/features/school/server/tables";
import type { PlaceOfTexts } from "~/features/school/server/text-versions";
import { offered } from "~/platform/choices";
import { DAY_MS } from "~/platform/durations";
import { isSamePart } from "~/platform/edits";
import { groupedBy } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { placeholders, prepared } from "~/platform/server/database/prepared";
import { lockForEdit } from "~/platform/server/edits";
import { conflict } from "~/platform/server/errors";
import type { Asked, Events } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { textsAt, writtenAt } from "~/platform/words";
import { usualMails } from "./decision-mail";
import { textsOfPlans } from "./steps/plans";
import { formDrafts, formVersions } from "./tables";
export type FormVersion = typeof formVersions.$inferSelect;

export interface FormKey {
  programmeId: string;
  track: Track;
}

export function ofForm(
  table: Record<keyof FormKey, PgColumn>,
  key: Record<keyof FormKey, string | Placeholder>,
): SQL | undefined {
  return and(eq(table.programmeId, key.programmeId), eq(table.track, key.track));
}

/** Enough for one that was replaced, perhaps more than once, while somebody filled it in. */
const readRecent = prepared((db) =>
  db
    .select()
    .from(formVersions)
    .where(ofForm(formVersions, placeholders("programmeId", "track")))
    .orderBy(desc(formVersions.number))
    .limit(10),
);

export async function latestForm({ db }: Scope, { programmeId, track }: FormKey): Promise<FormVersion | undefined> {
  return (await readRecent(db, { programmeId, track }))[0];
}

/** The version that somebody has filled in, if it was still the latest a day ago, or else the latest. */
export async function answeredForm(
  { db, now }: Scope,
  { programmeId, track }: FormKey,
  id: string | undefined,
): Promise<FormVersion | undefined> {
  const recent = await readRecent(db, { programmeId, track });
  return (
    recent.find((version, age) => version.id === id && +(recent[age - 1]?.createdAt ?? now) > +now - DAY_MS) ??
    recent[0]
  );
}

/** Of every programme and track. */
function latestForms({ db }: Scope): Promise<FormVersion[]> {
  const { programmeId, track, number } = formVersions;
  return db.selectDistinctOn([programmeId, track]).from(formVersions).orderBy(programmeId, track, desc(number));
}

export async function fieldsAskedIn({ db }: Scope, pages: FormPage[]): Promise<FieldQuestion[]> {
  const keys = new Set(blocksOf(pages).map(({ key }) => key));
  return (await readFields(db))
    .filter(({ key }) => keys.has(fieldBlockKey(key)))
    .map((field) => fieldQuestion.parse(field));
}

/** Adds a version, unless nothing has changed. */
export async function publishForm(scope: TransactionScope, key: FormKey, pages: FormPage[]): Promise<void> {
  // Forms and fields change under one lock, so that no version misses an edit of a field.
  await lockForEdit(scope, "fields");
  const [latest, fields] = [await latestForm(scope, key), await fieldsAskedIn(scope, pages)];
  if (latest && isSamePart([latest.pages, latest.fields], [pages, fields])) return;
  const { programmeId, track } = key;
  await scope.db
    .insert(formVersions)
    .values({ programmeId, track, number: (latest?.number ?? 0) + 1, pages, fields, createdAt: scope.now });
}

/** A new programme starts with a copy of the first one's forms. */
export async function giveForms(scope: TransactionScope, { programmeId }: Events["programmeAdded"]): Promise<void> {
  const others = await scope.db
    .select()
    .from(programmes)
    .where(and(not(programmes.archived), ne(programmes.id, programmeId)))
    .orderBy(programmes.position);
  const copied = (await latestForms(scope)).filter((form) => form.programmeId === others[0]?.id);
  for (const { track, pages } of copied.length > 0 ? copied : [{ track: "standard", pages: FIRST_FORM } as const])
    await publishForm(scope, { programmeId, track }, pages);
}

async function formsAsking(scope: Scope, key: string): Promise<FormVersion[]> {
  return (await latestForms(scope)).filter(({ fields }) => fields.some((field) => field.key === key));
}

/** Refuses a change of choices that would leave a question of some form never asked. */
export async function checkConditions(scope: Scope): Promise<void> {
  const [fields, { lists }] = [await readFields(scope.db), await readSettings(scope.db)];
  for (const { pages, programmeId } of await latestForms(scope)) {
    const stranded = blocksOf(pages).find(({ when }) => when && !canBeMet(fields, lists, when));
    const programme = stranded && (await programmeById(scope, programmeId));
    if (programme && !programme.archived)
      throw conflict(
        `The application to ${programme.name} asks “${labelOfBlock(fields, stranded.key)}” only after a choice that you have removed. Change that first.`,
      );
  }
}

export async function followFieldEdit(scope: TransactionScope, { key }: Events["fieldEdited"]): Promise<void> {
  await checkConditions(scope);
  for (const form of await formsAsking(scope, key)) await publishForm(scope, form, form.pages);
}

export async function programmesAsking(scope: Scope, { key }: Asked<"programmesAsking">): Promise<string[]> {
  const asking = isAnyOf(
    programmes.id,
    (await formsAsking(scope, key)).map(({ programmeId }) => programmeId),
  );
  return (
    await scope.db
      .select()
      .from(programmes)
      .where(and(asking, not(programmes.archived)))
  ).map(({ name }) => name);
}

export async function textsOfAdmissions(scope: Scope): Promise<PlaceOfTexts[]> {
  const forms = await latestForms(scope);
  return [
    {
      name: "Application forms",
      texts: forms.flatMap(({ pages, fields }) => [...textsAt(pages, FORM_TEXTS), ...textsAt(fields, ["label"])]),
    },
    ...(await textsOfPlans(scope)),
    { name: "Decision mails", texts: textsAt(await usualMails(scope), ["subject", "message"]) },
  ];
}

/** By programme. */
export async function campusesTeaching(scope: Scope): Promise<(programmeId: string) => ApplicationForm["campuses"]> {
  const taught = await scope.db
    .selectDistinct({ id: campuses.id, name: campuses.name, programmeId: cohorts.programmeId })
    .from(cohorts)
    .innerJoin(campuses, eq(campuses.id, cohorts.campusId))
    .where(gte(cohorts.endsOn, await schoolToday(scope)))
    .orderBy(campuses.name);
  return groupedBy(taught, ({ programmeId }) => programmeId);
}

export const listForms = procedure({
  access: "anyone",
  route: "GET /application-forms",
  summary: "List each program's application form on a track",
})
  .input(byTrack)
  .output(listOf(applicationForm))
  .handler(async ({ input: { track }, context }) => {
    const { db } = context;
    if (track === "bootcamp" && offered((await readSettings(db)).lists.bootcamps).length === 0)
      return { items: [], total: 0 };
    const latest = (await latestForms(context)).filter((form) => form.track === track);
    const current = await db
      .select({ id: programmes.id, course: programmes.code, assessed: hasAssessment(programmes.id) })
      .from(programmes)
      .where(not(programmes.archived))
      .orderBy(programmes.position);
    const campusesOf = await campusesTeaching(context);
    const items = current.flatMap(({ id, ...programme }) =>
      latest
        .filter((form) => form.programmeId === id)
        .map((form) => ({ ...form, ...programme, campuses: campusesOf(id), pages: writtenAt(form.pages, FORM_TEXTS) })),
    );
    return { items, total: items.length };
  });

export async function deleteForms({ db }: Scope, { programmeId }: Events["programmeDeleting"]): Promise<void> {
  await db.delete(formDrafts).where(eq(formDrafts.programmeId, programmeId));
  await db.delete(formVersions).where(eq(formVersions.programmeId, programmeId));
}
