import { type SQL, sql } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import { EXAM_FLAGS } from "~/features/candidates/labels";
import { fieldsSeenBy } from "~/features/candidates/server/field-answers";
import { candidates, fieldAnswers } from "~/features/candidates/server/tables";
import { STAGES } from "~/features/candidates/stages";
import { inAudience } from "~/features/desk/server/access";
import { notes, tasks } from "~/features/desk/server/tables";
import type { ListColumn } from "~/features/records/list-schemas";
import { choicesOf } from "~/features/school/field-choices";
import type { OwnField } from "~/features/school/field-schemas";
import { campuses, cohorts, programmes } from "~/features/school/server/tables";
import { examResult } from "~/features/talent/server/summaries";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import { labelIn } from "~/platform/choices";
import type { Part } from "~/platform/parts";
import { uses } from "~/platform/parts";
import type { Permission } from "~/platform/permissions";
import { may } from "~/platform/permissions";
import type { ActorScope } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";
import { languageName, SOURCE_LANGUAGE } from "~/platform/speech";

type Value = string | number | null;

/** Its SQL is about one row of `candidates`. */
export interface Column extends ListColumn {
  value: SQL<Value>;
  /** Where that is not the value. */
  order?: SQL;
  /** Without it the value is shown as it is. */
  show?(value: Value): Value;
  /** For one of the school's own. */
  field?: OwnField;
  part?: Part;
}

const own = (name: string): SQL<Value> => sql`${candidates}.${sql.identifier(name)}`;

const ofSeat = (value: SQL): SQL<Value> => sql`(
  select ${value} from ${enrolments} seat join ${cohorts} cohort on cohort.id = seat.cohort_id
  left join ${campuses} campus on campus.id = cohort.campus_id
  where seat.id = ${currentSeatId(own("id"), own("programme_id"))})`;

const placeAmong = (codes: string[], value: SQL): SQL => sql`array_position(${sql.param(codes)}::text[], ${value})`;

function text(key: string, label: string, value: SQL<Value>): Column {
  return { key, label, kind: "text", value, order: sql`lower(${value})` };
}

function fieldColumn(field: OwnField): Column {
  const value: SQL<Value> = sql`(select value from ${fieldAnswers} answer
    where answer.candidate_id = ${own("id")} and answer.field_id = ${field.id} and answer.position = 0)`;
  const codes = choicesOf(field).map(({ code }) => code);
  const kind = field.type === "number" || field.type === "date" ? field.type : "text";
  const order =
    kind === "number" ? sql`${value}::numeric` : codes.length > 0 ? placeAmong(codes, value) : sql`lower(${value})`;
  return { key: `field.${field.key}`, label: field.label, kind, value: sql`null::text`, order, field };
}

/** Every column that this member of staff may read, in the order in which they are offered. */
export async function columnsFor({ db, actor }: ActorScope): Promise<Column[]> {
  const { timeZone, lists, unusedParts } = await readSettings(db);
  const dayOf = (instant: SQL): SQL<Value> => sql`(${instant} at time zone ${timeZone})::date::text`;
  const nameIn = (table: SQL, id: SQL): SQL<Value> =>
    sql`(select named.name from ${table} named where named.id = ${id})`;
  const ifMay = (permission: Permission, column: Column): Column[] => (may(actor, permission) ? [column] : []);
  const lastNote = sql`(select max(${notes}.created_at) from ${notes} where ${notes}.candidate_id = ${own("id")} and ${inAudience(actor)})`;
  const fields = (await fieldsSeenBy(db, "staff")).filter(({ retired }) => !retired);
  const all: Column[] = [
    text("email", "Email", own("email")),
    text("phone", "Phone", own("phone")),
    text("program", "Program", nameIn(sql`${programmes}`, own("programme_id"))),
    text("cohort", "Cohort", ofSeat(sql`cohort.name`)),
    text("campus", "Campus", ofSeat(sql`campus.name`)),
    {
      key: "stage",
      label: "Stage",
      kind: "stage",
      value: own("stage"),
      order: placeAmong(Object.keys(STAGES), own("stage")),
    },
    ...ifMay("admissions.read", {
      ...text(
        "assessment",
        "Assessment",
        sql`(select case when result->>'examFlag' <> 'pending' then concat(
        ${JSON.stringify(EXAM_FLAGS)}::json->>(result->>'examFlag'), ', ', result->>'examScore', ' correct') end
        from (select ${examResult} as result) latest)`,
      ),
      order: sql`(${examResult}->>'examScore')::int`,
      part: "assessments",
    }),
    ...ifMay("cohorts.read", { key: "grade", label: "Grade", kind: "number", value: own("overall_grade") }),
    text("owner", "Owner", nameIn(sql`${users}`, own("owner_id"))),
    ...ifMay("tasks.use", {
      ...{ key: "task", label: "Next task", kind: "due" },
      value: sql`(select min(task.due_on)::text from ${tasks} task where task.candidate_id = ${own("id")} and task.done_at is null)`,
    }),
    { key: "note", label: "Last note", kind: "date", value: dayOf(lastNote), order: lastNote },
    text("location", "Location", own("location")),
    {
      ...text("language", "Language", own("language")),
      show: (tag) => tag && languageName(String(tag), SOURCE_LANGUAGE),
    },
    { ...text("university", "University", nameIn(sql`${organizations}`, own("university_id"))), part: "universities" },
    {
      ...text("source", "Heard of us by", own("source")),
      show: (code) => code && labelIn(lists.sources, String(code)),
    },
    { key: "added", label: "Added", kind: "date", value: dayOf(own("created_at")), order: own("created_at") },
    ...fields.map(fieldColumn),
  ];
  return all.filter(({ part }) => !part || uses({ unusedParts }, part));
}

const USUAL = ["program", "stage", "grade", "owner", "task"];

/** With the fields that the school has made columns of the list. */
export function usualColumns(offered: Column[]): Column[] {
  return offered.filter(({ key, field }) => USUAL.includes(key) || field?.column);
}
