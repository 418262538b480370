import { randomUUID } from "node:crypto";
import { outline } from "~/platform/rich-text";
import { bookInterview, documentForm, offerRequest } from "./hiring";
import { claimRequest, publishJob } from "./openings";
import { editRecord } from "./records";
import { cohortRequest, contactRequest, feedbackRequest, internshipForm, PASSWORD, samplePdf } from "./samples";
import type { School } from "./school";
import { acceptInvitation, apply, confirm, enableTwoStep, sitExam } from "./steps";

const NAME = { first: "Quenby", last: "Xanthos" };

/** Everything that a person can send under an address without being signed in. */
async function writeFrom(school: School, email: string) {
  const visitor = school.visitor();
  await visitor.ok("POST", "waitlist", { ...NAME, email, course: "Cyber" });
  await visitor.ok("POST", "messages", contactRequest(email, { firstName: NAME.first, lastName: NAME.last }));
  const resume = new File([await samplePdf("Intern")], "Xanthos internship.pdf");
  await visitor.ok("POST", "internship-applications", await internshipForm(email, { ...NAME, resume }));
}

/** Quenby Xanthos, who has done all that a person can, under four addresses. Each holds their name. */
export async function liveWholeStory(school: School) {
  const [admin, employer, rival] = [await school.as("admin"), await school.as("employer"), await school.as("rival")];
  const [mistyped, corrected, second, email] = ["quenbyy", "quenby", "xanthos", "quenby.x"].map(
    (local) => `${local}@erased.example.com`,
  );
  // A text file can be searched as it is stored, which a PDF cannot.
  const pdf = Buffer.concat([await samplePdf("Resume"), Buffer.from("\n% Quenby Xanthos\n")]);
  const resume = () => new File([pdf], "Quenby/../Xanthos.pdf");

  await writeFrom(school, mistyped);
  const { id, visitor } = await apply(school, mistyped, {
    ...NAME,
    resume: resume(),
    "experience[0][company]": "Xanthos Bakery",
  });
  await editRecord(admin, id, { email: corrected });
  await sitExam(visitor, corrected, 24);
  await acceptInvitation(school, corrected, visitor);

  await writeFrom(school, second);
  await admin.ok("POST", "waitlist/announcements", { course: "Cyber" });
  await school.runJobs();
  const twin = await apply(school, second, { ...NAME, course: "Cyber", resume: resume() });
  await confirm(school, second);
  const { version } = await admin.ok("GET", `candidates/${id}/merges/${twin.id}`);
  await admin.ok("POST", `candidates/${id}/merges/${twin.id}`, { version });

  await visitor.ok("PUT", "account", { ...NAME, email, currentPassword: PASSWORD });
  await visitor.ok("POST", `address-changes/${await school.token(email, "confirm-email")}`);

  const cohort = await admin.ok("POST", "cohorts", cohortRequest("Spring"));
  await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId: cohort.id });
  const link = await admin.ok("POST", "purchase-links", { email, course: "FullStack" });
  await school.sql(
    "insert into card_payments (link_id, state, amount_cents, description, name, email) values ($1, 'failed', 1, 'Tuition', 'Pa Xanthos', 'pa@example.com')",
    link.id,
  );
  const payment = {
    email,
    course: "FullStack",
    amountCents: 120_000,
    method: "transfer",
    reference: "From Q. Xanthos",
  };
  const order = await admin.ok("POST", "orders", payment);
  await admin.ok("POST", `orders/${order.id}/refunds`, { amountCents: 500 });
  await admin.ok("PUT", `candidates/${id}/grades`, { skills: [1, 2, 3, 4, 5] });
  await admin.ok("PUT", `candidates/${id}/extra-time`, { minutes: 20 });
  await admin.ok("PUT", `candidates/${id}/availability`, { available: true });

  await visitor.ok("PUT", `me/jobs/${(await publishJob(employer)).id}/application`, { note: "Quenby would love to" });
  await visitor.ok("POST", "me/leads", { company: "Xanthos & Sons" });
  await visitor.ok("POST", "me/job-claims", claimRequest({ employerName: "Xanthos & Sons" }));
  await visitor.ok("POST", `candidates/${id}/credentials`, {
    name: "A+",
    earnedOn: "2026-01-05",
    proofUrl: "https://example.com/quenby",
  });
  const [{ id: organizationId }] = (await admin.ok("GET", "partner-organizations?q=birch")).items;
  await admin.ok("POST", "shortlists", { organizationId, candidateIds: [id], message: "Meet Quenby" });

  await employer.ok("GET", `candidates/${id}`);
  await employer.ok("PUT", `candidates/${id}/saved`, { saved: true });
  const room = `interviews/${await bookInterview(school, employer, email)}`;
  await visitor.ok("POST", `${room}/room/chat`, { lineId: randomUUID(), text: "Hello, I am Quenby" });
  await employer.ok("POST", `${room}/room/chat`, { lineId: randomUUID(), text: "Their own words to Quenby" });
  await employer.ok("PUT", `${room}/notes`, { body: outline("Jottings on Xanthos"), revision: 0 });
  await employer.ok(
    "POST",
    `${room}/feedback`,
    feedbackRequest({ optionalComments: "In confidence, Quenby did well" }),
  );
  await employer.ok("POST", "offers", offerRequest(id, { note: "Welcome, Quenby" }));
  const contract = await documentForm({ candidateId: id, needsSignature: "true", note: "For Quenby" }, "Xanthos.pdf");
  const sent = await employer.ok("POST", "documents", contract);
  await visitor.ok("POST", `documents/${sent.id}/copies`, await documentForm({}, "Signed by Quenby.pdf"));
  const bookedId = await bookInterview(school, rival, email, { meetingUrl: "https://meet.example.com/quenby" });

  await visitor.ok("POST", "help-messages", { message: "Xanthos needs help" });
  await visitor.ok("POST", "privacy-links", { email });
  await admin.ok("POST", `candidates/${id}/legal-hold`, { reason: "Xanthos v. the school" });
  await admin.ok("POST", `candidates/${id}/legal-hold/lifting`, { reason: "Xanthos settled" });
  await enableTwoStep(visitor);
  return { id, email, visitor, admin, bookedId, pdf };
}
