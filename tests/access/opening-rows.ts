import { randomUUID } from "node:crypto";
import { inDays } from "~tests/support/hiring";
import { claimRequest, jobTerms, publishJob, schoolJob } from "~tests/support/openings";
import { formOf, samplePdf } from "~tests/support/samples";
import {
  admin,
  adminOnly,
  anyone,
  type Caller,
  callers,
  EMPLOYERS,
  employer,
  OTHER_EMPLOYERS,
  type Row,
  STUDENT,
  school,
} from "./cast";

const { student } = callers;
const { id } = await school.recordOf(STUDENT);
const [{ organization_id: organizationId }] = await school.sql(
  "select organization_id from users where email = 'employer@example.com'",
);

const STUDENTS: Caller[] = ["student", "otherStudent"];
const PLACERS: Caller[] = ["admin", "coach", "partnerships"];
const READERS: Caller[] = [...PLACERS, "viewer"];
const GRADUATORS: Caller[] = ["admin", "admissions", "coach"];

type Input = Row["input"];
const forAll = (roles: Caller[], input?: Input): Row => ({ allowed: [...roles, "otherCampus"], input });
const forStaff = (allowed: Caller[], input: Input): Row => ({ allowed, hidden: ["otherCampus"], input });
const ofCompany = (roles: Caller[], input: Input): Row => ({
  allowed: [...roles, "employer"],
  hidden: [...OTHER_EMPLOYERS, "otherCampus"],
  input,
});
const ofPerson = (roles: Caller[], input: Input): Row => ({
  allowed: [...roles, "student"],
  hidden: ["otherStudent", "otherCampus"],
  input,
});
const own = (input: Input): Row => ({ allowed: ["student"], hidden: ["otherStudent"], input });

const job = async () => ({ id: (await publishJob(employer)).id });
const application = async () => ({
  applicationId: (await student.ok("PUT", `me/jobs/${(await job()).id}/application`, {})).id,
});
const lead = async () => ({ leadId: (await student.ok("POST", "me/leads", { company: "Orchard" })).id });
// Outside the field, so that confirming it leaves the student on the employers' list.
const CLAIM = () => claimRequest({ employerName: randomUUID(), inField: "no" });
const claim = async () => ({ claimId: (await student.ok("POST", "me/job-claims", CLAIM())).id });

const SHORTLIST = { organizationId, candidateIds: [id] };
const shortlist = { token: (await admin.ok("POST", "shortlists", SHORTLIST)).url.split("/").at(-1) };

const FACTS = { name: "Linux Essentials", earnedOn: inDays(-5) };
async function credential() {
  await school.sql("delete from outside_credentials where name = $1", FACTS.name);
  const file = new File([await samplePdf("Passed")], "proof.pdf");
  return { credentialId: (await student.ok("POST", `candidates/${id}/credentials`, formOf({ ...FACTS, file }))).id };
}
const sheet = () =>
  formOf({ file: new File(["Email,Credential,Earned on\nnobody@example.com,A+,2026-01-01"], "held.csv") });

async function certificate() {
  const [held] = (await admin.ok("GET", `candidates/${id}/certificates`)).items;
  return { id: held.id, certificateId: held.id, token: held.url.split("/").at(-1) };
}

