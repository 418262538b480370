import { and, eq, gt, ne, or } from "drizzle-orm";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { shownToEmployers } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { issueCertificates } from "~/features/certificates/server/issuing";
import { outsideCredentials } from "~/features/credentials/server/tables";
import { isSeekingWork } from "~/features/openings/server/seekers";
import { jobApplications, jobClaims, leads, postings } from "~/features/openings/server/tables";
import { payFrom } from "~/features/placements/pay";
import { programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { idsOf } from "~/platform/grouping";
import type { TransactionScope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import type { Client } from "./clients";
import { demoClients } from "./clients";
import type { Draft } from "./draft";
import { COHORT_STARTS } from "./school";

// Posted jobs, graduates' searches, credentials and certificates.

const FICTION = "This job is fictitious, like everything in the demo.";

const described = (work: string): string =>
  `${work}\n\nYou get a mentor for your first six months, and time to learn on Fridays. We ask for no degree.\n\n${FICTION}`;

const DEVELOPER = {
  title: "Junior Developer",
  description: described(
    "Build and test the pages that our customers use every day, in a team of five that reviews each other's code.",
  ),
  employmentType: "full_time",
  payPer: "year",
  payFrom: 62_000,
  payTo: 72_000,
} as const;

const ANALYST = {
  title: "Security Operations Apprentice",
  description: described("Watch our alerts on the day shift, look into what is odd, and write down what you find."),
  employmentType: "apprenticeship",
  payPer: "hour",
  payFrom: 24.5,
} as const;

const NOTES = [
  "I built a booking app for my old shop during the course, and would love to show it to you.",
  null,
  null,
];

const HELD = [
  ["CompTIA A+", "CompTIA"],
  ["CompTIA Security+", "CompTIA"],
  ["AWS Certified Cloud Practitioner", "Amazon Web Services"],
] as const;

async function postJobs(
  clientOf: (email: string, day: number) => Client,
  draft: Draft,
): Promise<{ developer: string; noLogin: string; elsewhere: string }> {
  async function publish(email: string, position: string, day: number): Promise<string> {
    const manager = clientOf(email, day);
    const { items } = await manager.talent.listRequirements({});
    const requirement = items.find((one) => one.position === position && one.filled < one.openings);
    if (!requirement) throw new Error(`The demo's ${email} needs an open ${position} requirement.`);
    const terms = position === "Full-Stack" ? DEVELOPER : ANALYST;
    return (
      await manager.openings.publishJob({ ...terms, requirementId: requirement.id, closesOn: draft.date(day + 30) })
    ).id;
  }
  const staff = clientOf(DEMO_ACCOUNTS.partnerships, -5);
  const { id: organizationId } = await staff.partners.addOrganization({
    kind: "company",
    name: "Harbor Street Clinic",
  });
  const common = { employmentType: "full_time", course: "FullStack", closesOn: draft.date(21) } as const;
  const noLogin = await staff.openings.postJob({
    ...{ ...common, organizationId, title: "Web Support Technician", payPer: "hour", payFrom: 22, payTo: 26 },
    ...{ location: "Columbus, Ohio", workplace: "hybrid", skills: "JavaScript, SQL, A+" },
    description: described("Keep our patients' portal running, and help the front desk when it does not."),
  });
  const elsewhere = await staff.openings.postJob({
    ...{ ...common, company: "Kestrel Maps", url: "https://jobs.example.com/kestrel-maps/qa", title: "QA Engineer I" },
    ...{ location: "Remote", skills: "Python, Playwright", payFrom: 58_000 },
    description: described("Write the tests that let us release every day."),
  });
  await publish(DEMO_ACCOUNTS.employer, "Cybersecurity", -3);
  return {
    developer: await publish(DEMO_ACCOUNTS.employer, "Full-Stack", -8),
    noLogin: noLogin.id,
    elsewhere: elsewhere.id,
  };
}

export async function addJobSearch(scope: TransactionScope, draft: Draft): Promise<void> {
  const { db } = scope;
  const clientOf = await demoClients(scope);
  const jobs = await postJobs(clientOf, draft);
  const seekers = await db
    .select({ id: candidates.id })
    .from(candidates)
    .innerJoin(programmes, eq(programmes.id, candidates.programmeId))
    .where(
      and(
        shownToEmployers,
        eq(candidates.stage, "available"),
        eq(programmes.code, "FullStack"),
        ne(candidates.email, DEMO_ACCOUNTS.student),
      ),
    )
    .orderBy(candidates.sortName);
  const ids = idsOf(seekers);
  for (const [postingId, applicants] of [
    [jobs.developer, ids.slice(0, 3)],
    [jobs.noLogin, ids.slice(1, 3)],
  ] as const) {
    const { organizationId, title } = found(await db.select().from(postings).where(eq(postings.id, postingId)));
    for (const [place, candidateId] of applicants.entries())
      await db.insert(jobApplications).values({
        postingId,
        title,
        candidateId,
        organizationId: organizationId ?? "",
        note: NOTES[place],
        appliedAt: draft.moment(-4 + place),
      });
  }
  for (const [place, [name, issuer]] of HELD.entries())
    for (const candidateId of ids.slice(place, place + 1))
      await db.insert(outsideCredentials).values({
        ...{
          candidateId,
          name,
          issuer,
          earnedOn: draft.date(-40),
          expiresOn: draft.date(1055),
          addedAt: draft.moment(-9),
        },
        ...{ proofUrl: "https://badges.example.com/fictitious", confirmedAt: place === 1 ? null : draft.moment(-8) },
      });
  for (const candidateId of ids.slice(3, 4))
    await db.insert(jobClaims).values({
      ...{
        candidateId,
        employerName: "Lantern Credit Union",
        role: "Help Desk Analyst",
        employmentType: "full_time",
        inField: true,
      },
      ...{ startsOn: draft.date(12), claimedAt: draft.moment(-1), ...payFrom({ hourlyPay: 23.75, weeklyHours: 40 }) },
    });

  // Most are busy, so that the few who have gone quiet stand out.
  const looking = await db
    .select({ id: candidates.id })
    .from(enrolments)
    .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
    .where(and(isSeekingWork(scope.now), ne(candidates.email, DEMO_ACCOUNTS.student)))
    .orderBy(candidates.sortName);
  for (const [place, { id: candidateId }] of looking.entries())
    if (place % 9 > 0)
      await db.insert(leads).values({
        candidateId,
        company: "Pinewood Transit",
        step: "applied",
        appliedOn: draft.date(-(place % 9)),
        interviewsOn: [],
        notedAt: draft.moment(-(place % 9)),
      });

  const student = (day: number): Client => clientOf(DEMO_ACCOUNTS.student, day);
  const { id } = (await student(0).profile.getOwnProfile()).profile;
  await student(-2).openings.applyForJob({ id: jobs.noLogin });
  await student(-12).jobSearch.addLead({ company: "Pinewood Transit", role: "Junior Web Developer" });
  const { id: leadId } = await student(-9).jobSearch.addLead({
    company: "Orchard Books",
    role: "Front-End Apprentice",
  });
  await student(-1).jobSearch.setLeadStep({ leadId, step: "interview", on: draft.date(3) });
  const held = { name: "CompTIA A+", issuer: "CompTIA", earnedOn: draft.date(-30), expiresOn: draft.date(1065) };
  const { id: credentialId } = await student(-20).credentials.addCredential({
    id,
    ...held,
    proofUrl: "https://badges.example.com/fictitious",
  });
  await clientOf(DEMO_ACCOUNTS.coach, -19).credentials.confirmCredential({ credentialId, ...held });

  const { organizationId } = found(await db.select().from(postings).where(eq(postings.id, jobs.noLogin)));
  const { url } = await clientOf(DEMO_ACCOUNTS.partnerships, -1).shortlists.sendShortlist({
    ...{
      organizationId: organizationId ?? "",
      candidateIds: [id, ...ids.slice(1, 3)],
      email: "office@harbor-street.example",
    },
    message: "These three applied for your support role. All can start this month.",
  });
  await clientOf(undefined, -0.5).shortlists.getShortlistPage({ token: url.split("/").at(-1) ?? "" });

  // Earlier graduates are left for the bulk issue.
  const recent = await db
    .selectDistinct({ at: enrolments.endedAt })
    .from(enrolments)
    .where(
      and(
        eq(enrolments.status, "graduated"),
        or(eq(enrolments.candidateId, id), gt(enrolments.endedAt, draft.moment(COHORT_STARTS.recent))),
      ),
    );
  for (const { at } of recent) if (at) await issueCertificates({ ...scope, now: at }, eq(enrolments.endedAt, at));
}
