import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { DAY_MS } from "~/platform/durations";
import { dateIn } from "~/platform/time";
import { feedbackRequest, formOf, samplePdf } from "./samples";
import type { School } from "./school";
import { inquire } from "./steps";
import type { Visitor } from "./visitor";

/** By the school's calendar. */
export const inDays = (days: number) => dateIn(new Date(Date.now() + days * DAY_MS), DEFAULT_TIME_ZONE);

export function offerRequest(candidateId: string, changes = {}) {
  const job = { role: "Junior Developer", employmentType: "full_time", yearlyPay: 72_000 };
  return { candidateId, ...job, startsOn: inDays(20), expiresOn: inDays(5), ...changes };
}

export async function documentForm(fields = {}, name = "Contract.pdf", text = "Terms") {
  return formOf({ file: new File([await samplePdf(text)], name), ...fields });
}

export async function bookInterview(school: School, employer: Visitor, email: string, changes = {}) {
  const { interviewId, path, slots } = await inquire(school, employer, email, changes);
  await school.visitor().ok("POST", path, { start: slots[0] });
  return interviewId;
}

export async function acceptCandidate(school: School, employer: Visitor, email: string, feedback = {}, inquiry = {}) {
  const interviewId = await bookInterview(school, employer, email, inquiry);
  await employer.ok("POST", `interviews/${interviewId}/feedback`, feedbackRequest(feedback));
  return interviewId;
}
