import { eventIterator } from "@orpc/server";
import { sql } from "drizzle-orm";
import { CHARGE_KINDS, CHARGING_NEEDS, type ChargeKind } from "~/features/funders/labels";
import type { Grant } from "~/features/funders/schemas";
import { CHARGE_COLUMNS } from "~/features/funders/sheets";
import {
  type ImportReport,
  importEvent,
  importReport,
  type SheetInput,
  sheetInput,
} from "~/features/spreadsheets/schemas";
import { fail } from "~/features/spreadsheets/server/bad-cells";
import { choice, date, email, text } from "~/features/spreadsheets/server/cells";
import {
  type Batch,
  importPersonRows,
  type RowOf,
  repeatFinder,
} from "~/features/spreadsheets/server/person-rows-import";
import { withProgress } from "~/features/spreadsheets/server/progress-events";
import type { Progress } from "~/features/spreadsheets/server/report";
import { perCandidate } from "~/platform/grouping";
import { may } from "~/platform/permissions";
import type { ActorScope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { procedure } from "~/platform/server/procedure";
import { fold } from "~/platform/sheet-values";
import { addCharges, readThings, type Thing } from "./charges";
import { lockGrants, readGrants } from "./grants";

const READERS = {
  email,
  externalId: text,
  grant: text,
  kind: choice(CHARGE_KINDS, { enrolment: "enrollment", seat: "enrollment", support: "help" }),
  cohort: text,
  day: date,
};

type Row = RowOf<typeof READERS>;

async function openBatch(
  scope: TransactionScope,
  ids: string[],
  kinds: ChargeKind[],
  rows: Row[],
  findRepeat: ReturnType<typeof repeatFinder>,
): Promise<Batch<Row>> {
  const grants = await readGrants(scope);
  const books: { grant: Grant; kind: ChargeKind; thingsOf(candidateId: string): Thing[]; fresh: string[] }[] = [];
  const named = new Set(rows.map(({ grant = "", kind = "enrollment" }) => `${kind} ${fold(grant)}`));
  for (const grant of grants)
    for (const kind of kinds.filter((one) => named.has(`${one} ${fold(grant.name)}`)))
      books.push({
        grant,
        kind,
        thingsOf: perCandidate(await readThings(scope, grant, kind, isAnyOf(sql`candidate_id`, ids))),
        fresh: [],
      });

  return {
    plan({ grant: name = fail("Name the grant."), kind = "enrollment", cohort, day }, candidateId, place) {
      if (!kinds.includes(kind)) fail(`Your account may not see ${CHARGE_KINDS[kind].toLowerCase()}.`);
      const book =
        books.find((one) => one.kind === kind && fold(one.grant.name) === fold(name)) ??
        fail(
          `There is no grant “${name}”. ${grants.length > 0 ? `Write one of: ${grants.map((one) => one.name).join("; ")}.` : "Add it first."}`,
        );
      const isSeat = kind === "enrollment";
      const things = book
        .thingsOf(candidateId)
        .filter(({ what, on }) => (isSeat ? !cohort || fold(what) === fold(cohort) : !day || on === day));
      const [first] = things;
      if (!first) return fail(`They have no such ${kind} within the grant's dates.`);
      if (things.some(({ what, on }) => (isSeat ? what !== first.what : on !== first.on)))
        fail(`They have several within the grant's dates. Give the ${isSeat ? "cohort" : "date"} of the ${kind}.`);
      const repeat = findRepeat(`${book.grant.id} ${kind} ${first.id}`, "", place);
      if (repeat) return repeat;
      const fresh = things.filter(({ charged }) => !charged);
      book.fresh.push(...fresh.map(({ id }) => id));
      return {
        outcome: fresh.length > 0 ? "created" : "unchanged",
        differences: fresh.map(({ what }) => ({ label: book.grant.name, from: "", to: what })),
      };
    },
    async write() {
      for (const { grant, kind, fresh } of books) if (fresh.length > 0) await addCharges(scope, grant, kind, fresh);
    },
  };
}

function runImport(outer: ActorScope, input: SheetInput, progress?: Progress): Promise<ImportReport> {
  const kinds = (Object.keys(CHARGE_KINDS) as ChargeKind[]).filter((kind) => may(outer.actor, CHARGING_NEEDS[kind]));
  const findRepeat = repeatFinder("charge");
  return importPersonRows(
    outer,
    {
      ...{
        columns: CHARGE_COLUMNS,
        readers: READERS,
        dates: ["day"],
        example: "email and grant",
        action: "grant_charges.imported",
      },
      faults: (has) => (has("grant") ? [] : ["No column names the grant."]),
      begin: lockGrants,
      openBatch: (scope, ids, rows) => openBatch(scope, ids, kinds, rows, findRepeat),
    },
    input,
    progress,
  );
}

export const importCharges = procedure({
  access: ["funders.manage"],
  pool: "long",
  route: "POST /grant-charges/import",
  summary: "Charge enrollments, scholarships and help to grants, from a CSV or XLSX file, all or nothing (multipart)",
})
  .input(sheetInput)
  .output(importReport)
  .handler(({ input, context }) => runImport(context, input));

export const importChargesWithProgress = procedure({
  access: ["funders.manage"],
  pool: "long",
  route: "POST /grant-charges/import/events",
  summary: "The same import of charges, as server-sent events: progress, then the report or a refusal",
})
  .input(sheetInput)
  .output(eventIterator(importEvent))
  .handler(({ input, context }) => withProgress(context, (progress) => runImport(context, input, progress)));
