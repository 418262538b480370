import { randomUUID } from "node:crypto";
import { admin, adminOnly, type Caller, callers, fresh, OFFICE, type Row, SIGNED_IN, STUDENT, school } from "./cast";

const { id } = await school.recordOf(STUDENT);
const INSTRUCTORS: Caller[] = ["instructor", "otherInstructor"];

/** The caller's own where they can make one, and else an admin's. */
async function madeBy(caller: Caller, path: string, input: object) {
  const own = await callers[caller].send("POST", path, input);
  return (own.status === 200 ? own.body : await admin.ok("POST", path, input)).id;
}

const ownNote = async (caller: Caller) => ({
  noteId: await madeBy(caller, `candidates/${id}/notes`, { text: "Hello" }),
});
const TASK = { title: "Call", dueOn: "2030-01-01" };
const task = async () => ({ taskId: (await admin.ok("POST", "tasks", { ...TASK, candidateId: id })).id });
const aboutOurStudent = (input: Row["input"]): Row => ({ allowed: ["admin"], hidden: INSTRUCTORS, input });

const upload = new FormData();
upload.set("file", new File(["%PDF-1.4\n"], "letter.pdf"));
const withFile = await admin.ok("POST", `candidates/${id}/notes`, upload);

const company = () => admin.ok("POST", "organizations", { name: randomUUID() });
const { id: companyId } = await company();
const CONTACT = () => ({ first: "A", last: "B", email: fresh() });
const twins = async () => ({ id: (await company()).id, otherId: (await company()).id });

function sheet() {
  const form = new FormData();
  form.set("file", new File(["Company\nAcme"], "companies.csv"));
  return form;
}

export const DESK_ROWS: Record<string, Row> = {
  "notes.addNote": adminOnly(() => ({ id, text: "Hello" })),
  "notes.listNotes": adminOnly(() => ({ id })),
  "notes.addOrganizationNote": {
    allowed: ["admin"],
    hidden: ["admissions", "finance"],
    input: () => ({ id: companyId, text: "Hello" }),
  },
  "notes.listOrganizationNotes": adminOnly(() => ({ id: companyId })),
  "notes.editNote": adminOnly(async (caller) => ({ ...(await ownNote(caller)), text: "Bye", visibility: "staff" })),
  "notes.deleteNote": adminOnly(ownNote),
  "notes.downloadNoteFile": adminOnly(() => ({ noteId: withFile.id })),
  "notes.listMentions": adminOnly(),
  "tasks.listTasks": { allowed: ["admin", ...INSTRUCTORS] },
  "tasks.exportTasks": { allowed: ["admin", ...INSTRUCTORS] },
  "tasks.addTask": aboutOurStudent(() => ({ ...TASK, candidateId: id })),
  "tasks.editTask": aboutOurStudent(async () => ({ ...TASK, ...(await task()) })),
  "tasks.setTaskDone": aboutOurStudent(task),
  "tasks.deleteTask": aboutOurStudent(task),
  "desk.getTimeline": adminOnly(() => ({ id })),
  "desk.setOwner": adminOnly(() => ({ id })),
  "desk.getDeskSettings": { allowed: [...OFFICE, ...INSTRUCTORS] },
  "desk.saveDeskSettings": { allowed: [...OFFICE, ...INSTRUCTORS] },
  "ownAccount.setRowsPerPage": { allowed: SIGNED_IN, input: () => ({ rowsPerPage: 20 }) },
  "records.getRecordSummary": adminOnly(() => ({ id })),
  "records.editDetails": adminOnly(() => ({ id, location: "Brooklyn" })),
  "records.listPeople": adminOnly(),
  "records.listPeopleIds": adminOnly(),
  "records.listViews": { allowed: OFFICE },
  "records.saveView": { allowed: OFFICE, input: () => ({ name: "Mine" }) },
  "records.deleteView": {
    allowed: OFFICE,
    input: async (caller) => ({ viewId: await madeBy(caller, "people-views", { name: "Gone" }) }),
  },
  "payments.listOverduePayments": adminOnly(),
  "payments.exportOverduePayments": adminOnly(),
  "partners.listCompanies": adminOnly(),
  "partners.exportCompanies": adminOnly(),
  "partners.getPartner": adminOnly(async () => ({
    id: (await admin.ok("GET", "partner-organizations?q=birch")).items[0].id,
  })),
  "partners.addOrganization": adminOnly(() => ({ name: randomUUID() })),
  "partners.editOrganization": adminOnly(() => ({ id: companyId, name: randomUUID() })),
  "partners.deleteOrganization": adminOnly(company),
  "partners.saveContact": adminOnly(() => ({ id: companyId, ...CONTACT() })),
  "partners.deleteContact": adminOnly(async () => ({
    contactId: (await admin.ok("POST", `organizations/${companyId}/contacts`, CONTACT())).id,
  })),
  "partners.previewTwins": adminOnly(twins),
  "partners.mergeTwins": adminOnly(twins),
  "partners.importPartners": adminOnly(sheet),
  "partners.importPartnersWithProgress": adminOnly(sheet),
};
