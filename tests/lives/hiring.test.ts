import { expect, test } from "vitest";
import { acceptCandidate, bookInterview, inDays, offerRequest } from "~tests/support/hiring";
import { feedbackRequest, inquiryRequest } from "~tests/support/samples";
import { acceptInvitation, inquire, invitePartner, makeAvailable } from "~tests/support/steps";
import { openDoors } from "./doors";

const { school, admin, stageOf, merge, newCohort, seat, withdraw } = await openDoors();
const employer = await school.as("employer");

const listed = (email: string) => makeAvailable(school, admin, email);
const giveFeedback = (id: string, verdict: object, lead = employer) =>
  lead.ok("POST", `interviews/${id}/feedback`, feedbackRequest(verdict));
const bookingOf = async (email: string) => `bookings/${await school.token(email, "book")}`;
const awaitsOffer = async (id: string) =>
  (await employer.ok("GET", "handovers?needs=offer&pageSize=100")).items.some((item) => item.id === id);

async function pendingWithNextRound(email: string) {
  const id = await listed(email);
  const first = await bookInterview(school, employer, email);
  await giveFeedback(first, { finalDecision: "Pending", newMeeting: inDays(20) });
  const [{ id: second }] = await school.sql(
    "select id from interviews where candidate_id = $1 and id <> $2",
    id,
    first,
  );
  return { id, first, second, booking: await bookingOf(email) };
}

test("a Pending round is closed once a later one has led to a hire", async () => {
  const email = "hired@example.com";
  const { id, first, second, booking } = await pendingWithNextRound(email);
  await school.visitor().ok("POST", booking, { start: (await school.visitor().ok("GET", booking)).slots[0] });
  await giveFeedback(second, { finalDecision: "Accepted" });
  await admin.ok("POST", `offers/${(await employer.ok("POST", "offers", offerRequest(id))).id}/acceptance`);
  const mails = await school.mailTo(email);

  expect(await employer.ok("GET", `interviews/${first}`)).toMatchObject({ process: "hired", can: { settle: false } });
  expect(await employer.send("PUT", `interviews/${first}/decision`, { finalDecision: "Rejected" })).toMatchObject({
    status: 409,
    body: { message: "This round is closed, because another has been decided since." },
  });
  expect([await stageOf(email), await school.mailTo(email)]).toEqual(["hired", mails]);
});

test("accepting from the first round calls the second off", async () => {
  const { id, first, second, booking } = await pendingWithNextRound("quick@example.com");
  await employer.ok("PUT", `interviews/${first}/decision`, { finalDecision: "Accepted" });
  expect(await employer.ok("GET", `interviews/${second}`)).toMatchObject({ state: "cancelled", process: "accepted" });
  expect(await school.visitor().ok("GET", booking)).toMatchObject({ open: false, slots: [] });
  const { items } = await employer.ok("GET", "interviews?open=true&pageSize=100");
  expect([items.some(({ candidate }) => candidate.id === id), await awaitsOffer(id)]).toEqual([false, true]);
});

test("a rejection after an acceptance ends the process", async () => {
  const email = "twice@example.com";
  const id = await listed(email);
  await acceptCandidate(school, employer, email);
  await giveFeedback(await bookInterview(school, employer, email), { finalDecision: "Rejected" });
  expect([await awaitsOffer(id), await stageOf(email)]).toEqual([false, "interviewed"]);
  expect((await employer.send("POST", "offers", offerRequest(id))).status).toBe(404);
});

test("a decision before the interview's time cancels the event for everybody", async () => {
  const email = "early@example.com";
  await listed(email);
  const hr = (await (await school.as("hr")).ok("GET", "/api/auth/session")).user;
  const id = await bookInterview(school, employer, email, { colleagueIds: [hr.id] });
  const booking = await bookingOf(email);
  await giveFeedback(id, { finalDecision: "Rejected" });

  for (const attendee of [email, hr.email, "employer@example.com"])
    expect(JSON.stringify((await school.mailTo(attendee)).slice(0, 2)), attendee).toContain("METHOD:CANCEL");
  expect(await school.visitor().ok("GET", booking)).toMatchObject({ decidedEarly: true, open: false });
  expect(await employer.ok("GET", `interviews/${id}`)).toMatchObject({ decidedEarly: true, decision: "Rejected" });
});

