import { randomUUID } from "node:crypto";
import { eventIterator } from "@orpc/server";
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
import { perCandidate } from "~/platform/grouping";
import type { ActorScope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import type { DateOrder } from "~/platform/sheet-values";
import { fail } from "./bad-cells";
import { checkedBy, date, email, text, yesNo } from "./cells";
import { type Batch, importPersonRows, type RowOf, repeatFinder } from "./person-rows-import";
import { withProgress } from "./progress-events";
import { type Progress, shownValue } from "./report";

const READERS = {
  email,
  externalId: text,
  credential: text,
  issuer: text,
  earnedOn: date,
  expiresOn: (cell, order) => (/^(never|no expiry|does not expire|lifetime)$/i.test(cell) ? null : date(cell, order)),
  proofUrl: checkedBy(webAddress),
  skills: (cell) => splitSkills(checkedBy(requiredText("", 600))(cell)),
  confirmed: yesNo,
} satisfies Record<CredentialField, (cell: string, order: DateOrder | undefined) => unknown>;

type Row = RowOf<typeof READERS>;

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

const BLANK = {
  issuer: null,
  expiresOn: null,
  skills: [],
  proofUrl: null,
  fileId: null,
  confirmedAt: null,
  declinedBecause: null,
};

async function openBatch(
  scope: TransactionScope,
  ids: string[],
  findRepeat: ReturnType<typeof repeatFinder>,
): Promise<Batch<Row>> {
  const { db, now } = scope;
  const today = await schoolToday(scope);
  const heldBy = perCandidate(
    await db.select().from(outsideCredentials).where(isAnyOf(outsideCredentials.candidateId, ids)),
  );
  const writes = { created: [] as CredentialWrite[], updated: [] as CredentialWrite[] };
  return {
    plan(row, candidateId, place) {
      const key = {
        name: row.credential ?? fail("Name the credential."),
        earnedOn: row.earnedOn ?? fail("Give the day on which it was earned."),
      };
      const repeat = findRepeat(
        `${candidateId} ${credentialKey(key)}`,
        { ...row, email: "", externalId: "", credential: "" },
        place,
      );
      if (repeat) return repeat;
      const stored = heldBy(candidateId).find((one) => credentialKey(one) === credentialKey(key));
      const { skillWords: _, ...before } = stored ?? {
        id: randomUUID(),
        candidateId,
        addedAt: now,
        skillWords: [],
        ...BLANK,
        ...key,
      };
      const after = applied(row, before, now);
      const fault = credentialDateFault(after, today);
      if (fault) fail(fault[1]);
      const changed = stored
        ? differences(before, after)
        : [{ label: "Credential", from: "", to: `${key.name}, ${key.earnedOn}` }];
      const outcome = !stored ? "created" : changed.length > 0 ? "updated" : "unchanged";
      if (outcome !== "unchanged") writes[outcome].push(after);
      return { outcome, differences: changed };
    },
    write: () => saveCredentials(scope, writes.created, writes.updated),
  };
}

function runImport(outer: ActorScope, input: SheetInput, progress?: Progress): Promise<ImportReport> {
  const findRepeat = repeatFinder("person, credential and day");
  return importPersonRows(
    outer,
    {
      columns: { guess: guessCredentialField, targets: CREDENTIAL_TARGETS, labelOf: credentialLabel },
      ...{ readers: READERS, dates: ["earnedOn", "expiresOn"], names: ["credential"] },
      ...{ example: "email, credential and earned on", action: "credentials.imported" },
      faults: (has) =>
        (["credential", "earnedOn"] as const).flatMap((field) =>
          has(field) ? [] : `No column is read as “${credentialLabel(field)}”.`,
        ),
      openBatch: (scope, ids) => openBatch(scope, ids, findRepeat),
    },
    input,
    progress,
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
