import { randomUUID } from "node:crypto";
import { formOf, programmeRequest, samplePdf } from "~tests/support/samples";
import { APPROVED, admin, adminOnly, anyone, fresh, type Row, STUDENT, school } from "./cast";

const { id } = await school.recordOf(STUDENT);
const pdf = async () => new File([await samplePdf("A page")], "page.pdf");
const word = () => `w${randomUUID().slice(0, 8)}`;

await admin.ok("POST", "fields", { key: "sample", label: "Work sample", type: "file", visibility: "profile" });
await admin.ok("PUT", `candidates/${id}/fields`, formOf({ "fields[sample]": await pdf() }));
await admin.ok("POST", "programmes", programmeRequest({ code: "Old", name: "Old program" }));

const form = { course: "Cyber", track: "standard" };
const newCampus = () => ({ name: word(), timeZone: "America/Chicago" });
const newPage = () => admin.ok("POST", "site/pages", { title: "Mine", path: word() });
const home = async () => ({ id: (await admin.ok("GET", "site/pages")).items[0].id });
const questions = () => new File(["Up?{T}"], "questions.gift");

async function newAssessment() {
  const made = await admin.ok("POST", "assessment-bank", { title: word() });
  await admin.ok("POST", `assessment-bank/${made.id}/questions`, formOf({ file: questions() }));
  await admin.ok("PUT", `assessment-bank/${made.id}`, { passMark: 1, draft: true });
  return made;
}

async function publishedAssessment() {
  const made = await newAssessment();
  await admin.ok("POST", `assessment-bank/${made.id}/publication`, {});
  return made;
}

async function newDraft() {
  const draft = { ...form, key: randomUUID(), email: fresh(), typed: {} };
  await admin.ok("PUT", "application-drafts", draft);
  return draft;
}

async function draftLink() {
  const { key, email } = await newDraft();
  await admin.ok("POST", "application-drafts/link", { key });
  return { token: await school.token(email, "apply-later") };
}

const withId = (id: string, data: FormData) => Object.assign(data, { id });
const ownRecord: Row = { allowed: ["admin", "student"], hidden: ["otherStudent"], input: () => ({ id }) };

export const SCHOOL_ROWS: Record<string, Row> = {
  "school.getLists": adminOnly(),
  "school.saveList": adminOnly(() => ({ name: "skillFilters", choices: ["Java"] })),
  "school.listParts": adminOnly(),
  "school.setPart": adminOnly(() => ({ part: "funders", used: true })),
  "school.setRegion": adminOnly(() => ({ country: "US", currency: "USD", firstDayOfWeek: 0 })),
  "school.listCampuses": anyone(),
  "school.saveCampus": adminOnly(newCampus),
  "school.deleteCampus": adminOnly(() => admin.ok("POST", "campuses", newCampus())),
  "school.listFields": adminOnly(),
  "school.createField": adminOnly(() => ({ key: word(), label: word(), type: "text" })),
  "school.editField": adminOnly(() => ({ key: "sample", label: "A work sample" })),
  "school.retireField": adminOnly(() => ({ key: "sample" })),
  "school.listTextVersions": adminOnly(() => ({ language: "es" })),
  "school.saveTextVersion": adminOnly(() => ({ language: "es", source: "Cybersecurity", text: "Ciberseguridad" })),
  "languages.listLanguages": adminOnly(),
  "languages.setLanguages": adminOnly(() => ({ first: "en", others: ["es"] })),
  "candidates.chooseLanguage": anyone(() => ({ language: "en" })),
  "training.getProgrammePage": anyone(() => ({ code: "Cyber" })),
  "training.archiveProgramme": adminOnly(() => ({ code: "Old", archived: true })),

  "training.deleteProgramme": adminOnly(async () => {
    const code = word();
    await admin.ok("POST", "programmes", programmeRequest({ code, name: code }));
    return { code };
  }),

  "candidates.getFieldSheet": ownRecord,
  "candidates.saveFieldAnswers": ownRecord,
  "candidates.downloadAnswerFile": {
    allowed: ["admin", "student", ...APPROVED],
    hidden: ["otherStudent", "unapprovedEmployer"],
    input: () => ({ id, key: "sample" }),
  },

  "forms.listForms": anyone(() => ({ track: "standard" })),
  "forms.getEditableForm": adminOnly(() => form),
  "forms.saveForm": adminOnly(() => ({ ...form, pages: [{ title: "You", blocks: [] }] })),
  "forms.discardFormDraft": adminOnly(() => form),
  "forms.getEmbedding": adminOnly(),
  "forms.setEmbedding": adminOnly(),
  "drafts.saveDraft": anyone(newDraft),
  "drafts.saveDraftFile": anyone(async () =>
    formOf({ key: (await newDraft()).key, name: "resume", file: await pdf() }),
  ),
  "drafts.mailDraftLink": anyone(newDraft),
  "drafts.getLinkedDraft": anyone(draftLink),
  "drafts.resumeDraft": anyone(draftLink),

  "bank.importQuestions": adminOnly(async () => withId((await newAssessment()).id, formOf({ file: questions() }))),
  "bank.publishAssessment": adminOnly(newAssessment),
  "bank.discardAssessmentDraft": adminOnly(publishedAssessment),
  "bank.deleteAssessment": adminOnly(newAssessment),

  "pages.getPage": anyone(() => ({ path: "/about" })),
  "pages.previewPage": adminOnly(home),
  "pages.listPages": adminOnly(),
  "pages.getEditablePage": adminOnly(home),
  "pages.addPage": adminOnly(() => ({ title: "Mine", path: word() })),
  "pages.savePage": adminOnly(async () => ({ ...(await home()), title: "Home", sections: [] })),
  "pages.discardPageDraft": adminOnly(home),
  "pages.hidePage": adminOnly(newPage),
  "pages.deletePage": adminOnly(newPage),
  "pages.saveNavigation": adminOnly(() => ({ navigation: { menu: [], footer: [] } })),
};
