import { randomUUID } from "node:crypto";
import {
  ALL_WEEK,
  documentForm,
  inDays,
  openProgram,
  RUBRIC,
  STEPS,
  scoresOf,
  sessionRequest,
} from "~tests/support/admission-steps";
import { assessmentAt } from "~tests/support/steps";
import { admin, anyone, type Caller, EVERYONE, type Row, school } from "./cast";

const rule = { id: "near", name: "Near", key: "location", places: ["Ohio"] };
const { user } = await admin.ok("GET", "/api/auth/session");

/** Every step is this admin's, so that others find nothing of their own in it. */
const programOf = (course: string, step: object, more = {}) =>
  openProgram(admin, course, { steps: [{ staffIds: [user.id], ...step }], ...more }, { capacity: 200 });

const papers = await programOf("Papers", STEPS.papers, { rules: [rule], agreement: "I will come." });
const talk = await programOf("Talk", STEPS.talk);
const evening = await programOf("Evening", STEPS.evening);
const panel = await programOf("Panel", { ...STEPS.panel, inTurn: true });

await admin.ok("PUT", "me/hours", ALL_WEEK);
const session = () => admin.ok("POST", "information-sessions", sessionRequest({ course: "Evening" }));
const { id: sessionId } = await session();

const sender = await papers.apply();
await sender.visitor.ok("POST", `${sender.page}/documents`, await documentForm());
const { steps, findings } = await sender.progress();
const document = { id: steps[1].documents[0].id };

async function admitted() {
  const one = await papers.apply();
  await one.decide("admitted");
  return { ...one, offerId: (await one.progress()).offer.id, digest: (await one.status()).offer.digest };
}

const [signer, offered, accepted, decliner] = [await admitted(), await admitted(), await admitted(), await admitted()];
const signature = { token: signer.token, digest: signer.digest, signedName: "Sam Okoro" };
await signer.visitor.ok("POST", `${signer.page}/acceptance`, signature);

const [speaker, listener, excused, uploader] = [
  await talk.apply(),
  await evening.apply(),
  await papers.apply(),
  await papers.apply(),
];
const [start] = (await speaker.choices()).slots;
await speaker.visitor.ok("PUT", `${speaker.page}/interview`, { start });
const booking = await speaker.booking();

const reviewed = await panel.apply();
const reviewOf = async (one) => ({ id: (await one.progress()).steps[1].reviews[0].id });
const [review, scored] = [await reviewOf(reviewed), await reviewOf(await panel.apply())];
const [{ id: formId }] = (await admin.ok("GET", "application-forms?track=standard")).items;
const tokenOf =
  ({ token }) =>
  () => ({ token });

const REVIEWERS: Caller[] = ["admin", "admissions", "otherCampus"];
const onlyItsOwner = (input: Row["input"], answer?: number): Row => ({
  allowed: ["admin"],
  hidden: REVIEWERS,
  input,
  answer,
});
const deciders = (input: Row["input"]): Row => ({ allowed: ["admin", "admissions"], hidden: ["otherCampus"], input });
const setters = (input: Row["input"]): Row => ({ allowed: ["admin", "admissions"], input });
const readers = (input: Row["input"]): Row => ({ ...deciders(input), allowed: ["admin", "admissions", "viewer"] });
const inRoom = (more = () => ({})): Row => ({
  allowed: ["admin"],
  hidden: EVERYONE,
  input: () => ({ key: booking.id, ...more() }),
});

