import { and, desc, eq, gt, inArray, isNull, lt, ne, sql } from "drizzle-orm";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { readStaff } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { ABSENCE_LINK, askAboutAbsenceJob, followSilence } from "~/features/coaching/server/absences";
import { absenceQuestions } from "~/features/coaching/server/tables";
import { sendAnnouncementJob } from "~/features/messages/server/sending";
import type { SentMark } from "~/features/training/attendance/schemas";
import type { ClassMember } from "~/features/training/server/attendance/marking";
import { membersOf, recordMarks, wasExpected } from "~/features/training/server/attendance/marking";
import { cohortEvents, enrolments } from "~/features/training/server/tables";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { DAY_MS } from "~/platform/durations";
import type { TransactionScope } from "~/platform/server/context";
import { issueLink } from "~/platform/server/links";
import type { Client } from "./clients";
import { demoClients } from "./clients";
import type { Draft } from "./draft";
import type { CohortAge, DemoSchool } from "./school";
import { COHORT_DAYS, COHORT_STARTS } from "./school";

// Registers, absences with what came of them, and messages.

/** By a student's place in the class, how many of the latest sessions they have missed. */
const SLIPPING: Record<number, number> = { 2: 1, 5: 3 };

const ANSWER = {
  barrier: "transport",
  words: "The 14 bus no longer runs before nine, and I cannot pay for a taxi twice a week.",
} as const;

const PAST_HELP = [
  ["transport", "fare", 13_200],
  ["transport", "fare", 13_200],
  ["course", "tutoring", 24_000],
  ["childcare", "childcare", 45_000],
  ["other", "laptop", 38_000],
  ["work", "referral", 0],
] as const;

const SNOW_DAY = {
  subject: "No class tomorrow",
  text: "Hello {first},\n\nTomorrow's class of {cohort} is canceled because of the weather. Stay warm.",
  translations: [
    {
      language: "es",
      subject: "Mañana no hay clase",
      text: "Hola, {first}:\n\nLa clase de mañana de {cohort} se cancela por el clima. Abrígate.",
    },
  ],
};

const DEMO_DAY = {
  subject: "Demo day is in two weeks",
  text: "Hello {first},\n\nEach team gets five minutes to show what it has built. Friends and family are welcome, and there will be food.",
  translations: [
    {
      language: "es",
      subject: "El día de presentaciones es en dos semanas",
      text: "Hola, {first}:\n\nCada equipo tendrá cinco minutos para mostrar lo que construyó. Tus amigos y tu familia son bienvenidos, y habrá comida.",
    },
  ],
};

/** Returns its students, by name. */
async function takeRegisters(
  scope: TransactionScope,
  draft: Draft,
  cohortId: string,
  markedBy: string | null,
): Promise<ClassMember[]> {
  const { db, now } = scope;
  const members = (await membersOf(scope, cohortId)).sort(
    (a, b) => Number(b.email === DEMO_ACCOUNTS.inTerm) - Number(a.email === DEMO_ACCOUNTS.inTerm),
  );
  const held = await db
    .select()
    .from(cohortEvents)
    .where(and(eq(cohortEvents.cohortId, cohortId), lt(cohortEvents.end, now), ne(cohortEvents.kind, "webinar")))
    .orderBy(desc(cohortEvents.start));
  for (const [age, event] of held.entries()) {
    const marks = members.flatMap((member, place): SentMark[] => {
      const isAway = age < (SLIPPING[place] ?? 0) && member.seats.some(({ status }) => status === "enrolled");
      const status = isAway ? "absent" : draft.chance(8) ? "late" : draft.chance(4) ? "excused" : "present";
      return wasExpected(member, event)
        ? [{ candidateId: member.candidateId, status, minutesMissed: draft.pick([10, 15, 20]) }]
        : [];
    });
    await recordMarks({ ...scope, now: event.end }, event, marks, { via: "register", markedBy });
  }
  return members;
}

async function addPastHelp(scope: TransactionScope, coach: Client, draft: Draft, cohortIds: string[]): Promise<void> {
  const seats = await scope.db
    .select({ candidateId: enrolments.candidateId, programmeId: enrolments.programmeId })
    .from(enrolments)
    .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
    .where(and(inArray(enrolments.cohortId, cohortIds), isNull(candidates.erasedAt)))
    .orderBy(sql`${enrolments.status} = 'graduated'`, desc(candidates.sortName))
    .limit(16);
  const day = draft.date(COHORT_STARTS.recent + 9);
  for (const [place, seat] of seats.entries()) {
    const [barrier, kind, costCents] = PAST_HELP[place % PAST_HELP.length] ?? PAST_HELP[0];
    const at = draft.moment(COHORT_STARTS.recent + 10);
    await scope.db
      .insert(absenceQuestions)
      .values({ ...seat, day, barrier, askedAt: at, answeredAt: at, raisedAt: at });
    if (place % 3 > 0)
      await coach.coaching.recordHelp({ id: seat.candidateId, kind, barrier, costCents, givenOn: day });
  }
}