test("removing a manager hands their inquiries, bookings, pending decisions and accepted candidates on", async () => {
  const boss = await invitePartner(school, admin, "boss@elsewhere.example");
  async function colleague(email: string) {
    const { userId } = await boss.ok("POST", "team", { first: "Pat", last: email[0], email, role: "employer" });
    return Object.assign(await acceptInvitation(school, email), { userId });
  }
  const [leaver, heir] = [await colleague("leaver@elsewhere.example"), await colleague("heir@elsewhere.example")];
  const [invited, booked, pending, accepted] = ["i", "b", "p", "a"].map((name) => `${name}@left.example`);
  for (const email of [invited, booked, pending]) await listed(email);
  const acceptedId = await listed(accepted);
  const inquiry = await inquire(school, leaver, invited);
  const bookedId = await bookInterview(school, leaver, booked);
  const pendingId = await bookInterview(school, leaver, pending);
  await giveFeedback(pendingId, { finalDecision: "Pending" }, leaver);
  await acceptCandidate(school, leaver, accepted);

  const { work, successors } = await boss.ok("GET", `users/${leaver.userId}/work`);
  expect(work).toEqual(["1 inquiry", "1 booked interview", "1 pending decision", "1 accepted candidate"]);
  expect(successors.map(({ id }) => id)).toEqual([boss.userId, heir.userId]);
  const remove = (successorId: string) =>
    boss.send("PUT", `users/${leaver.userId}/active`, { active: false, successorId });
  expect((await remove(leaver.userId)).body.fields).toHaveProperty("successorId");
  expect((await remove(heir.userId)).status).toBe(200);

  expect((await school.mailTo("heir@elsewhere.example"))[0].subject).toBe("You take over from Pat l");
  expect((await school.mailTo(booked))[0].text).toContain("Pat h");
  expect((await heir.ok("GET", `interviews/${bookedId}`)).interviewer.id).toBe(heir.userId);
  const { interviewer, slots } = await school.visitor().ok("GET", inquiry.path);
  await school.visitor().ok("POST", inquiry.path, { start: slots[0] });
  expect([interviewer.name, (await school.mailTo("heir@elsewhere.example"))[0].subject]).toEqual([
    "Pat h",
    expect.stringMatching(/interview/i),
  ]);
  await heir.ok("PUT", `interviews/${pendingId}/decision`, { finalDecision: "Rejected" });
  await heir.ok("POST", "offers", offerRequest(acceptedId));
});

test("one hire of two openings leaves one, wherever the requirement is shown", async () => {
  const wanted = { position: "Full-Stack", location: "Ohio", timeline: "4 Weeks", openings: 2 };
  const { id: requirementId } = await employer.ok("POST", "requirements", wanted);
  const id = await listed("filler@example.com");
  await acceptCandidate(school, employer, "filler@example.com");
  const offer = await employer.ok("POST", "offers", offerRequest(id, { requirementId }));
  await admin.ok("POST", `offers/${offer.id}/acceptance`);

  const theOne = (items) => items.find((item) => item?.id === requirementId);
  expect([
    await employer.ok("GET", `requirements/${requirementId}`),
    theOne((await employer.ok("GET", "requirements")).items),
    theOne((await employer.ok("GET", "pipelines")).items.map(({ requirement }) => requirement)),
  ]).toMatchObject(Array(3).fill({ openings: 2, filled: 1 }));
});

test("somebody who withdraws waits for no offer, until that is undone", async () => {
  const id = await listed("leaves@example.com");
  const { id: enrolmentId } = await seat(id, (await newCohort(5, -3)).id);
  await acceptCandidate(school, employer, "leaves@example.com");
  await withdraw(enrolmentId);
  expect([await awaitsOffer(id), (await employer.send("POST", "offers", offerRequest(id))).status]).toEqual([
    false,
    409,
  ]);
  await admin.ok("DELETE", `enrolments/${enrolmentId}/ending`);
  expect([await awaitsOffer(id), await stageOf("leaves@example.com")]).toEqual([true, "accepted"]);
});

test("a missed interview of somebody who has since withdrawn is not offered again", async () => {
  const id = await listed("missed@example.com");
  const { id: enrolmentId } = await seat(id, (await newCohort(5, -3)).id);
  const interviewId = await bookInterview(school, employer, "missed@example.com");
  await school.sql("update interviews set starts_at = now() - interval '1 day' where id = $1", interviewId);
  await withdraw(enrolmentId);
  const { body } = await employer.send("POST", `interviews/${interviewId}/offer`, inquiryRequest(id));
  expect(body.message).toBe("This candidate is no longer available to employers.");
});

test("a next round that was canceled can be asked for again, for the same day", async () => {
  const { id, first, second } = await pendingWithNextRound("again@example.com");
  await employer.ok("POST", `interviews/${second}/cancellation`, {});
  for (const _twice of [1, 2])
    await employer.ok("PUT", `interviews/${first}/decision`, { finalDecision: "Pending", newMeeting: inDays(20) });
  expect(await school.sql("select from interviews where candidate_id = $1 and status = 'invited'", id)).toHaveLength(1);
});

test("after a merge each of two open rounds can be decided, and the preview names one that is called off", async () => {
  const [id, twinId, thirdId] = await Promise.all(
    ["one", "two", "three"].map((name) => listed(`${name}@twins.example`)),
  );
  const booked = await bookInterview(school, employer, "one@twins.example");
  await inquire(school, employer, "two@twins.example");
  await inquire(school, employer, "three@twins.example");
  await merge(id, twinId);
  await giveFeedback(booked, { finalDecision: "Rejected" });
  expect((await admin.ok("GET", `candidates/${id}/merges/${thirdId}`)).notes).toContain(
    "Birch & Vale has decided on one record since it invited the other. That interview is canceled.",
  );
});

test("an inquiry that is sent as its manager leaves is handed on or refused", async () => {
  const boss = await invitePartner(school, admin, "boss@racing.example", { organizationName: "Racing" });
  for (let round = 0; round < 5; round++) {
    const email = `leaver${round}@racing.example`;
    await boss.ok("POST", "team", { first: "Lee", last: "Vine", email, role: "employer" });
    const leaver = await acceptInvitation(school, email);
    const { user } = await leaver.ok("GET", "/api/auth/session");
    const candidateId = await listed(`asked${round}@example.com`);
    await Promise.all([
      leaver.send("POST", "inquiries", inquiryRequest(candidateId)),
      boss.ok("PUT", `users/${user.id}/active`, { active: false }),
    ]);
    expect(await school.sql("select from interviews where interviewer_id = $1", user.id)).toEqual([]);
  }
});
