import { sql } from "drizzle-orm";
import type * as z from "zod";
import { changedSince, type Edit, isSamePart, type Parts, partOf } from "~/platform/edits";
import { DONE } from "~/platform/fields";
import { t } from "~/platform/macros";
import { SOURCE_LANGUAGE, speech } from "~/platform/speech";
import type { TransactionScope } from "./context";
import { conflict, refusal } from "./errors";
import type { Settings } from "./settings";
import { readSettings, saveSettings } from "./settings";

export function changedMeanwhile(what: string[]): Error {
  const list = new Intl.ListFormat("en-US").format(what);
  // The parts have English names only.
  const words =
    speech().language === SOURCE_LANGUAGE
      ? /* @english */ `While you were editing, somebody else changed the ${list}. Nothing was saved.`
      : t`While you were editing, somebody else changed this. Nothing was saved.`;
  return refusal(409, "CHANGED_MEANWHILE", words);
}

/** For the parts whose own names would not do in a sentence. */
type Labels = Record<string, string>;

function inWords(name: string, now: unknown, labels: Labels): string {
  const label =
    labels[name] ?? name.replace(/(Ids?|Cents)$/, "").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const quotable =
    (typeof now === "string" || typeof now === "number") && !/(Id|Cents)$/.test(name) && String(now).length <= 60;
  return quotable ? `${label} (now “${now}”)` : label;
}

/** Which of the `stored` parts to write. It refuses where both sides have changed one. */
export function partsToWrite(input: Edit, stored: Parts, labels: Labels = {}): string[] {
  const { was = {}, overwrite } = input;
  const changed = changedSince(was, input);
  const written = Object.keys(stored).filter((name) => !Object.hasOwn(was, name) || changed.includes(name));
  const contested = written.filter(
    (name) =>
      Object.hasOwn(was, name) &&
      !isSamePart(stored[name], was[name]) &&
      !isSamePart(stored[name], partOf(input, name)),
  );
  if (contested.length > 0 && !overwrite)
    throw changedMeanwhile(contested.map((name) => inWords(name, stored[name], labels)));
  return written;
}

type Stored<Input> = { [Name in keyof Input]?: Input[Name] | null };

/** The input with whatever its sender left alone as it is stored now. Lock the rows before reading `stored`. */
export function mergeEdit<Input extends Edit>(
  input: Input,
  stored: NoInfer<Stored<Input>> | undefined,
  labels?: Labels,
): Omit<Input, keyof Edit> {
  const { was: _, overwrite: __, ...sent } = input;
  const shared = Object.entries(stored ?? {}).filter(([name]) => Object.hasOwn(input.was ?? {}, name));
  const written = partsToWrite(input, Object.fromEntries(shared), labels);
  const untouched = shared
    .filter(([name]) => !written.includes(name))
    .map(([name, value]) => [name, value ?? undefined]);
  return { ...sent, ...Object.fromEntries(untouched) };
}

/** For what has no row to lock, or may have none yet. */
export async function lockForEdit({ db }: TransactionScope, name: string): Promise<void> {
  await db.execute(sql`select pg_advisory_xact_lock(hashtext(${`foothold edit ${name}`}))`);
}

/** For a form whose fields are settings of the same names. */
export async function editSettings(scope: TransactionScope, input: Partial<Settings> & Edit): Promise<typeof DONE> {
  await lockForEdit(scope, "settings");
  await saveSettings(scope.db, mergeEdit(input, await readSettings(scope.db)));
  return DONE;
}

/** Two edits that each make sense may not do so together, as when each moves one end of a period. */
export function checked<Merged>(schema: z.ZodType, merged: Merged): Merged {
  const [issue] = schema.safeParse(merged).error?.issues ?? [];
  if (issue)
    throw conflict(
      `Somebody else has changed this too, and together that does not work: ${issue.message} Please load the page again.`,
    );
  return merged;
}

/** For parts that a script may not know of: left out they stay, but a form that showed them has emptied them. */
export function emptiedOrKept<Values extends object, Name extends keyof Values & string>(
  { was = {} }: Edit,
  values: Values,
  ...names: Name[]
): { [Key in Name]: Values[Key] | null } {
  return Object.fromEntries(
    names.map((name) => [name, values[name] ?? (Object.hasOwn(was, name) ? null : undefined)]),
  ) as { [Key in Name]: Values[Key] | null };
}