export async function addTerm(scope: TransactionScope, draft: Draft, school: DemoSchool): Promise<void> {
  const { db } = scope;
  const clientOf = await demoClients(scope);
  const [admin, coach, instructor, student] = [
    DEMO_ACCOUNTS.admin,
    DEMO_ACCOUNTS.coach,
    DEMO_ACCOUNTS.instructor,
    DEMO_ACCOUNTS.inTerm,
  ].map((who) => clientOf(who, 0)) as [Client, Client, Client, Client];
  const [teacher] = await readStaff(scope, eq(users.email, DEMO_ACCOUNTS.instructor));
  const cohortsOf = (age: CohortAge): string[] => school.programmes.flatMap(({ cohortIds }) => cohortIds[age] ?? []);
  const [cohortId = ""] = cohortsOf("running");
  const classes = [];
  for (const id of [...cohortsOf("running"), ...cohortsOf("recent")])
    classes.push(await takeRegisters(scope, draft, id, teacher?.id ?? null));
  await db
    .update(cohortEvents)
    .set({ takesRegister: true })
    .where(and(gt(cohortEvents.end, scope.now), ne(cohortEvents.kind, "webinar")));
  await instructor.training.createEvent({
    id: cohortId,
    kind: "recitation",
    title: "Open lab",
    date: draft.date(0),
    startTime: "08:00",
    endTime: "20:00",
    place: "Room 2",
    takesRegister: true,
  });
  await admin.attendance.addHoliday({
    name: "Staff training day",
    from: draft.date(COHORT_STARTS.upcoming + COHORT_DAYS + 20),
  });

  const [[, , speaks, , , silent] = []] = classes;
  if (!speaks || !silent) throw new Error("The demo's running cohort needs six students.");
  for (const [{ candidateId }, day] of [
    [speaks, 0],
    [silent, -2],
  ] as const)
    await askAboutAbsenceJob.run({ ...scope, now: new Date(+scope.now + day * DAY_MS) }, candidateId);
  for (const { candidateId } of classes.flat()) await askAboutAbsenceJob.run(scope, candidateId);
  await followSilence(scope);
  const [question] = await db
    .select()
    .from(absenceQuestions)
    .where(eq(absenceQuestions.candidateId, speaks.candidateId));
  const link = await issueLink(scope, ABSENCE_LINK, { candidateId: speaks.candidateId, targetId: question?.id ?? "" });
  await clientOf(undefined, 0).coaching.answerAbsenceQuestion({ token: link.split("/").at(-1) ?? "", ...ANSWER });
  await addPastHelp(scope, coach, draft, cohortsOf("recent"));

  await coach.appointments.publishHours({
    purpose: "coaching",
    weekly: [{ weekdays: [1, 2, 3, 4, 5], startHour: 12, endHour: 14 }],
    timeZone: DEFAULT_TIME_ZONE,
  });
  await student.coaching.bookCoach({ start: (await student.coaching.getOwnCoach()).slots[5]?.toISOString() ?? "" });

  await student.messages.setOwnContactChoice({ choice: "texts", granted: true });
  await admin.messages.saveTemplate({ name: "Class canceled", ...SNOW_DAY });
  const { id } = await clientOf(DEMO_ACCOUNTS.instructor, -1).messages.makeAnnouncement({
    cohortId,
    byText: true,
    ...DEMO_DAY,
  });
  await sendAnnouncementJob.run({ ...scope, now: new Date(+scope.now - DAY_MS) }, id);
  await coach.messages.makeAnnouncement({
    ...{ cohortId: cohortsOf("upcoming")[0], sendAt: draft.moment(COHORT_STARTS.upcoming - 3).toISOString() },
    ...{
      subject: "Three days to go",
      text: "Hello {first},\n\nBring a laptop if you have one. If not, tell us and one will be waiting.",
    },
  });
  await db
    .update(candidates)
    .set({ welcomedAt: scope.now })
    .where(inArray(candidates.email, [DEMO_ACCOUNTS.inTerm, DEMO_ACCOUNTS.beforeTerm]));
}
