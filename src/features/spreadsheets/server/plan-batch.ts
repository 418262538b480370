import { users } from "~/features/accounts/server/tables";
import { RELOCATE } from "~/features/candidates/background-labels";
import type { AddressOwner } from "~/features/candidates/server/addresses";
import { erasedAmong } from "~/features/candidates/server/addresses";
import { readLives } from "~/features/candidates/server/life/lives";
import { inWords } from "~/features/school/field-kinds";
import type { Target } from "~/features/spreadsheets/columns";
import { fieldTarget, labelOf, skillTarget } from "~/features/spreadsheets/columns";
import type { RowPlace } from "~/features/spreadsheets/row-places";
import type { ImportInput, ImportReport } from "~/features/spreadsheets/schemas";
import { ENROLMENT_STATUSES } from "~/features/training/labels";
import { labelIn } from "~/platform/choices";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { languageName, SOURCE_LANGUAGE } from "~/platform/speech";
import { attempt, fail } from "./bad-cells";
import { isSameName, ownerOfRow } from "./matching";
import { planRow } from "./plan";
import type { Planning, RowPerson } from "./planning";
import type { Catalogue } from "./records";
import { programmeNamed, readRecords } from "./records";
import { note, PREVIEW_ROWS, shownValue } from "./report";
import type { Row } from "./rows";

/** Under the labels that the rest of the product uses, and with the name first. */
function previewOf(
  { grades, answers, name: _, splitIsProposed: __, first, last, ...fields }: Row,
  catalogue: Catalogue,
): Record<string, string> {
  const { course, mailLanguage, relocate, hearAbout, degreeLevel, status } = fields;
  const labelled = {
    ...{ first, last, ...fields },
    ...(course && { course: programmeNamed(catalogue, course)?.name ?? course }),
    ...(mailLanguage && { mailLanguage: languageName(mailLanguage, SOURCE_LANGUAGE) }),
    ...(relocate && { relocate: RELOCATE[relocate] }),
    ...(hearAbout && { hearAbout: labelIn(catalogue.lists.sources, hearAbout) }),
    ...(degreeLevel && { degreeLevel: labelIn(catalogue.lists.degreeLevels, degreeLevel) }),
    ...(status && { status: ENROLMENT_STATUSES[status] }),
    ...Object.fromEntries([...grades].map(([skill, value]) => [skillTarget(skill), value])),
    ...Object.fromEntries([...answers].map(([field, values]) => [fieldTarget(field.key), inWords(field, values)])),
  };
  const given = Object.entries(labelled).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([target, value]) => [labelOf(target as Target, catalogue.fields), shownValue(value)]),
  );
}

interface Run {
  options: Pick<ImportInput, "dryRun" | "invite" | "includeErased">;
  report: ImportReport;
  owners: Map<string, AddressOwner>;
  /** The records that the sheet has a row for: under their present address, or under an earlier one so far. */
  spokenFor: Set<string>;
}

/** Returns the ids of those who are to be invited. */
export async function planBatch(
  scope: Scope,
  planning: Planning,
  batch: { place: RowPlace; row: Row }[],
  { options, report, owners, spokenFor }: Run,
): Promise<string[]> {
  const addresses = batch.map(({ row }) => row.email);
  const ids = addresses.flatMap((address) => owners.get(address)?.id ?? []);
  const records = new Map((await readRecords(scope.db, ids)).map((record) => [record.candidate.id, record]));
  const lives = new Map((await readLives(scope, ids)).map((life) => [life.id, life]));
  const accounts = await scope.db.select({ email: users.email }).from(users).where(isAnyOf(users.email, addresses));
  const taken = new Set(accounts.map((account) => account.email));
  const erased = options.includeErased ? new Set() : await erasedAmong(scope, addresses);
  const uninvited: string[] = [];

  /** Returns why the row is passed over, if it is. */
  function take(place: RowPlace, given: Row, remark: RowPerson["remark"]): string | undefined {
    const owner = ownerOfRow(given, owners.get(given.email));
    const [stored, life] = [records.get(owner?.id ?? ""), lives.get(owner?.id ?? "")];
    if (!stored && erased.has(given.email)) {
      report.heldBack++;
      return "Somebody with this address was erased, so the row is held back.";
    }
    if (!stored && taken.has(given.email))
      fail(`${given.email} is the account of a member of staff or a partner. Use another address, or remove the row.`);
    if (owner?.formerlyOf && spokenFor.has(owner.id))
      return `${given.email} is an earlier address of somebody who has another row, so this row is skipped.`;
    if (owner) spokenFor.add(owner.id);
    // A row under an earlier address is older than the name on record.
    const keepsName = owner?.formerlyOf || (stored && isSameName(given, stored.candidate));
    const named = keepsName ? { ...given, first: undefined, last: undefined } : given;
    // So is the id of a record that a merge has dropped.
    const row = owner?.formerlyOf && stored?.candidate.externalId ? { ...named, externalId: undefined } : named;
    if (row.splitIsProposed && !keepsName)
      remark(
        `“${row.name}” is read as first name ${row.first} and last name ${row.last}. To split it another way, write “Last, First”.`,
      );
    const { id, differences } = planRow(planning, row, stored && life && { stored, life }, remark);
    const outcome = !stored ? "created" : differences.length > 0 ? "updated" : "unchanged";
    report[outcome]++;
    if (options.invite && !stored?.candidate.userId) uninvited.push(id);
    if (!options.dryRun || outcome === "unchanged") return undefined;
    const name = fullName(stored?.candidate ?? { first: row.first ?? "", last: row.last ?? "" });
    report.changes.push({
      ...place,
      name,
      email: stored?.candidate.email ?? row.email,
      isNew: !stored,
      differences,
    });
    return undefined;
  }

  for (const { place, row } of batch) {
    if (report.preview.length < PREVIEW_ROWS)
      report.preview.push({ ...place, values: previewOf(row, planning.catalogue) });
    const causes: string[] = [];
    const remark = (message: string): void => note(report, { ...place, message, blocks: false });
    attempt(causes, "", () => {
      const passedOver = take(place, row, remark);
      if (passedOver) remark(passedOver);
    });
    for (const message of causes) note(report, { ...place, message, blocks: true });
  }
  return uninvited;
}
