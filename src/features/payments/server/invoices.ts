import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, getTableColumns, isNull, max, sql } from "drizzle-orm";
import { holdPeople, lockCandidates } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import type { Invoice } from "~/features/payments/ledger-schemas";
import { debtor, invoice, invoiceInput, invoicePaymentInput } from "~/features/payments/ledger-schemas";
import { findProgramme } from "~/features/school/server/programmes";
import { cohorts, programmes } from "~/features/school/server/tables";
import { enrolments, isCurrentSeat } from "~/features/training/server/tables";
import { daysBetween } from "~/features/training/server/timetable";
import { byId, DONE, done } from "~/platform/fields";
import { candidateIdsOf, groupedBy, idsOf } from "~/platform/grouping";
import { listOf, listQuery } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { updateRow } from "~/platform/server/database/rows";
import { lockForEdit } from "~/platform/server/edits";
import { conflict, found, invalid, sentWithOtherContent } from "~/platform/server/errors";
import { download, downloadRoute } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { moneyWriter, readSettings, schoolToday } from "~/platform/server/settings";
import { entryPayer } from "./access";
import { invoicePdf } from "./invoice-pdf";
import { accountsOf } from "./ledger/balances";
import { enter, reverse } from "./ledger/entries";
import { followAccount, isGone } from "./ledger/following";
import { wasEntered } from "./ledger/statements";
import { openAccount } from "./plans/plans";
import { entries, invoices, stands } from "./tables";

// A sponsor takes over what several students owe, and gets one invoice for it.

async function readInvoices(scope: Scope, heads: (typeof invoices.$inferSelect)[]): Promise<Invoice[]> {
  const today = await schoolToday(scope);
  const rows = await scope.db
    .select({
      ...getTableColumns(entries),
      stands,
      name: sql<string | null>`nullif(trim(${candidateName}), '')`,
      courseName: programmes.name,
    })
    .from(entries)
    .leftJoin(candidates, eq(candidates.id, entries.candidateId))
    .leftJoin(programmes, eq(programmes.id, entries.programmeId))
    .where(and(isAnyOf(entries.invoiceId, idsOf(heads)), isNull(entries.reverses)))
    .orderBy(entries.id);
  const rowsOfInvoice = groupedBy(rows, ({ invoiceId }) => invoiceId ?? "");
  const sumOf = (some: { amountCents: number }[]): number =>
    some.reduce((sum, { amountCents }) => sum + amountCents, 0);
  return heads.map((head) => {
    const own = rowsOfInvoice(head.id);
    const lines = own.flatMap((row) =>
      row.kind === "sponsorship"
        ? {
            ...row,
            name: row.name ?? "A former student",
            courseName: row.courseName ?? "",
            amountCents: -row.owedCents,
          }
        : [],
    );
    const payments = own.flatMap((row) =>
      row.kind === "payment" && row.stands ? { ...row, amountCents: row.cashCents } : [],
    );
    const leftCents = head.voidedAt ? 0 : sumOf(lines) - sumOf(payments);
    const daysOverdue = leftCents > 0 ? Math.max(0, daysBetween(head.dueOn, today)) : 0;
    return {
      ...head,
      isVoid: head.voidedAt !== null,
      lines,
      payments,
      totalCents: sumOf(lines),
      leftCents,
      daysOverdue,
    };
  });
}

async function findInvoice(scope: Scope, id: string): Promise<Invoice> {
  return found(await readInvoices(scope, await scope.db.select().from(invoices).where(eq(invoices.id, id))));
}

export const listInvoices = procedure({
  access: ["payments.setup"],
  route: "GET /invoices",
  summary: "List sponsors' invoices, latest first",
})
  .input(listQuery)
  .output(listOf(invoice))
  .handler(async ({ input, context }) => {
    const select = () =>
      context.db
        .select()
        .from(invoices)
        .where(matchesWords([invoices.sponsor, invoices.number, invoices.reference], input.q))
        .$dynamic();
    const page = await fetchPage(context.db, select, [desc(invoices.number)], input);
    return { ...page, items: await readInvoices(context, page.items) };
  });

export const listDebtors = procedure({
  access: ["payments.setup"],
  route: "GET /debtors",
  summary: "List the students who owe anything, by cohort, for an invoice",
})
  .output(listOf(debtor))
  .handler(async ({ context }) => {
    const items = await context.db
      .select({
        id: candidates.id,
        name: candidateName,
        course: programmes.code,
        cohort: cohorts.name,
        balanceCents: sql`sum(${entries.owedCents})`.mapWith(Number),
      })
      .from(entries)
      .innerJoin(candidates, eq(candidates.id, entryPayer))
      .innerJoin(programmes, eq(programmes.id, entries.programmeId))
      .innerJoin(
        enrolments,
        and(eq(enrolments.candidateId, candidates.id), eq(enrolments.programmeId, programmes.id), isCurrentSeat),
      )
      .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
      .groupBy(candidates.id, programmes.id, cohorts.id)
      .having(sql`sum(${entries.owedCents}) > 0`)
      .orderBy(desc(cohorts.startsOn), cohorts.name, candidates.sortName)
      .limit(2000);
    return { items, total: items.length };
  });

