import type { SQL } from "drizzle-orm";
import { and, asc, desc, eq, gte, lte, max, sql } from "drizzle-orm";
import type { z } from "zod";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import type { EntryKind } from "~/features/payments/labels";
import { entryLabel } from "~/features/payments/labels";
import type { LedgerLine } from "~/features/payments/ledger-schemas";
import { ledgerList, ledgerQuery } from "~/features/payments/ledger-schemas";
import { entriesWithin } from "~/features/payments/server/access";
import type { Entry } from "~/features/payments/server/tables";
import { entries, funds, invoices, orders } from "~/features/payments/server/tables";
import { programmes } from "~/features/school/server/tables";
import type { List } from "~/platform/lists";
import { withoutPaging } from "~/platform/lists";
import { inUnits } from "~/platform/money";
import type { ActorScope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { entryAbout } from "./statements";

// The ledger as a bookkeeper reads it: by the day on which each entry was made, from one account to another.

const [STUDENTS, SPONSORS] = ["Owed by students", "Owed by sponsors"];

/** What stands across from the student's account, where no money moves. */
const COUNTER: Partial<Record<EntryKind, string>> = {
  price: "Tuition income",
  scholarship: "Scholarships",
  sponsorship: SPONSORS,
  correction: "Tuition adjustments",
  closing: "Tuition canceled",
};

function postingOf(
  { kind, owedCents, cashCents, programmeId, invoiceId }: Entry,
  method: string | null,
): Pick<LedgerLine, "debit" | "credit" | "amountCents"> {
  const counter = COUNTER[kind];
  const [grows, other, amount] = counter
    ? [STUDENTS, counter, owedCents]
    : [method === "card" ? "Stripe" : "Bank", programmeId ? STUDENTS : invoiceId ? SPONSORS : "Fee income", cashCents];
  return { debit: amount < 0 ? other : grows, credit: amount < 0 ? grows : other, amountCents: Math.abs(amount) };
}

type Query = z.output<typeof ledgerQuery>;

const payerName = sql<
  string | null
>`coalesce(nullif(trim(${candidateName}), ''), ${orders.name}, ${entries.email}, case when ${entries.programmeId} is null then ${invoices.sponsor} end)`;

/** Tests moved no money, so a bookkeeper never sees them. */
function linesOf({ db, actor }: ActorScope, { from, to, kind, q }: Partial<Query>, among?: SQL) {
  const period = [from ? gte(entries.bookedOn, from) : undefined, to ? lte(entries.bookedOn, to) : undefined];
  return db
    .select({
      row: entries,
      name: payerName.as("payer"),
      about: entryAbout.as("about"),
      courseName: sql<string | null>`${programmes.name}`.as("course_name"),
      method: orders.method,
    })
    .from(entries)
    .leftJoin(candidates, eq(candidates.id, entries.candidateId))
    .leftJoin(programmes, eq(programmes.id, entries.programmeId))
    .leftJoin(orders, eq(orders.id, entries.orderId))
    .leftJoin(funds, eq(funds.id, entries.fundId))
    .leftJoin(invoices, eq(invoices.id, entries.invoiceId))
    .where(
      and(
        among,
        entriesWithin(actor),
        sql`${orders.isTest} is not true`,
        ...period,
        kind && eq(entries.kind, kind),
        matchesWords([payerName, entryAbout], q),
      ),
    )
    .$dynamic();
}

async function pageOfLines(scope: ActorScope, query: Query, order: SQL[], among?: SQL): Promise<List<LedgerLine>> {
  const page = await fetchPage(scope.db, () => linesOf(scope, query, among), order, query);
  const items = page.items.map(({ row, ...line }) => ({
    ...{ ...row, ...line, ...postingOf(row, line.method) },
    ...{ id: String(row.id), undoes: row.reverses !== null || (row.kind === "closing" && row.owedCents > 0) },
  }));
  return { ...page, items };
}

export const listLedger = procedure({
  access: ["payments.read"],
  route: "GET /ledger",
  summary: "List the entries that were made in a period, latest first, with the total of each kind",
})
  .input(ledgerQuery)
  .output(ledgerList)
  .handler(async ({ input, context }) => {
    const { rows } = await context.db.execute<{ kind: EntryKind; cents: string }>(
      sql`select kind, sum(case when cash_cents = 0 then owed_cents else cash_cents end) as cents from ${linesOf(context, input)} line group by kind`,
    );
    const totals = Object.fromEntries(rows.map(({ kind, cents: sum }) => [kind, Number(sum)]));
    return { ...(await pageOfLines(context, input, [desc(entries.bookedOn), desc(entries.id)])), totals };
  });

export const exportLedger = procedure({
  access: ["payments.read"],
  route: "GET /ledger/export",
  summary:
    "Export a period's entries as a journal, each with its debit and credit account. A past period's amounts never change",
  audit: "ledger.exported",
  ...CSV_ROUTE,
})
  .input(ledgerQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context: { db, services, now, actor } }) => {
    const { currency } = await readSettings(db);
    const { last } = onlyRow(await db.select({ last: max(entries.id) }).from(entries));
    return csvExport<LedgerLine>(
      "ledger",
      {
        Entry: (row) => Number(row.id),
        Date: (row) => row.bookedOn,
        Description: (row) => entryLabel(row),
        Debit: (row) => row.debit,
        Credit: (row) => row.credit,
        Amount: (row) => inUnits(row.amountCents, currency),
        Currency: () => currency,
        Name: (row) => row.name,
        Program: (row) => row.courseName,
        "Happened on": (row) => row.on,
        Note: (row) => row.note,
      },
      (paging) =>
        pageOfLines(
          { ...longScope(services, now), actor },
          { ...input, ...paging },
          [asc(entries.bookedOn), asc(entries.id)],
          lte(entries.id, last ?? 0),
        ),
    );
  });
