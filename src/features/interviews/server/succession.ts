import { and, desc, eq, inArray, ne, not, or } from "drizzle-orm";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { signInLink } from "~/features/accounts/paths";
import { users } from "~/features/accounts/server/tables";
import type { User } from "~/features/accounts/server/users";
import { hasJoined, isActive } from "~/features/accounts/server/users";
import type { UnfinishedWork } from "~/features/accounts/views";
import { hasUnknownCalendar } from "~/features/calendars/server/busy";
import { holdPeople } from "~/features/candidates/server/locks";
import type { Round } from "~/features/interviews/process";
import { isOpen, roundRefusal } from "~/features/interviews/process";
import { candidateIdsOf, idsOf } from "~/platform/grouping";
import { overlaps } from "~/platform/periods";
import type { Role } from "~/platform/roles";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import { invalid } from "~/platform/server/errors";
import type { Asked, Events } from "~/platform/server/events";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import { listed } from "~/platform/speech";
import { decidingFeedback, openInterviews } from "./access";
import { attendeesOf, busyTimes, lockCalendars, ownBusyTimes } from "./busy";
import { cancelUpcoming } from "./cancellations";
import { changeInterview } from "./changes";
import type { Details } from "./details";
import { isBookable, lockDetails, slotOf } from "./details";
import { mailPanelChange } from "./mail";
import { readProcesses } from "./processes";
import { reoffer } from "./rescheduling";
import { feedback, interviewColleagues, interviews } from "./tables";
import { setColleagues } from "./team";

// What becomes of a company's candidates when somebody leaves it.

interface Work {
  /** Inquiries and interviews that they lead, and that are not over. */
  led: Round[];
  pending: Round[];
  /** The accepted candidates whom they look after, by the round that says so. */
  handovers: Round[];
  /** Interviews that they are in as a colleague. */
  panelIds: string[];
  candidateIds: string[];
}

type Member = User & { organizationId: string };

const isMember = (user: User): user is Member => user.organizationId !== null;

async function workOf(scope: Scope, { id, organizationId }: Member): Promise<Work> {
  const processes = await readProcesses(scope, eq(interviews.organizationId, organizationId));
  const seats = await scope.db
    .select({ id: interviews.id, candidateId: interviews.candidateId })
    .from(interviewColleagues)
    .innerJoin(interviews, eq(interviews.id, interviewColleagues.interviewId))
    .where(and(eq(interviewColleagues.userId, id), openInterviews(scope.now)));
  const each = processes.map((process) => {
    const { rounds, decided, acceptance, candidateId } = process;
    // An inquiry that has expired can be offered again.
    const live = (round: Round): boolean =>
      isOpen(round) || (round.state === "expired" && !roundRefusal(process, round.id));
    return {
      candidateId,
      led: rounds.filter((round) => round.interviewerId === id && live(round)),
      pending:
        decided?.interviewerId === id && decided.verdict.decision === "Pending" && !process.settled ? [decided] : [],
      handovers: acceptance?.verdict.handedToId === id ? [acceptance] : [],
    };
  });
  const concerned = each.filter(({ led, pending, handovers }) => led.length + pending.length + handovers.length > 0);
  return {
    led: concerned.flatMap(({ led }) => led),
    pending: concerned.flatMap(({ pending }) => pending),
    handovers: concerned.flatMap(({ handovers }) => handovers),
    panelIds: idsOf(seats),
    candidateIds: candidateIdsOf([...concerned, ...seats]),
  };
}

function inWords({ led, pending, handovers }: Work): string[] {
  const booked = led.filter(({ state }) => state === "booked").length;
  const counts: [number, string, string][] = [
    [led.length - booked, "inquiry", "inquiries"],
    [booked, "booked interview", "booked interviews"],
    [pending.length, "pending decision", "pending decisions"],
    [handovers.length, "accepted candidate", "accepted candidates"],
  ];
  return counts.flatMap(([count, one, several]) => (count > 0 ? `${count} ${count === 1 ? one : several}` : []));
}

/** Those of the leaver's own kind first: whoever asks, then the longest-serving. Only managers lead interviews. */
function successorsOf({ db }: Scope, leaver: Member, work: Work, askerId: string = leaver.id): Promise<User[]> {
  const roles: Role[] = work.led.length + work.pending.length > 0 ? ["employer"] : ["employer", "hr"];

  return db
    .select()
    .from(users)
    .where(
      and(
        eq(users.organizationId, leaver.organizationId),
        inArray(users.role, roles),
        ne(users.id, leaver.id),
        isActive,
      ),
    )
    .orderBy(
      desc(hasJoined),
      desc(eq(users.role, leaver.role)),
      desc(eq(users.id, askerId)),
      users.createdAt,
      users.id,
    );
}

const withoutThem = ({ colleagues }: Details, ...userIds: string[]): string[] =>
  idsOf(colleagues).filter((id) => !userIds.includes(id));