export const issueInvoice = procedure({
  access: ["payments.setup"],
  route: "POST /invoices",
  summary: "Bill a sponsor for several students, who then owe that much less",
  audit: "invoice.issued",
})
  .input(invoiceInput)
  .output(invoice)
  .handler(async ({ input: { requestId: id = randomUUID(), lines: given, ...head }, context }) => {
    const { db } = context;
    const lines = given.flatMap(({ amountCents, ...line }, place) =>
      amountCents ? { ...line, amountCents, place } : [],
    );
    if (lines.length === 0) throw conflict("Please enter an amount for at least one student.");
    const people = await lockCandidates(context, isAnyOf(candidates.id, candidateIdsOf(lines)));
    await lockForEdit(context, "invoices");
    context.about({ targetId: id });
    if (await db.$count(invoices, eq(invoices.id, id))) {
      const earlier = await findInvoice(context, id);
      const [billed, wanted] = [earlier.lines, lines].map((all) =>
        all.map(({ candidateId, amountCents }) => [candidateId, amountCents]),
      );
      if (earlier.sponsor !== head.sponsor || !isDeepStrictEqual(billed, wanted))
        throw sentWithOtherContent(`invoice ${earlier.number}`);
      return earlier;
    }
    const [issuedOn, formatCents] = [await schoolToday(context), await moneyWriter(context)];
    if (head.dueOn < issuedOn) throw invalid("dueOn", "This day has passed.");
    const { last } = onlyRow(await db.select({ last: max(invoices.number) }).from(invoices));
    await db.insert(invoices).values({ id, ...head, issuedOn, number: (last ?? 0) + 1 });
    for (const { candidateId, course, amountCents, place } of lines) {
      const [person, field] = [people.find((one) => one.id === candidateId), `lines[${place}].amountCents`];
      if (!person) throw invalid(field, "This record is gone.");
      const account = { candidateId, email: person.email, programmeId: (await findProgramme(context, course)).id };
      const { openCents } = await openAccount(context, account);
      const owed = (await isGone(context, account)) ? 0 : Math.max(0, openCents);
      if (amountCents > owed) throw invalid(field, `${fullName(person)} owes ${formatCents(owed)}.`);
      await enter(context, account, { kind: "sponsorship", owedCents: -amountCents, invoiceId: id });
      await followAccount(context, account);
    }
    return findInvoice(context, id);
  });

export const recordInvoicePayment = procedure({
  access: ["payments.setup"],
  route: "POST /invoices/{id}/payments",
  summary: "Record what a sponsor has paid of an invoice",
  audit: "invoice.paid",
})
  .input(invoicePaymentInput)
  .output(done)
  .handler(async ({ input: { id, requestId = randomUUID(), amountCents, paidOn, note = null }, context }) => {
    await lockForEdit(context, "invoices");
    const [{ leftCents }, today] = [await findInvoice(context, id), await schoolToday(context)];
    context.about({ targetId: id });
    const draft = { kind: "payment", cashCents: amountCents, invoiceId: id, cause: `request ${requestId}` } as const;
    if (await wasEntered(context, draft.cause, draft)) return DONE;
    if (amountCents > leftCents)
      throw invalid("amountCents", `${(await moneyWriter(context))(leftCents)} of it is left to pay.`);
    if (paidOn && paidOn > today) throw invalid("paidOn", "This day is still to come.");
    await enter(context, undefined, { ...draft, note, on: paidOn ?? today });
    return DONE;
  });

export const voidInvoice = procedure({
  access: ["payments.setup"],
  route: "DELETE /invoices/{id}",
  summary: "Void an invoice that has no payments. It keeps its number, and its students owe their parts again",
  audit: "invoice.voided",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { db, now } = context;
    const billed = and(eq(entries.invoiceId, id), eq(entries.kind, "sponsorship"));
    const ids = (await db.select().from(entries).where(billed)).flatMap(({ candidateId }) => candidateId ?? []);
    await holdPeople(context, ids);
    await lockForEdit(context, "invoices");
    const { isVoid, payments } = await findInvoice(context, id);
    context.about({ targetId: id });
    if (payments.length > 0) throw conflict("Take its payments back first.");
    if (isVoid) return DONE;
    await updateRow(db, invoices, id, { voidedAt: now });
    await reverse(context, billed);
    for (const { account } of await accountsOf(context, ids)) await followAccount(context, account);
    return DONE;
  });

export const downloadInvoice = procedure({
  access: ["payments.setup"],
  route: "GET /invoices/{id}/pdf",
  summary: "Download an invoice, to send to its sponsor",
  audit: "invoice.downloaded",
  ...downloadRoute("application/pdf"),
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => {
    const one = await findInvoice(context, input.id);
    context.about({ targetId: one.id });
    const bytes = await invoicePdf(one, await readSettings(context.db));
    const headers = {
      "content-type": "application/pdf",
      "content-disposition": `attachment; filename="invoice-${one.number}.pdf"`,
    };
    return { headers, body: new Blob([new Uint8Array(bytes)]).stream() };
  });
