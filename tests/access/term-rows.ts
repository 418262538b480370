import { randomUUID } from "node:crypto";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { dayAt } from "~tests/support/classroom";
import { admin, adminOnly, anyone, type Caller, callers, EVERYONE, type Row, STUDENT, school } from "./cast";

const { id: candidateId } = await school.recordOf(DEMO_ACCOUNTS.inTerm);

const [{ id: eventId, cohort_id: id }] = await school.sql(
  "update cohort_events set start = now() - interval '1 hour', \"end\" = now() + interval '3 hours' where title = 'Open lab' returning *",
);
const { id: studentId } = await school.recordOf(STUDENT);
const [{ id: coachId }] = await school.sql("select id from users where email = $1", DEMO_ACCOUNTS.coach);

const STUDENTS: Caller[] = ["student", "otherStudent"];
const INSTRUCTORS: Caller[] = ["instructor", "otherInstructor"];
const READERS: Caller[] = ["admin", "admissions", "coach", "partnerships", "viewer"];
const COACHES: Caller[] = ["admin", "coach"];
const WRITERS: Caller[] = ["admin", "admissions", "coach", "finance", "partnerships"];

type Input = Row["input"];
const ofCohort = (roles: Caller[], input: Input): Row => ({
  allowed: [...roles, "instructor"],
  hidden: ["otherInstructor", "otherCampus"],
  input,
});
const ofPerson = (allowed: Caller[], input: Input): Row => ({ allowed, hidden: ["otherCampus"], input });
const forAll = (roles: Caller[], input?: Input): Row => ({ allowed: [...roles, "otherCampus"], input });

async function holiday() {
  const name = randomUUID();
  await admin.ok("POST", "holidays", { name, from: "2033-01-01" });
  return (await admin.ok("GET", "holidays")).items.find((one) => one.name === name);
}

function sheet() {
  const form = new FormData();
  form.set("file", new File([`Email,Date,Status\nnobody@example.com,${dayAt(0)},present`], "marks.csv"));
  return Object.assign(form, { id });
}

const [{ email: absent }] = await school.sql(
  "select email from candidates c join absence_questions q on q.candidate_id = c.id where answered_at is null",
);
const absence = { token: await school.token(absent, "absence") };

const HELP = { id: candidateId, kind: "fare" };
const WORDS = () => ({ subject: "Hello", text: randomUUID() });
const toCohort = () => ({ cohortId: id, ...WORDS(), sendAt: `${dayAt(30)}T00:00:00Z` });

await admin.ok("POST", "announcements", { candidateId, about: "news", ...WORDS() });
await school.runJobs();
const subscription = { token: await school.token(DEMO_ACCOUNTS.inTerm, "unsubscribe") };

async function template() {
  const name = randomUUID();
  await admin.ok("POST", "message-templates", { name, ...WORDS() });
  return (await admin.ok("GET", "message-templates")).items.find((one) => one.name === name);
}

/** Whatever stands for the demo's student, or a new one. */
async function coachTime() {
  await admin.ok("PUT", `candidates/${studentId}/owner`, { ownerId: coachId });
  const { booked, slots } = await callers.student.ok("GET", "me/coach");
  if (booked) return booked;
  await callers.student.ok("PUT", "me/coach/time", { start: slots[0] });
  return coachTime();
}

await callers.visitor.ok("POST", "messages", {
  firstName: "A",
  lastName: "B",
  email: "asks@example.com",
  whoAreYou: "Student",
  message: "Hello",
});
const [message] = (await admin.ok("GET", "messages?q=asks@example.com")).items;

