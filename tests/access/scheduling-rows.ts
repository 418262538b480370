import { inquiryRequest } from "~tests/support/samples";
import { inquire, makeAvailable } from "~tests/support/steps";
import {
  admin,
  adminOnly,
  anyone,
  callers,
  EMPLOYERS,
  employer,
  fresh,
  OFFICE,
  OTHER_EMPLOYERS,
  type Row,
  STUDENT,
  school,
} from "./cast";
import { interview } from "./path-rows";

const { id: interviewerId } = (await employer.ok("GET", "/api/auth/session")).user;

async function newInquiry() {
  const email = fresh();
  await makeAvailable(school, admin, email);
  const { interviewId: id, path, slots } = await inquire(school, employer, email);
  return { id, token: path.split("/")[1], start: slots.at(-1) };
}

const [booked, offered, declined] = [await newInquiry(), await newInquiry(), await newInquiry()];
await admin.ok("PUT", `interviews/${booked.id}/time`, booked);
const rivals = await inquire(school, callers.otherEmployer, STUDENT);
const { candidateId: _, role: __, ...times } = inquiryRequest("");

const arrangers = (input: Row["input"]): Row => ({ allowed: ["admin", "employer"], hidden: OTHER_EMPLOYERS, input });

export const SCHEDULING_ROWS: Record<string, Row> = {
  "interviews.getInquiryOptions": { allowed: ["admin", ...EMPLOYERS], input: () => ({ interviewerId }) },
  "interviews.arrangeInquiry": adminOnly(async (caller) => ({
    ...inquiryRequest(OFFICE.includes(caller) ? await makeAvailable(school, admin, fresh()) : interviewerId),
    interviewerId,
  })),
  "interviews.approveInquiry": adminOnly(() => offered),
  "interviews.getHoldPolicy": adminOnly(),
  "interviews.setHoldPolicy": adminOnly(() => ({ hold: false })),
  "interviews.declineBooking": anyone(() => declined),
  "interviews.downloadBooking": anyone(() => booked),
  "interviews.downloadInvitation": {
    allowed: ["employer", "hr", "student"],
    hidden: [...OTHER_EMPLOYERS, "otherHr", "otherStudent"],
    input: () => ({ id: interview.interviewId }),
  },
  "interviews.getSchedule": arrangers(() => booked),
  "interviews.setInterviewTime": arrangers(() => booked),
  "interviews.offerNewTimes": arrangers(() => ({ id: offered.id, ...times })),
  "interviews.changePanel": arrangers(() => ({ id: booked.id, interviewerId })),
  "interviews.cancelInterview": {
    allowed: ["admin", "otherEmployer", "student"],
    hidden: ["employer", "unapprovedEmployer", "otherStudent"],
    input: () => ({ id: rivals.interviewId }),
  },
};
