import { randomUUID } from "node:crypto";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { addDays, dateIn } from "~/platform/time";
import { cohortRequest, formOf, programmeRequest, samplePdf } from "./samples";
import { Visitor } from "./visitor";

export const inDays = (days: number) => addDays(dateIn(new Date(), DEFAULT_TIME_ZONE), days);

export const STEPS = {
  papers: { id: "papers", kind: "documents", documents: [{ id: "id", label: "Photo ID" }] },
  evening: { id: "evening", kind: "session" },
  talk: { id: "talk", kind: "interview" },
  panel: { id: "panel", kind: "review", reviewers: 1 },
};

export const RUBRIC = [{ id: "why", name: "Motivation" }];

export const ALL_WEEK = {
  weekly: [{ weekdays: [0, 1, 2, 3, 4, 5, 6], startHour: 6, endHour: 22 }],
  timeZone: DEFAULT_TIME_ZONE,
};

export const sessionRequest = (changes = {}) => ({
  date: inDays(3),
  startTime: "22:00",
  endTime: "23:00",
  seats: 50,
  place: "Main hall",
  ...changes,
});

export const scoresOf = (score: number) => ({ scores: [{ criterionId: "why", score }] });

export const documentForm = async (itemId = "id") =>
  formOf({ itemId, file: new File([await samplePdf("Scan")], "scan.pdf") });

/** An open program with a short form, this plan, and a cohort that begins in 40 days. */
export async function openProgram(
  admin: Visitor,
  course: string,
  plan: object,
  { asks = ["location"], capacity = 20 } = {},
) {
  await admin.ok(
    "POST",
    "programmes",
    programmeRequest({ code: course, name: `${course} course`, graduateTitle: course }),
  );
  const pages = [{ title: "About you", blocks: asks.map((key) => ({ key })) }];
  await admin.ok("PUT", `programmes/${course}/forms/standard`, { pages, publish: true });
  await admin.ok("PUT", `programmes/${course}/applications`, { open: true });
  const setPlan = (next: object) => admin.ok("PUT", `programmes/${course}/admission-plan`, { rubric: RUBRIC, ...next });
  await setPlan(plan);
  const dates = { course, capacity, startsOn: inDays(40), endsOn: inDays(90) };
  const { id: cohortId } = await admin.ok("POST", "cohorts", cohortRequest(`${course} first`, dates));

  async function apply(answers = {}, email = `${randomUUID()}@example.com`) {
    const visitor = new Visitor(admin.baseUrl);
    const reply = await visitor.ok("POST", "applications", {
      first: "Sam",
      last: "Okoro",
      email,
      course,
      acceptTerms: true,
      ...answers,
    });
    const token = (await admin.mailedPath(email, "my-application")).split("/").at(-1);
    const page = `application-status/${token}`;
    const [{ id: candidateId }] = (await admin.ok("GET", `candidates?q=${email}`)).items;
    const [{ id }] = (await admin.ok("GET", `admission-cases?candidateId=${candidateId}&course=${course}`)).items;
    return {
      ...{ id, candidateId, email, token, page, visitor, reply },
      status: () => visitor.ok("GET", page),
      choices: () => visitor.ok("GET", `${page}/meeting`),
      standing: () => admin.ok("GET", `admission-cases/${id}`),
      progress: (reader = admin) => reader.ok("GET", `admission-cases/${id}/steps`),
      booking: async () => (await admin.ok("GET", `appointments?candidateId=${candidateId}&open=true`)).items[0],
      decide: (outcome: string, more = {}) =>
        admin.ok("POST", "admission-decisions", { caseIds: [id], outcome, cohortId, ...more }),
    };
  }
  return { course, cohortId, setPlan, apply };
}