export const TERM_ROWS: Record<string, Row> = {
  "attendance.getRegister": ofCohort(READERS, () => ({ eventId })),
  "attendance.takeRegister": ofCohort(["admin"], () => ({ eventId, marks: [{ candidateId, status: "present" }] })),
  "attendance.getCheckInCode": ofCohort(["admin"], () => ({ eventId })),
  "attendance.checkIn": { allowed: STUDENTS, answer: 400, input: () => ({ code: "1" }) },
  "attendance.getCohortAttendance": ofCohort(READERS, () => ({ id })),
  "attendance.exportAttendance": ofCohort(READERS, () => ({ id })),
  "attendance.importAttendance": ofCohort(["admin"], sheet),
  "attendance.importAttendanceWithProgress": ofCohort(["admin"], sheet),
  "attendance.getOwnTerm": { allowed: STUDENTS },
  "attendance.getStandards": forAll([...READERS, ...INSTRUCTORS], () => ({ course: "FullStack" })),
  "attendance.setStandards": adminOnly(() => ({
    course: "FullStack",
    behindAttendance: 80,
    behindAbsences: 2,
    behindGrade: 70,
    excused: "left_out",
  })),
  "attendance.listHolidays": forAll([...READERS, ...INSTRUCTORS]),
  "attendance.addHoliday": adminOnly(() => ({ name: "Off", from: "2033-02-01" })),
  "attendance.deleteHoliday": adminOnly(holiday),
  "attendance.copyTimetable": { ...ofCohort(["admin"], () => ({ id, fromCohortId: id })), answer: 400 },

  "coaching.getAbsenceQuestion": anyone(() => absence),
  "coaching.answerAbsenceQuestion": anyone(() => ({ ...absence, barrier: "work" })),
  "coaching.listCaseload": forAll(COACHES),
  "coaching.getCoachingRecord": ofPerson(COACHES, () => ({ id: candidateId })),
  "coaching.recordHelp": ofPerson(COACHES, () => HELP),
  "coaching.deleteHelp": ofPerson(COACHES, async () => ({
    helpId: (await admin.ok("POST", `candidates/${candidateId}/help`, HELP)).id,
  })),
  "coaching.getHelpReport": forAll(COACHES),
  "coaching.getOwnCoach": { allowed: STUDENTS },
  "coaching.bookCoach": { allowed: STUDENTS, answer: 409, input: () => ({ start: "2020-01-01T00:00:00Z" }) },
  "coaching.listCoachTimes": forAll(COACHES),
  "coaching.cancelCoachTime": {
    allowed: ["student", "coach"],
    hidden: ["admin", "otherCampus", "otherStudent"],
    input: async () => ({ id: (await coachTime()).id }),
  },

  "messages.previewAnnouncement": ofCohort(WRITERS, toCohort),
  "messages.makeAnnouncement": ofCohort(WRITERS, toCohort),
  "messages.cancelAnnouncement": ofCohort(WRITERS, () => callers.instructor.ok("POST", "announcements", toCohort())),
  "messages.listAnnouncements": forAll([...WRITERS, ...INSTRUCTORS]),
  "messages.listWritableCohorts": forAll([...WRITERS, ...INSTRUCTORS]),
  "messages.listOwnAnnouncements": { allowed: STUDENTS },
  "messages.listTemplates": forAll([...WRITERS, ...INSTRUCTORS]),
  "messages.saveTemplate": forAll(WRITERS, () => ({ name: randomUUID(), ...WORDS() })),
  "messages.deleteTemplate": forAll(WRITERS, async () => ({ id: (await template()).id })),
  "messages.listAutomaticMails": adminOnly(() => ({ language: "en" })),
  "messages.rewordMails": adminOnly(() => ({ language: "en", sentences: [] })),
  "messages.getContactChoices": ofPerson(WRITERS, () => ({ id: candidateId })),
  "messages.setContactChoice": ofPerson(WRITERS, () => ({ id: candidateId, choice: "news", granted: false })),
  "messages.getOwnContactChoices": { allowed: STUDENTS },
  "messages.setOwnContactChoice": { allowed: STUDENTS, input: () => ({ choice: "news", granted: true }) },
  "messages.getSubscription": anyone(() => subscription),
  "messages.unsubscribe": anyone(() => subscription),
  "messages.getMessageSettings": forAll([...WRITERS, ...INSTRUCTORS]),
  "messages.setTextHours": adminOnly(() => ({ from: 9, to: 20 })),
  "messages.receiveText": { allowed: EVERYONE, answer: 400 },
  "messages.receiveTextStatus": { allowed: EVERYONE, answer: 400, input: () => ({ id }) },
  "inbox.answerMessage": { allowed: ["admin", "admissions"], input: () => ({ id: message.id, text: "Hello" }) },
};
