import type { Client } from "./clients";
import { demoClients } from "./clients";
// A program with steps of its own, and somebody at each. They get there by the procedures that people would call.

import { buffer } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import PdfDocument from "pdfkit";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import type { Case } from "~/features/admissions/server/case-key";
import { latestForm } from "~/features/admissions/server/forms";
import { issueStatusLink } from "~/features/admissions/server/status-link";
import { admissionCases, formPageCounts } from "~/features/admissions/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { findProgramme } from "~/features/school/server/programmes";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import type { TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { formatDate } from "~/platform/time";
import type { Draft } from "./draft";

const COURSE = "Support";

const PROGRAM = {
  ...{
    code: COURSE,
    name: "IT Support",
    graduateTitle: "IT Support Technician",
    weeks: 10,
    hoursPerWeek: 12,
    priceCents: 0,
  },
  summary: "Free evening classes for a first job on a help desk.",
  skills: ["Hardware", "Networking", "Operating systems", "Customer care"],
};

const FORM = [
  {
    title: "About you",
    blocks: ["fields.birth_date", "location", "phone"].map((key) => ({ key, required: key !== "phone" })),
  },
  { title: "Your background", blocks: ["education", "experience"].map((key) => ({ key })) },
  { title: "Your plans", blocks: ["fields.laptop", "seeksWork"].map((key) => ({ key })) },
];

const PLAN = {
  steps: [
    {
      id: "papers",
      kind: "documents" as const,
      instructions: "A photo from your phone is enough.",
      documents: [
        { id: "id", label: "Photo ID" },
        { id: "diploma", label: "High school diploma or GED" },
      ],
    },
    { id: "evening", kind: "session" as const },
    { id: "talk", kind: "interview" as const, instructions: "It is a friendly talk, and there is nothing to prepare." },
    { id: "panel", kind: "review" as const, reviewers: 2, inTurn: true },
  ],
  rubric: [
    { id: "why", name: "Motivation", help: "Knows what the work is, and why they want it." },
    { id: "time", name: "Time for the course", help: "Has a plan for three evenings a week." },
  ],
  rules: [
    {
      id: "age",
      name: "18 or older",
      key: "fields.birth_date",
      least: 18,
      effect: "stop" as const,
      explanation: "This program is for adults. We hope to hear from you again once you are 18.",
    },
    { id: "near", name: "Lives near Columbus", key: "location", places: ["Columbus, Ohio"] },
  ],
  offerDays: 7,
  agreement:
    "I, {first} {last}, accept a seat in {program} at {school}.\n\nI will come to class, and say so when I cannot. The course costs me nothing, and I may leave at any time.\n\nThis agreement is fictitious, like the school.",
};

const MOVES = ["upload", "check", "place", "attend", "book", "meet", "score", "agree", "admit", "sign"] as const;

/** Each with the number of moves that they have made. */
const PEOPLE: [first: string, last: string, moves: number, changes?: object][] = [
  ["Imani", "Castellane", 10],
  ["Teo", "Brankovic", 9],
  ["Marisol", "Quennell", 8],
  ["Dashiell", "Obuya", 7],
  ["Wren", "Tavares", 6],
  ["Yusuf", "Lindgrove", 5],
  ["Paloma", "Ekwueme", 4],
  ["Anders", "Villalobos", 3],
  ["Keziah", "Thornquist", 1, { location: "Toledo, Ohio" }],
  ["Ravi", "Delacorte", 0],
  ["Juno", "Abernook", 0, { fields: { birth_date: "2011-05-14" } }],
];

