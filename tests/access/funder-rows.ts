import { randomUUID } from "node:crypto";
import { grantRequest, openGrant, sheetOf, springCohort } from "~tests/support/funders";
import { formOf, sidewaysPhoto } from "~tests/support/samples";
import { admin, adminOnly, anyone, type Caller, type Row, school } from "./cast";

const { cohortId, summer, leaver, job } = await springCohort(school, "Funded");
const { grantId, funderId } = await openGrant(admin, "Matrix");
const id = await leaver("Funded");
const { programme_id: programmeId } = await school.recordOf("funded@example.com");
await admin.ok("PUT", `funders/${funderId}/link`, { enabled: true });
const token = (await admin.ok("GET", "funders")).items
  .find((one) => one.id === funderId)
  .url.split("/")
  .at(-1);
const sent = await admin.ok("POST", "sent-reports", { ...summer, grantId });

async function asked() {
  const name = `a${randomUUID()}`;
  await job(await leaver(name), "2019-05-01");
  await admin.ok("POST", "reports/funder/questions", summer);
  await school.runJobs();
  const link = await school.token(`${name}@example.com`, "your-work");
  return { token: link, questionId: (await admin.ok("GET", `work-questions/${link}`)).next.id };
}

const [stubbed, confirmed, open] = [await asked(), await asked(), await asked()];
await admin.ok(
  "POST",
  `work-questions/${stubbed.token}`,
  formOf({ ...stubbed, answer: "stub", file: new File([await sidewaysPhoto()], "stub.jpg") }),
);
await admin.ok("POST", `work-questions/${confirmed.token}`, {
  ...confirmed,
  answer: "employer",
  employerEmail: "payroll@example.com",
  agrees: true,
});
const employersLink = { token: await school.token("payroll@example.com", "confirm-job") };
const [stub] = await school.sql("select id from job_proofs where file_id is not null");
const [word] = await school.sql("select id from job_proofs where employer_email = 'payroll@example.com'");

const PLACERS: Caller[] = ["admin", "coach", "partnerships"];
const ofPerson = (allowed: Caller[], input: Row["input"]): Row => ({ allowed, hidden: ["otherCampus"], input });
const quarter = { id, quarter: "2019-07-01" };
const charges = () => sheetOf("Email,Grant\nfunded@example.com,Matrix");
const answers = () => sheetOf("Email,Gender\nfunded@example.com,Female");

// The demo's is turned off, so nothing is sent.
const ENDPOINT = { events: ["placement.deleted"] };
const [endpoint] = (await admin.ok("GET", "webhook-endpoints")).items;
const NOWHERE = { id: randomUUID() };

const withGrant = (input = () => undefined): Row =>
  adminOnly(async () => {
    await school.sql(
      "insert into self_identification_grants (user_id, reason) select id, 'A report' from users where email = 'admin@example.com' on conflict do nothing",
    );
    return input();
  });

export const FUNDER_ROWS: Record<string, Row> = {
  "funders.listFunders": adminOnly(),
  "funders.saveFunder": adminOnly(() => ({ name: randomUUID() })),
  "funders.deleteFunder": adminOnly(() => admin.ok("POST", "funders", { name: randomUUID() })),
  "funders.setFunderLink": adminOnly(() => ({ id: funderId, enabled: true })),
  "funders.saveGrant": adminOnly(() => grantRequest(funderId, randomUUID())),
  "funders.deleteGrant": adminOnly(() => admin.ok("POST", "grants", grantRequest(funderId, randomUUID()))),
  "funders.listChargeables": adminOnly(() => ({ grantId })),
  "funders.chargeToGrant": adminOnly(() => ({ grantId, cohortId })),
  "funders.takeOffGrant": adminOnly(() => ({ grantId, cohortId })),
  "funders.importCharges": adminOnly(charges),
  "funders.importChargesWithProgress": adminOnly(charges),
  "funderReport.getFunderReport": adminOnly(),
  "funderReport.exportFunderReport": adminOnly(),
  "funderReport.listParticipants": adminOnly(),
  "funderReport.exportParticipants": adminOnly(),
  "funderReport.exportParticipantFile": withGrant(),
  "funderReport.excludeParticipant": adminOnly(() => ({ id, programmeId, reason: "medical" })),
  "funderReport.includeParticipant": adminOnly(() => ({ id, programmeId })),
  "funderReport.importAnswers": withGrant(answers),
  "funderReport.importAnswersWithProgress": withGrant(answers),
  "funderReport.sendFunderReport": adminOnly(() => summer),
  "funderReport.listSentReports": adminOnly(),
  "funderReport.getSentReport": adminOnly(() => sent),
  "funderReport.withdrawSentReport": adminOnly(() => admin.ok("POST", "sent-reports", summer)),
  "funderReport.downloadSentReport": adminOnly(() => ({ ...sent, format: "pdf" })),
  "funderReport.getFunderPage": anyone(() => ({ token })),
  "funderReport.downloadSharedReport": anyone(() => ({ ...sent, token, format: "xlsx" })),
  "gaps.askAboutGaps": adminOnly(() => ({ grantId, to: "2000-01-01" })),
  "gaps.getWorkGaps": ofPerson([...PLACERS, "viewer"], () => ({ id })),
  "gaps.noteQuarterWithoutWork": ofPerson(PLACERS, () => quarter),
  "gaps.forgetQuarterWithoutWork": ofPerson(PLACERS, () =>
    admin.ok("PUT", `candidates/${id}/quarters-without-work/2019-07-01`).then(() => quarter),
  ),
  "gaps.getWorkQuestion": anyone(() => open),
  "gaps.answerWorkQuestion": { ...anyone(() => ({ ...stubbed, answer: "no_proof" })), answer: 409 },
  "gaps.getJobToConfirm": anyone(() => employersLink),
  "gaps.confirmJob": anyone(() => ({ ...employersLink, verdict: "denied", signedBy: "Payroll" })),
  "gaps.listProofs": adminOnly(),
  "gaps.acceptProof": adminOnly(() => stub),
  "gaps.declineProof": adminOnly(() => word),
  "gaps.downloadStub": adminOnly(() => stub),
  "webhooks.listEndpoints": adminOnly(),
  "webhooks.addEndpoint": { ...adminOnly(() => ({ ...ENDPOINT, url: "https://localhost/" })), answer: 400 },
  "webhooks.setEndpointEvents": adminOnly(() => ({ ...endpoint, events: ENDPOINT.events })),
  "webhooks.switchEndpoint": adminOnly(() => ({ id: endpoint.id, enabled: false })),
  "webhooks.deleteEndpoint": { ...adminOnly(() => NOWHERE), answer: 404 },
  "webhooks.testEndpoint": { ...adminOnly(() => NOWHERE), answer: 404 },
  "webhooks.listDeliveries": adminOnly(),
  "webhooks.resendDelivery": {
    ...adminOnly(async () => (await admin.ok("GET", "webhook-deliveries")).items[0]),
    answer: 409,
  },
};