export const OPENING_ROWS: Record<string, Row> = {
  "openings.publishJob": {
    allowed: ["employer"],
    hidden: OTHER_EMPLOYERS,
    async input() {
      const { id: jobId, requirementId } = await publishJob(employer);
      return jobTerms({ id: jobId, requirementId });
    },
  },
  "openings.postJob": { allowed: PLACERS, input: () => schoolJob() },
  "openings.editJob": ofCompany(PLACERS, async () => jobTerms(await job())),
  "openings.editSchoolJob": forStaff(PLACERS, async () => schoolJob(await admin.ok("POST", "jobs", schoolJob()))),
  "openings.approveJob": forStaff(PLACERS, async () => ({ ...(await job()), revision: 0 })),
  "openings.closeJob": ofCompany(PLACERS, job),
  "openings.listJobs": forAll([...READERS, ...EMPLOYERS]),
  "openings.getJob": ofCompany(READERS, job),
  "openings.getJobPolicy": forAll([...READERS, ...EMPLOYERS]),
  "openings.setJobPolicy": adminOnly(() => ({ hold: false })),
  "openings.listBoard": { allowed: STUDENTS },
  "openings.getBoardJob": own(job),
  "openings.applyForJob": own(job),
  "openings.withdrawJobApplication": own(application),
  "openings.noteInvitation": { ...forStaff(PLACERS, application), answer: 409 },
  "openings.listApplicants": ofCompany(READERS, job),
  "openings.turnDownApplicant": ofCompany(PLACERS, async () => {
    const made = await application();
    await student.ok("POST", `job-applications/${made.applicationId}/withdrawal`);
    return made;
  }),

  "jobSearch.getJobSearch": ofPerson(READERS, () => ({ id })),
  "jobSearch.addLead": { allowed: STUDENTS, input: () => ({ company: "Orchard" }) },
  "jobSearch.setLeadStep": own(async () => ({ ...(await lead()), step: "over" })),
  "jobSearch.deleteLead": own(lead),
  "jobSearch.listWaitingClaims": forAll(READERS),
  "jobSearch.claimJob": { allowed: STUDENTS, input: CLAIM },
  "jobSearch.confirmClaim": forStaff(PLACERS, async () => ({ ...(await claim()), ...CLAIM() })),
  "jobSearch.dismissClaim": forStaff(PLACERS, async () => ({ ...(await claim()), reason: "No" })),
  "jobSearch.withdrawClaim": own(claim),

  "shortlists.listShortlistChoices": forAll(PLACERS),
  "shortlists.sendShortlist": forStaff(PLACERS, () => SHORTLIST),
  "shortlists.listShortlists": forAll(READERS),
  "shortlists.endShortlist": forStaff(PLACERS, async () => ({
    id: (await admin.ok("POST", "shortlists", SHORTLIST)).id,
  })),
  "shortlists.getShortlistPage": anyone(() => shortlist),
  "shortlists.downloadShortlistResume": anyone(() => ({ ...shortlist, candidateId: id })),

  "credentials.listCredentials": forAll([...READERS, ...STUDENTS]),
  "credentials.exportCredentials": forAll(READERS),
  "credentials.addCredential": ofPerson(PLACERS, () => ({
    id,
    ...FACTS,
    name: "Again",
    proofUrl: "https://example.com/proof",
  })),
  "credentials.confirmCredential": forStaff(PLACERS, async () => ({ ...(await credential()), ...FACTS })),
  "credentials.declineCredential": forStaff(PLACERS, async () => ({ ...(await credential()), reason: "No" })),
  "credentials.deleteCredential": ofPerson(PLACERS, credential),
  "credentials.downloadProof": ofPerson(READERS, credential),
  "credentials.importCredentials": adminOnly(sheet),
  "credentials.importCredentialsWithProgress": adminOnly(sheet),

  "certificates.listCertificates": ofPerson([...READERS, "admissions"], () => ({ id })),
  "certificates.setCertificateChoice": own(async () => ({ ...(await certificate()), choice: "showGrades" })),
  "certificates.correctCertificate": forStaff(GRADUATORS, certificate),
  "certificates.listCertifiedCohorts": forAll(GRADUATORS),
  "certificates.issueInBulk": forAll(GRADUATORS, () => ({ candidateId: id })),
  "certificates.getCertificatePage": anyone(certificate),
  "certificates.downloadCertificate": anyone(certificate),
  "certificates.downloadBadge": anyone(certificate),
  "certificates.getCertificateStatus": anyone(certificate),
  "certificates.getPublicKey": anyone(async () => ({
    id: (await admin.ok("GET", "/.well-known/jwks.json")).keys[0].kid.split("/").at(-1),
  })),
};