export async function addStepsProgram(scope: TransactionScope, draft: Draft): Promise<void> {
  const { db } = scope;
  const clientOf = await demoClients(scope);
  const [admin, lead] = [clientOf(DEMO_ACCOUNTS.admin, -30), clientOf(DEMO_ACCOUNTS.admissions, -30)];
  const course = { course: COURSE };
  await admin.training.createProgramme(PROGRAM);
  await admin.school.createField({ key: "birth_date", label: "Date of birth", type: "date" });
  await admin.forms.saveForm({ ...course, track: "standard", pages: FORM, publish: true });
  await admin.steps.savePlan({ ...course, ...PLAN });
  await admin.admissions.setOpening({ ...course, open: true });
  const startsOn = draft.date(45);
  const { id: cohortId } = await admin.training.createCohort({
    ...course,
    name: `IT Support ${formatDate(startsOn, "month")}`,
    startsOn,
    endsOn: draft.date(115),
    capacity: 12,
  });
  await lead.appointments.publishHours({
    weekly: [{ weekdays: [1, 2, 3, 4, 5], startHour: 16, endHour: 19 }],
    timeZone: DEFAULT_TIME_ZONE,
  });
  const session = async (day: number): Promise<string> =>
    (
      await lead.appointments.saveSession({
        ...course,
        date: draft.date(day),
        startTime: "19:00",
        endTime: "20:00",
        seats: 12,
        place: "Riverside, 27 Example Street",
      })
    ).id;
  const [pastSession, nextSession] = [await session(-15), await session(5), await session(12)];
  const paper = new PdfDocument().text("A fictitious document.");
  paper.end();
  const file = new File([new Uint8Array(await buffer(paper))], "scan.pdf");

  for (const [index, [first, last, moves, changes]] of PEOPLE.entries()) {
    const email = `${first}.${last}@example.com`.toLowerCase();
    // Those who have got less far began later, so that each has a fresh wait.
    const days = moves > 3 ? [-19, -18, -17, -14, moves === 5 ? -1 : -13, -4, -3, -2, -2, -1] : [-2, -2, -1];
    const on = (day: number): number => day - index / 50;
    const visitor = clientOf(undefined, on(moves > 3 ? -20 : -2.5));
    await visitor.admissions.submitApplication({
      ...{ ...course, first, last, email, acceptTerms: true, location: "Columbus, Ohio", seeksWork: "yes" },
      experience: [
        {
          title: draft.pick(["Cashier", "Warehouse Associate", "Home Health Aide"]),
          company: "Juniper Street Market",
          start: "2022-03-01",
        },
      ],
      ...{ fields: { birth_date: `${draft.between(1984, 2004)}-06-12`, laptop: draft.chance(60) }, ...changes },
    });
    const read = async (): Promise<Case> =>
      onlyRow(
        await db
          .select()
          .from(admissionCases)
          .where(sql`candidate_id = (select id from ${candidates} where email = ${email})`),
      );
    const { id: caseId, candidateId, programmeId } = await read();
    const token = (await issueStatusLink(scope, { candidateId, programmeId })).split("/").at(-1) ?? "";
    await visitor.applicants.confirmOnOwnPage({ token });
    for (const [turn, move] of MOVES.slice(0, moves).entries()) {
      const day = on(days[turn] ?? 0) + turn / 1000;
      const [{ applicants }, asLead, asAdmin] = [undefined, DEMO_ACCOUNTS.admissions, DEMO_ACCOUNTS.admin].map((who) =>
        clientOf(who, day),
      ) as [Client, Client, Client];
      const { steps } = await asLead.steps.getCaseSteps({ id: caseId });
      if (move === "upload")
        for (const itemId of ["id", "diploma"]) await applicants.uploadStepDocument({ token, itemId, file });
      if (move === "check")
        for (const { id } of steps.flatMap(({ documents }) => documents))
          await asLead.steps.checkStepDocument({ id: id ?? "", state: "accepted" });
      if (move === "place") await applicants.takePlace({ token, sessionId: moves > 3 ? pastSession : nextSession });
      if (move === "book")
        await applicants.bookInterview({
          token,
          start: (await applicants.getMeetingChoices({ token })).slots[moves === 5 ? 8 : index]?.toISOString() ?? "",
        });
      if (move === "attend" || move === "meet") {
        const { id } = onlyRow((await asLead.appointments.listAppointments({ candidateId, open: true })).items);
        await asLead.appointments.markAppointment({
          id,
          status: "attended",
          note: move === "meet" ? "Fixes the neighbors' computers. Free on weekday evenings." : undefined,
        });
      }
      if (move === "score" || move === "agree") {
        const reviewer = move === "score" ? asAdmin : asLead;
        const own = (await reviewer.steps.getCaseSteps({ id: caseId })).steps
          .flatMap(({ reviews }) => reviews)
          .filter((review) => review.own);
        await reviewer.steps.scoreApplication({
          id: onlyRow(own).id,
          scores: PLAN.rubric.map(({ id }) => ({ criterionId: id, score: draft.between(3, 5) })),
        });
      }
      if (move === "admit") await asLead.admissions.decide({ caseIds: [caseId], outcome: "admitted", cohortId });
      if (move === "sign")
        await applicants.acceptSeat({
          token,
          digest: (await applicants.getStatus({ token })).offer?.digest ?? "",
          signedName: `${first} ${last}`,
        });
    }
  }
  const form = await latestForm(scope, { programmeId: (await findProgramme(scope, COURSE)).id, track: "standard" });
  await db
    .insert(formPageCounts)
    .values([26, 23, 13, PEOPLE.length].map((count, page) => ({ formId: form?.id ?? "", page, count })));
}
