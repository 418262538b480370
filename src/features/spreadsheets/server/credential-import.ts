import { randomUUID } from "node:crypto";
import { eventIterator } from "@orpc/server";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { splitSkills } from "~/features/candidates/skills";
import type { CredentialWrite } from "~/features/credentials/server/standing";
import { credentialDateFault, credentialKey, saveCredentials } from "~/features/credentials/server/standing";
import { outsideCredentials } from "~/features/credentials/server/tables";
import {
  CREDENTIAL_TARGETS,
  type CredentialField,
  credentialLabel,
  guessCredentialField,
} from "~/features/spreadsheets/credential-columns";
import type { RowPlace } from "~/features/spreadsheets/row-places";
import { rowName } from "~/features/spreadsheets/row-places";
import {
  type Difference,
  type ImportReport,
  importEvent,
  importReport,
  type SheetInput,
  sheetInput,
} from "~/features/spreadsheets/schemas";
import { webAddress } from "~/platform/contact-fields";
import { requiredText } from "~/platform/fields";
import { idsOf, perCandidate } from "~/platform/grouping";
import type { ActorScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import type { DateOrder } from "~/platform/sheet-values";
import { orderShownBy } from "~/platform/sheet-values";
import { attempt, fail } from "./bad-cells";
import { checkedBy, date, email, readCells, text, yesNo } from "./cells";
import { withProgress } from "./import";
import type { Layout } from "./layout";
import { findOwners } from "./matching";
import { allOrNothing, BATCH, note, PREVIEW_ROWS, type Progress, shownValue } from "./report";
import { openSheet, type Sheet } from "./sheet";
import type { Line } from "./tabs";

const READERS = {
  email,
  credential: text,
  issuer: text,
  earnedOn: date,
  expiresOn: (cell, order) => (/^(never|no expiry|does not expire|lifetime)$/i.test(cell) ? null : date(cell, order)),
  proofUrl: checkedBy(webAddress),
  skills: (cell) => splitSkills(checkedBy(requiredText("", 600))(cell)),
  confirmed: yesNo,
} satisfies Record<CredentialField, (cell: string, order: DateOrder | undefined) => unknown>;

/** An empty cell says nothing, and so changes nothing. */
type Row = { [Field in CredentialField]?: ReturnType<(typeof READERS)[Field]> } & { email: string };

const LAYOUT: Layout<CredentialField | ""> = {
  ...{ guess: guessCredentialField, targets: CREDENTIAL_TARGETS, labelOf: credentialLabel },
  read: (target, cell) => target && READERS[target](cell, orderShownBy(cell) ?? "dayFirst"),
  ...{ dates: ["earnedOn", "expiresOn"], names: ["credential"], example: "email, credential and earned on" },
};

function readRow(sheet: Sheet<CredentialField | "">, line: Line): Row | string[] {
  const row: Record<string, unknown> = {};
  const causes = readCells<CredentialField>(sheet, line, {
    labelOf: credentialLabel,
    take: (target, cell) => void Object.assign(row, { [target]: READERS[target](cell, sheet.dateOrder) }),
  });
  return causes.length > 0 ? causes : (row as Row);
}

function applied(row: Row, before: CredentialWrite, now: Date): CredentialWrite {
  const {
    issuer = before.issuer,
    expiresOn = before.expiresOn,
    proofUrl = before.proofUrl,
    skills = before.skills,
    confirmed,
  } = row;
  const after = { ...before, issuer, expiresOn, proofUrl, skills };
  // An old sheet that says no does not undo what staff have confirmed since, nor one that says yes what they declined.
  return confirmed && !before.declinedBecause ? { ...after, confirmedAt: before.confirmedAt ?? now } : after;
}

function differences(before: CredentialWrite, after: CredentialWrite): Difference[] {
  const shown = (one: CredentialWrite) => ({ ...one, confirmed: one.confirmedAt !== null });
  return (["issuer", "expiresOn", "proofUrl", "skills", "confirmed"] as const).flatMap((field) => {
    const [from, to] = [shownValue(shown(before)[field]), shownValue(shown(after)[field])];
    return from === to ? [] : { label: `${credentialLabel(field)}, ${after.name}`, from, to };
  });
}

async function runImport(
  outer: ActorScope,
  { file, ...options }: SheetInput,
  progress: Progress = () => {},
): Promise<ImportReport> {
  const sheet = await openSheet(Buffer.from(await file.arrayBuffer()), LAYOUT, options);
  for (const needed of ["credential", "earnedOn"] as const)
    if (!sheet.columns.some(({ target }) => target === needed))
      sheet.faults.push(`No column is read as “${credentialLabel(needed)}”.`);
  const { dryRun } = options;
  return allOrNothing(
    outer,
    { sheet, dryRun, actorId: outer.actor.id, action: "credentials.imported" },
    async (scope, report) => {
      const { db, now } = scope;
      const today = await schoolToday(scope);
      const seen = new Map<string, { place: RowPlace; says: string }>();
      for (let from = 0; from < sheet.rows.length; from += BATCH) {
        progress(from, sheet.rows.length);
        const lines = sheet.rows
          .slice(from, from + BATCH)
          .map((line) => ({ place: line.place, row: readRow(sheet, line) }));
        const owners = await findOwners(
          scope,
          lines.flatMap(({ row }) => (Array.isArray(row) ? [] : row.email)),
          !dryRun,
        );
        const ids = idsOf([...owners.values()]);
        const heldBy = perCandidate(
          await db.select().from(outsideCredentials).where(isAnyOf(outsideCredentials.candidateId, ids)),
        );
        const people = await db
          .select({ id: candidates.id, name: candidateName })
          .from(candidates)
          .where(isAnyOf(candidates.id, ids));
        const names = new Map(people.map(({ id, name }) => [id, name]));
        const writes = { created: [] as CredentialWrite[], updated: [] as CredentialWrite[] };

        function plan(place: RowPlace, row: Row): void {
          const { id: candidateId } = owners.get(row.email) ?? fail(`Nobody on record has the address ${row.email}.`);
          const key = {
            name: row.credential ?? fail("Name the credential."),
            earnedOn: row.earnedOn ?? fail("Give the day on which it was earned."),
          };
          const [subject, says] = [
            `${candidateId} ${credentialKey(key)}`,
            JSON.stringify({ ...row, email: "", credential: "" }),
          ];
          const earlier = seen.get(subject);
          if (earlier && earlier.says !== says)
            fail(
              `Row ${rowName(earlier.place)} has the same person, credential and day, but says something else. Keep one.`,
            );
          if (earlier) {
            note(report, {
              ...place,
              message: `This is a repeat of row ${rowName(earlier.place)}, so it is skipped.`,
              blocks: false,
            });
            return;
          }
          seen.set(subject, { place, says });
          const stored = heldBy(candidateId).find((one) => credentialKey(one) === credentialKey(key));
          const blank = {
            issuer: null,
            expiresOn: null,
            skills: [],
            proofUrl: null,
            fileId: null,
            confirmedAt: null,
            declinedBecause: null,
          };
          const { skillWords: _, ...before } = stored ?? {
            id: randomUUID(),
            candidateId,
            addedAt: now,
            skillWords: [],
            ...blank,
            ...key,
          };
          const after = applied(row, before, now);
          const fault = credentialDateFault(after, today);
          if (fault) fail(fault[1]);
          const changed = stored
            ? differences(before, after)
            : [{ label: "Credential", from: "", to: `${key.name}, ${key.earnedOn}` }];
          const outcome = !stored ? "created" : changed.length > 0 ? "updated" : "unchanged";
          report[outcome]++;
          if (report.preview.length < PREVIEW_ROWS) {
            const values = Object.entries(row).map(([field, value]) => [
              credentialLabel(field as CredentialField),
              shownValue(value),
            ]);
            report.preview.push({ ...place, values: Object.fromEntries(values) });
          }
          if (outcome === "unchanged") return;
          writes[outcome].push(after);
          if (dryRun)
            report.changes.push({
              ...place,
              name: names.get(candidateId) ?? "",
              email: row.email,
              isNew: false,
              differences: changed,
            });
        }

        for (const { place, row } of lines) {
          const causes = Array.isArray(row) ? [row.join(" ")] : [];
          if (!Array.isArray(row)) attempt(causes, "", () => plan(place, row));
          for (const message of causes) note(report, { ...place, message, blocks: true });
        }
        if (!dryRun && !report.blocked) await saveCredentials(scope, writes.created, writes.updated);
      }
    },
  );
}

export const importCredentials = procedure({
  access: ["people.import"],
  pool: "long",
  route: "POST /credentials/import",
  summary: "Add and update people's outside credentials from a CSV or XLSX file, all or nothing (multipart)",
})
  .input(sheetInput)
  .output(importReport)
  .handler(({ input, context }) => runImport(context, input));

export const importCredentialsWithProgress = procedure({
  access: ["people.import"],
  pool: "long",
  route: "POST /credentials/import/events",
  summary: "The same import of credentials, as server-sent events: progress, then the report or a refusal",
})
  .input(sheetInput)
  .output(eventIterator(importEvent))
  .handler(({ input, context }) => withProgress(context, (progress) => runImport(context, input, progress)));