export const STEP_ROWS: Record<string, Row> = {
  "steps.getPlan": setters(() => ({ course: "Talk" })),
  "steps.savePlan": setters(() => ({ course: "Evening", steps: [STEPS.evening], rubric: RUBRIC })),
  "trials.tryRule": setters(() => ({ course: "Papers", rule })),
  "trials.tryPassMark": setters(async () => ({ id: (await assessmentAt(admin, "/exam-pt1")).id, passMark: 5 })),
  "forms.getDropOff": setters(() => ({ course: "Papers", track: "standard" })),
  "forms.countFormPages": anyone(() => ({ id: formId, from: 0, to: 0 })),
  "steps.getCaseSteps": readers(() => ({ id: sender.id })),
  "steps.skipStep": deciders(() => ({ id: excused.id, stepId: "papers", reason: "Known" })),
  "steps.unskipStep": deciders(() => ({ id: excused.id, stepId: "papers" })),
  "steps.overruleFinding": deciders(() => ({ id: findings[0].id, reason: "Is moving" })),
  "steps.mailStatusLink": deciders(() => ({ id: sender.id })),
  "steps.downloadStepDocument": deciders(() => document),
  "steps.checkStepDocument": deciders(() => ({ ...document, state: "accepted" })),
  "steps.setLastDay": deciders(() => ({ id: offered.offerId, lastDay: inDays(5) })),
  "steps.recordAcceptance": deciders(() => ({ id: accepted.offerId })),
  "steps.downloadAgreement": readers(() => ({ id: signer.offerId })),
  "steps.addReviewer": deciders(() => ({ id: reviewed.id, stepId: "panel", reviewerId: user.id })),
  "steps.removeReviewer": deciders(async () => reviewOf(await panel.apply())),
  "steps.listOwnReviews": { allowed: REVIEWERS },
  "steps.getReview": onlyItsOwner(() => review),
  "steps.downloadReviewFile": onlyItsOwner(() => ({ ...review, fileId: randomUUID() }), 404),
  "steps.scoreApplication": onlyItsOwner(() => ({ ...scored, ...scoresOf(3) })),

  "applicants.getStatus": anyone(tokenOf(sender)),
  "applicants.confirmOnOwnPage": anyone(tokenOf(sender)),
  "applicants.uploadStepDocument": anyone(async () => Object.assign(await documentForm(), { token: uploader.token })),
  "applicants.acceptSeat": anyone(() => signature),
  "admissions.acceptBySeatLink": anyone(async () => ({ token: await school.token(signer.email, "seat") })),
  "applicants.declineOnOwnPage": anyone(tokenOf(decliner)),
  "applicants.downloadOwnAgreement": anyone(tokenOf(signer)),
  "applicants.getMeetingChoices": anyone(tokenOf(speaker)),
  "applicants.bookInterview": anyone(() => ({ token: speaker.token, start })),
  "applicants.downloadMeeting": anyone(tokenOf(speaker)),
  "applicants.takePlace": anyone(() => ({ token: listener.token, sessionId })),
  "applicants.cancelBooking": anyone(tokenOf(listener)),
  "applicants.listOwnApplications": { allowed: ["student", "otherStudent"] },
  "applicants.createStatusLink": {
    ...{ allowed: ["student"], hidden: ["otherStudent"] },
    input: async () =>
      (
        await school.sql(
          "select k.id from admission_cases k join candidates c on c.id = candidate_id where email = 'student@example.com'",
        )
      )[0],
  },

  "schoolRoom.getSchoolRoom": inRoom(),
  "schoolRoom.getSchoolIceSettings": inRoom(),
  "schoolRoom.sendSchoolChat": inRoom(() => ({ lineId: randomUUID(), text: "Hello" })),
  "schoolRoom.runSchoolPad": inRoom(() => ({ language: "javascript", code: "1" })),
  "schoolRoom.giveSchoolLink": {
    ...onlyItsOwner(() => ({ key: booking.id, meetingUrl: "https://meet.example.com/a" })),
    hidden: [...REVIEWERS, "coach"],
  },

  "appointments.getOwnHours": { allowed: REVIEWERS },
  "appointments.publishHours": { allowed: REVIEWERS, input: () => ALL_WEEK },
  "appointments.listSessions": { allowed: REVIEWERS },
  "appointments.saveSession": setters(() => sessionRequest({ course: "Evening" })),
  "appointments.cancelSession": setters(session),
  "appointments.listAppointments": { allowed: REVIEWERS },
  "appointments.getAppointment": deciders(() => ({ id: booking.id })),
  "appointments.markAppointment": deciders(() => ({ id: booking.id, status: "canceled" })),
};
