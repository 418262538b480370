import { cohortRequest, eventRequest, programmeRequest } from "~tests/support/samples";
import { apply } from "~tests/support/steps";
import { APPROVED, admin, adminOnly, fresh, OFFICE, type Row, STUDENT, school } from "./cast";

const newCohort = () => admin.ok("POST", "cohorts", cohortRequest(fresh()));
const { id } = await newCohort();
const [instructor] = await school.sql("select id from users where email = 'instructor@example.com'");
await admin.ok("PUT", `cohorts/${id}/instructors/${instructor.id}`, { assigned: true });

async function newSeat(cohortId = id) {
  const { id: candidateId } = await apply(school, fresh());
  return {
    candidateId,
    enrolmentId: (await admin.ok("POST", `candidates/${candidateId}/enrolments`, { cohortId })).id,
  };
}

async function withdrawnSeat() {
  const seat = await newSeat();
  await admin.ok("POST", "enrolment-endings", { enrolmentIds: [seat.enrolmentId], status: "withdrawn" });
  return seat;
}

async function movedSeat() {
  const { candidateId, enrolmentId } = await newSeat();
  await admin.ok("POST", `enrolments/${enrolmentId}/move`, { cohortId: (await newCohort()).id });
  return { enrolmentId: (await admin.ok("GET", `candidates/${candidateId}/enrolments`)).items[0].id };
}

const seat = await newSeat();
const withdrawn = await withdrawnSeat();
const mentor = { name: "Mara Voss", title: "Engineer" };
const { id: studentId } = await school.recordOf(STUDENT);
const { mentorId } = await admin.ok("GET", `candidates/${studentId}/mentor`);
/** Only an admin's call gets as far as using its input, so only that needs a row of its own. */
const usedUp = (make: () => Promise<object>, standIn: object): Row =>
  adminOnly((caller) => (OFFICE.includes(caller) ? make() : standIn));
const universities: Row = { allowed: ["university", "otherUniversity"] };

async function newEvent() {
  const title = fresh();
  await admin.ok("POST", `cohorts/${id}/events`, eventRequest({ title }));
  return { eventId: (await admin.ok("GET", `cohort-events?q=${title}`)).items[0].id };
}

const staffLists: Row = { allowed: ["admin", "instructor", "otherInstructor"] };

const ownStaff = (input: Row["input"] = () => ({ id })): Row => ({
  allowed: ["admin", "instructor"],
  hidden: ["otherInstructor"],
  input,
});

export const TRAINING_ROWS: Record<string, Row> = {
  "training.listProgrammeSettings": adminOnly(),
  "training.createProgramme": adminOnly(() => programmeRequest()),
  "training.editProgramme": adminOnly(() => programmeRequest({ weeks: 9 })),
  "training.listCohorts": staffLists,
  "training.listCohortChoices": staffLists,
  "training.exportCohorts": staffLists,
  "training.getCohort": ownStaff(),
  "training.editCohort": adminOnly(() => ({ id, ...cohortRequest("Renamed") })),
  "training.deleteCohort": adminOnly(newCohort),
  "training.listInstructors": ownStaff(),
  "training.assignInstructor": adminOnly(() => ({ id, userId: instructor.id, assigned: true })),
  "training.listEvents": { allowed: [...staffLists.allowed, "student", "otherStudent"] },
  "training.exportEvents": { ...staffLists, input: () => ({ cohortId: id }) },
  "training.createEvent": ownStaff(() => ({ id, ...eventRequest() })),
  "training.editEvent": ownStaff(async () => ({ ...(await newEvent()), ...eventRequest() })),
  "training.deleteEvent": ownStaff(newEvent),
  "training.getRoster": ownStaff(),
  "training.exportRoster": ownStaff(),
  "training.getCohortProgress": ownStaff(),
  "training.exportCohortProgress": ownStaff(),
  "training.saveGradebook": ownStaff(() => ({ id, changes: [] })),
  "training.getGradeHistory": ownStaff(() => ({ id, ...seat })),
  "training.exportGradeHistory": ownStaff(() => ({ id, ...seat })),
  "training.getTrainingAttention": { allowed: ["admin", "instructor", "otherInstructor"] },
  "training.listSeats": adminOnly(() => ({ id: seat.candidateId })),
  "training.endEnrolments": adminOnly(() => ({ enrolmentIds: [withdrawn.enrolmentId], status: "withdrawn" })),
  "training.undoEnding": usedUp(withdrawnSeat, withdrawn),
  "training.decideRefund": adminOnly(() => ({ ...withdrawn, refund: "none" })),
  "training.moveEnrolment": usedUp(async () => ({ ...(await newSeat((await newCohort()).id)), cohortId: id }), {
    ...seat,
    cohortId: id,
  }),
  "training.takeBackMove": usedUp(movedSeat, seat),
  "mentors.listMentors": adminOnly(),
  "mentors.exportMentors": adminOnly(),
  "mentors.saveMentor": adminOnly(() => mentor),
  "mentors.deleteMentor": adminOnly(() => admin.ok("POST", "mentors", mentor)),
  "mentors.getMentorship": adminOnly(() => ({ id: studentId })),
  "mentors.setMentorship": adminOnly(() => ({ id: seat.candidateId, mentorId })),
  "mentors.downloadMentorPhoto": {
    allowed: ["admin", "student", ...APPROVED],
    hidden: ["otherStudent", "unapprovedEmployer"],
    input: () => ({ id: mentorId }),
  },
  "university.listStudents": universities,
  "university.exportStudents": universities,
  "university.listClassCohorts": universities,
  "university.getClassProgress": universities,
  "university.exportClassProgress": universities,
  "reports.getMakeUp": adminOnly(),
};