async function isFreeFor(scope: Scope, userId: string, details: Details): Promise<boolean> {
  const slot = slotOf(details);
  const busy = (await hasUnknownCalendar(scope, [userId]))
    ? await ownBusyTimes(scope, [userId], details.id)
    : await busyTimes(scope, [userId], details.id);
  return !slot || !busy.some((period) => overlaps(period, slot));
}

async function passLead(scope: TransactionScope, id: string, { id: interviewerId }: User): Promise<void> {
  const before = await lockDetails(scope, eq(interviews.id, id));
  await setColleagues(scope, id, withoutThem(before, interviewerId));
  // Nobody's calendar has to change for a time that is past, or not chosen yet.
  if (before.status !== "booked" || !isBookable(before, scope.now))
    return updateRow(scope.db, interviews, id, { interviewerId });
  await lockCalendars(scope, [...attendeesOf(before), interviewerId]);
  if (await isFreeFor(scope, interviewerId, before)) {
    const after = await changeInterview(scope, id, { interviewerId, sequence: before.sequence + 1 });
    return mailPanelChange(scope, after, [before.interviewer]);
  }
  const { weekdays, startHour, endHour, durationMinutes, timeZone } = before;
  await reoffer(
    scope,
    before,
    { weekdays, skippedDates: [], startHour, endHour, durationMinutes, timeZone },
    undefined,
    interviewerId,
  );
}

async function leavePanel(scope: TransactionScope, id: string, userId: string): Promise<void> {
  const before = await lockDetails(scope, eq(interviews.id, id));
  await setColleagues(scope, id, withoutThem(before, userId));
  if (before.status !== "booked" || !isBookable(before, scope.now)) return;
  const after = await changeInterview(scope, id, { sequence: before.sequence + 1 });
  await mailPanelChange(
    scope,
    after,
    before.colleagues.filter((person) => person.id === userId),
  );
}

/** @english */
async function handOn(scope: TransactionScope, leaver: Member, work: Work, successor: User): Promise<void> {
  for (const { id } of [...work.led, ...work.pending]) await passLead(scope, id, successor);
  await scope.db
    .update(feedback)
    .set({ handedToId: successor.id })
    .where(and(isAnyOf(feedback.interviewId, idsOf(work.handovers)), eq(feedback.deciding, true)));
  const words = inWords(work);
  if (words.length === 0) return;
  await queueEnglishMail(scope, { to: successor.email, userId: successor.id }, () => ({
    subject: `You take over from ${leaver.name}`,
    blocks: [
      `Hello ${successor.first},`,
      `${leaver.name} no longer has an account, and these are yours now: ${listed(words)}.`,
      { label: "Open your dashboard", url: signInLink(scope.services.config.publicUrl, LANDING_PAGES[successor.role]) },
    ],
  }));
}

/** As it stands once its candidates are locked. */
async function lockWork(scope: TransactionScope, leaver: Member): Promise<Work> {
  await holdPeople(scope, (await workOf(scope, leaver)).candidateIds);
  return workOf(scope, leaver);
}

export async function passOnWork(
  scope: TransactionScope,
  { user, successorId, by }: Events["accountLeaving"],
): Promise<void> {
  if (!isMember(user)) return;
  const work = await lockWork(scope, user);
  const successors = await successorsOf(scope, user, work, by.id);
  const successor = successors.find(({ id }) => id === (successorId ?? id));
  if (successorId && !successor)
    throw invalid("successorId", "Please choose a colleague of theirs who can take this on.");
  for (const id of work.panelIds) await leavePanel(scope, id, user.id);
  if (successor) return handOn(scope, user, work, successor);
  // No candidate should wait for somebody who will not come.
  for (const id of work.candidateIds) await cancelUpcoming(scope, id, "school", eq(interviews.interviewerId, user.id));
}

/** What a leaver's company had no manager for goes to the first that it has again. */
export async function adoptOrphanedRounds(outer: Scope): Promise<void> {
  const unfinished = outer.db
    .select({ id: interviews.interviewerId })
    .from(interviews)
    .leftJoin(feedback, decidingFeedback)
    .where(or(inArray(interviews.status, ["invited", "booked"]), eq(feedback.decision, "Pending")));
  const leavers = await outer.db
    .select()
    .from(users)
    .where(and(not(isActive), inArray(users.id, unfinished)));
  for (const leaver of leavers.filter(isMember)) {
    await inTransaction(outer, async (scope) => {
      const work = { ...(await lockWork(scope, leaver)), handovers: [] };
      const [successor] = await successorsOf(scope, leaver, work);
      if (successor) await handOn(scope, leaver, work, successor);
    });
  }
}

export async function workAtCompany(
  scope: Scope,
  { user, by }: Asked<"unfinishedWork">,
): Promise<UnfinishedWork | undefined> {
  if (!isMember(user)) return undefined;
  const work = await workOf(scope, user);
  return { work: inWords(work), successors: await successorsOf(scope, user, work, by.id) };
}
