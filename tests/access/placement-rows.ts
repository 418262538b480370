import { acceptCandidate, documentForm, inDays, offerRequest } from "~tests/support/hiring";
import {
  admin,
  type Caller,
  COMPANIES,
  callers,
  EMPLOYERS,
  employer,
  OTHER_EMPLOYERS,
  type Row,
  STUDENT,
  school,
} from "./cast";
import { id as candidateId, interview } from "./path-rows";

const OUTSIDERS: Caller[] = [...OTHER_EMPLOYERS, "otherHr"];
const EVERY_SIDE: Caller[] = ["admin", ...COMPANIES, "student", "otherStudent"];
const hrUserId = (await callers.hr.ok("GET", "/api/auth/session")).user.id;

/** Not before the first of these rows runs, so that the earlier ones find the student as they expect. */
function once<Result>(make: () => Promise<Result>) {
  let made: Promise<Result>;
  return () => (made ??= make());
}

const handedOver = once(async () => {
  await admin.ok("PUT", `candidates/${candidateId}/availability`, { available: true });
  await acceptCandidate(school, employer, STUDENT, { hrUserId });
  return { candidateId };
});
const offer = async () => employer.ok("POST", "offers", offerRequest((await handedOver()).candidateId));
const [declined, withdrawn, accepted] = [once(offer), once(offer), once(offer)];
const send = async () => callers.hr.ok("POST", "documents", await documentForm(await handedOver()));
const sent = once(send);

const company = (input: Row["input"]): Row => ({ allowed: ["employer", "hr"], hidden: OUTSIDERS, input });
const answer = (input: Row["input"]): Row => ({ allowed: ["admin", "student"], hidden: ["otherStudent"], input });
const employs = (input: Row["input"]): Row => ({ ...company(input), allowed: ["admin", "employer", "hr"] });

/** The interview has been decided by now, which its lead is told and nobody else learns. */
const decided = (more = {}): Row => ({
  allowed: ["employer"],
  hidden: OTHER_EMPLOYERS,
  answer: 409,
  input: () => ({ id: interview.interviewId, ...more }),
});

export const PLACEMENT_ROWS: Record<string, Row> = {
  "interviews.saveFeedbackDraft": {
    allowed: ["employer"],
    hidden: [...OUTSIDERS, "hr"],
    input: () => ({ id: interview.interviewId, draft: {} }),
  },
  "interviews.settleDecision": decided({ finalDecision: "Rejected" }),
  "interviews.recordNoShow": decided(),
  "placements.getPipelines": { allowed: EMPLOYERS },
  "placements.listHandovers": { allowed: COMPANIES },
  "placements.listOffers": { allowed: EVERY_SIDE },
  "placements.exportOffers": { allowed: EVERY_SIDE },
  "placements.listDocuments": { allowed: EVERY_SIDE },
  "placements.exportDocuments": { allowed: EVERY_SIDE },
  "placements.getOfferOptions": company(handedOver),
  "placements.makeOffer": company(() => offerRequest(candidateId)),
  "placements.declineOffer": answer(declined),
  "placements.withdrawOffer": employs(withdrawn),
  "placements.acceptOffer": answer(accepted),
  "placements.reinstatePlacement": { allowed: ["admin"], input: accepted },
  "placements.endPlacement": employs(async () => ({
    ...(await accepted()),
    ending: "never_started",
    endedOn: inDays(0),
    reason: "Budget",
  })),
  "placements.sendDocument": {
    allowed: ["hr"],
    hidden: [...OUTSIDERS, "employer"],
    input: () => documentForm({ candidateId }),
  },
  "placements.downloadDocument": {
    allowed: ["admin", "hr", "student"],
    hidden: [...OUTSIDERS, "employer", "otherStudent"],
    input: sent,
  },
  "placements.returnDocument": {
    allowed: ["student"],
    hidden: ["otherStudent"],
    input: async () => Object.assign(await documentForm(), await sent()),
  },
  "placements.recallDocument": { allowed: ["admin", "hr"], hidden: [...OUTSIDERS, "employer"], input: send },
};
