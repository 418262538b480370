import { cohortRequest, eventRequest, programmeRequest } from "~tests/support/samples";
import { admin, adminOnly, fresh, type Row, school } from "./cast";

const newCohort = () => admin.ok("POST", "cohorts", cohortRequest(fresh()));
const { id } = await newCohort();
const [instructor] = await school.sql("select id from users where email = 'instructor@example.com'");
await admin.ok("PUT", `cohorts/${id}/instructors/${instructor.id}`, { assigned: true });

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
  "training.exportCohorts": staffLists,
  "training.getCohort": ownStaff(),
  "training.editCohort": adminOnly(() => ({ id, ...cohortRequest("Renamed") })),
  "training.deleteCohort": adminOnly(newCohort),
  "training.listInstructors": ownStaff(),
  "training.assignInstructor": adminOnly(() => ({ id, userId: instructor.id, assigned: true })),
  "training.listEvents": { allowed: [...staffLists.allowed, "student", "otherStudent"] },
  "training.exportEvents": staffLists,
  "training.createEvent": ownStaff(() => ({ id, ...eventRequest() })),
  "training.editEvent": ownStaff(async () => ({ ...(await newEvent()), ...eventRequest() })),
  "training.deleteEvent": ownStaff(newEvent),
};
