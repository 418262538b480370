import type { SQL } from "drizzle-orm";
import { and, eq, not, sql } from "drizzle-orm";
import { checkAnswer, textsOf } from "~/features/school/field-answers";
import type { OwnField } from "~/features/school/field-schemas";
import type { Actor } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { invalid } from "~/platform/server/errors";
import { readYesNo } from "~/platform/sheet-values";
import { fieldsSeenBy } from "./field-answers";
import { candidates, fieldAnswers } from "./tables";

const RANGE = "..";

/** A condition on the answers' rows. What the field cannot hold matches nobody. */
function answered(field: OwnField, wanted: string): SQL {
  const { value, match } = fieldAnswers;
  if ((field.type === "number" || field.type === "date") && wanted.includes(RANGE)) {
    const [from, to] = wanted.split(RANGE, 2).map((end) => checkAnswer(field, textsOf(end)).values);
    if (!from || !to) return sql`false`;
    // PostgreSQL may weigh this before it has left out the rows of other fields.
    const measure =
      field.type === "number"
        ? sql`case when ${eq(fieldAnswers.fieldId, field.id)} then ${value}::numeric end`
        : sql`${value}`;
    return (
      and(...from.map((end) => sql`${measure} >= ${end}`), ...to.map((end) => sql`${measure} <= ${end}`)) ?? sql`true`
    );
  }
  if (field.type === "longText" || field.type === "address") return sql`strpos(lower(${value}), lower(${wanted})) > 0`;
  const [exact] = checkAnswer(field, [wanted]).values ?? [];
  return exact === undefined ? sql`false` : sql`${match} = lower(${exact})`;
}

/** A condition on candidates. */
export async function fieldFilters(
  db: Database,
  actor: Actor,
  wanted: Record<string, string> = {},
): Promise<SQL | undefined> {
  const given = Object.entries(wanted).filter(([, value]) => value);
  if (given.length === 0) return undefined;
  // An answer may give a hidden name away.
  const seen = actor.hidesNames ? [] : await fieldsSeenBy(db, actor.role);
  const conditions = given.map(([key, value]) => {
    const field = seen.find((one) => one.key === key);
    if (!field) throw invalid(`field[${key}]`, "There is no such field to filter by.");
    const has = (which: SQL): SQL =>
      sql`exists (select from ${fieldAnswers} where ${and(eq(fieldAnswers.candidateId, candidates.id), eq(fieldAnswers.fieldId, field.id), which)})`;
    if (field.type === "file") return readYesNo(value) === false ? not(has(sql`true`)) : has(sql`true`);
    return has(answered(field, value));
  });
  return and(...conditions);
}
