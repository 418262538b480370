import { and, eq, sql } from "drizzle-orm";
import { photoUrl } from "~/features/accounts/photo-url";
import { users } from "~/features/accounts/server/tables";
import { visibleCases } from "~/features/admissions/server/access";
import { hidesPhoto } from "~/features/admissions/server/blind";
import { ASKS_ACCOMMODATION } from "~/features/admissions/server/queue";
import { admissionCases, applications } from "~/features/admissions/server/tables";
import { findCandidate } from "~/features/candidates/server/access";
import { accountOf } from "~/features/candidates/server/student-invitation";
import { candidates } from "~/features/candidates/server/tables";
import { findOverdue } from "~/features/payments/server/overdue";
import { isOnHold } from "~/features/privacy/server/legal-holds";
import { erasureRequests } from "~/features/privacy/server/tables";
import { nextStep } from "~/features/records/next-step";
import type { RecordSummary } from "~/features/records/schemas";
import { recordSummary } from "~/features/records/schemas";
import { programmes } from "~/features/school/server/tables";
import { currentSeat } from "~/features/training/server/enrolments";
import { findConcerns } from "~/features/training/server/marks";
import { byId } from "~/platform/fields";
import type { Permission } from "~/platform/permissions";
import { may } from "~/platform/permissions";
import { onlyRow } from "~/platform/server/database/connection";
import { ask } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { mail } from "~/platform/server/tables";
import { mayChangeAddress } from "./addresses";

type Flag = RecordSummary["flags"][number];

const flag = (applies: unknown, label: string, urgent = true): Flag[] => (applies ? [{ label, urgent }] : []);

export const getRecordSummary = procedure({
  access: ["people.read"],
  route: "GET /candidates/{id}/summary",
  summary: "What matters about a person now: their next step, owner, contact details and flags",
  audit: "candidate.viewed",
})
  .input(byId)
  .output(recordSummary)
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const candidate = await findCandidate(context, input.id);
    const { id, programmeId, stage, ownerId, emailConfirmedAt } = candidate;
    const email = candidate.email ?? "";
    context.about({ candidateId: id });
    const ifMay = async <Value>(permission: Permission, read: () => Promise<Value>): Promise<Value | undefined> =>
      may(actor, permission) ? read() : undefined;

    const seat = await currentSeat(context, { candidateId: id, programmeId });
    const running = seat?.status === "enrolled" ? seat : undefined;
    const ownCase = and(
      eq(admissionCases.candidateId, id),
      eq(admissionCases.programmeId, programmeId),
      visibleCases(actor),
    );
    const standing = await ifMay(
      "admissions.read",
      async () => (await db.select().from(admissionCases).where(ownCase))[0],
    );
    const concerns =
      running && (await ifMay("cohorts.read", async () => (await findConcerns(context, running.cohort)).get(id)));
    const [overdue] = (seat && (await ifMay("payments.read", () => findOverdue(context, eq(candidates.id, id))))) ?? [];
    const facts = onlyRow(
      await db
        .select({
          courseName: programmes.name,
          owner: sql<string | null>`(select name from ${users} where id = ${ownerId})`,
          refused: sql<
            boolean | null
          >`(select status = 'refused' from ${mail} where recipient = ${email} order by position desc limit 1)`,
          erasure: sql<boolean>`exists (select from ${erasureRequests} where email = ${email} and state = 'open')`,
          accommodation: sql<boolean>`exists (select from ${applications} where candidate_id = ${id} and ${ASKS_ACCOMMODATION})`,
        })
        .from(programmes)
        .where(eq(programmes.id, programmeId)),
    );
    const { text, action } = nextStep({
      ...{ id, stage, today: await schoolToday(context), case: standing, behind: concerns !== undefined },
      seat: running?.cohort,
      refundUndecided: may(actor, "payments.read") && seat?.refund === "undecided",
      consents: candidate.sharedWithEmployers && emailConfirmedAt !== null,
    });
    return {
      ...{
        ...candidate,
        email,
        photoUrl: standing && hidesPhoto(await readSettings(db), standing.state) ? null : photoUrl(candidate),
        courseName: facts.courseName,
        cohort: seat?.cohort ?? null,
      },
      owner: ownerId ? { id: ownerId, name: facts.owner ?? "" } : null,
      hasPassword: (await accountOf(context, candidate)) === "active",
      mayChangeAddress: may(actor, "people.edit") && (await mayChangeAddress(context, candidate)),
      nextStep: { text, action: action && may(actor, action.needs) ? action : undefined },
      hasPayments:
        may(actor, "payments.read") && (await ask(context, "dealsInMoney", { candidateId: id })).includes(true),
      flags: [
        ...flag(facts.erasure && may(actor, "privacy.manage"), "Has asked to be erased"),
        ...flag(await isOnHold(context, id), "Legal hold"),
        ...(concerns ?? []).flatMap((concern) => flag(true, concern)),
        ...flag(overdue, "Payment overdue"),
        ...flag(facts.refused, "Our last mail was refused"),
        ...flag(facts.accommodation && may(actor, "admissions.decide"), "Asked for an accommodation", false),
        ...flag(!emailConfirmedAt, "Address not confirmed", false),
      ],
    };
  });
