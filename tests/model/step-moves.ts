import { ALL_WEEK, documentForm, RUBRIC, STEPS, scoresOf, sessionRequest } from "~tests/support/admission-steps";
import { COURSES, type Move, NothingToDo, today, type World, wait } from "./world";

type Die = Parameters<Move[1]>[1];

const file = (await documentForm()).get("file");

const KINDS = [STEPS.papers, STEPS.evening, STEPS.talk, { ...STEPS.panel, inTurn: true }];

const RULE = { id: "move", name: "Would move", key: "relocate", codes: ["willingState"], explanation: "Sorry." };

/** Somebody's case, and the token of their page. */
async function standingIn(world: World, die: Die, where: string) {
  const standing = die.pick(await world.rows("admission_cases", where, "since"));
  await world.admin.steps.mailStatusLink({ id: standing.id });
  return { ...standing, token: await world.school.token(standing.email, "my-application") };
}

async function replan({ admin }: World, course: string, die: Die) {
  const steps = die.some([...KINDS, { id: "assessment", kind: "assessment" }], 5);
  const rules = die.chance(25) ? [{ ...RULE, effect: die.pick(["flag", "stop"]) }] : [];
  const offer = { offerDays: die.chance(70) ? 2 : undefined, agreement: die.chance(40) ? "I will come." : undefined };
  await admin.steps.savePlan({ course, steps, rules, rubric: RUBRIC, ...offer, askEverybody: die.chance(40) });
}

/** A world that leans to the steps has every kind from its start. */
export async function giveSteps({ admin }: World) {
  await admin.appointments.publishHours(ALL_WEEK);
  await admin.steps.savePlan({
    course: "FullStack",
    steps: [KINDS[0], KINDS[1], KINDS[3], KINDS[2], { id: "assessment", kind: "assessment" }],
    rubric: RUBRIC,
    offerDays: 2,
  });
  await admin.steps.savePlan({
    course: "Cyber",
    steps: [KINDS[2], KINDS[0], KINDS[3]],
    rubric: RUBRIC,
    rules: [{ ...RULE, effect: "stop" }],
    agreement: "I will come.",
  });
}

/** From the form to an accepted seat. */
export const STEP_MOVES: Record<string, Move> = {
  "change the steps": [1, (world, die) => replan(world, die.pick(COURSES), die)],
  overrule: [
    1,
    async (world, die) => {
      const { id } = die.pick(await world.rows("admission_cases", "state = 'stopped'", "since"));
      const [finding] = (await world.admin.steps.getCaseSteps({ id })).findings;
      if (!finding) throw new NothingToDo();
      await world.admin.steps.overruleFinding({ id: finding.id, reason: "Why not" });
    },
  ],
  upload: [
    2,
    async (world, die) =>
      world.visitor.applicants.uploadStepDocument({
        token: (await standingIn(world, die, "step_id = 'papers'")).token,
        itemId: "id",
        file,
      }),
  ],
  "check a document": [
    2,
    async (world, die) => {
      const { id } = die.pick(await world.rows("step_documents", "file_id is not null", "position"));
      await world.admin.steps.checkStepDocument({
        id,
        state: die.chance(75) ? "accepted" : "returned",
        reason: "Blurred",
      });
    },
  ],
  "book with the school": [
    3,
    async (world, die) => {
      const { token, step_id } = await standingIn(world, die, "step_id in ('evening', 'talk')");
      const { applicants } = world.visitor;
      if (step_id === "evening")
        await world.admin.appointments.saveSession(sessionRequest({ date: today(1), seats: 2 }));
      const { slots, sessions } = await applicants.getMeetingChoices({ token });
      if (step_id === "evening") await applicants.takePlace({ token, sessionId: die.pick(sessions).id });
      else await applicants.bookInterview({ token, start: die.pick(slots.slice(0, 4)).toISOString() });
    },
  ],
  "cancel with the school": [
    1,
    async (world, die) =>
      world.visitor.applicants.cancelBooking(await standingIn(world, die, "waiting_on = 'meeting'")),
  ],
  "mark who came": [
    3,
    async (world, die) => {
      const { id, starts_at } = die.pick(await world.rows("appointments", "status <> 'canceled'", "starts_at"));
      await wait(world, Math.max(0, starts_at - Date.now()));
      await world.admin.appointments.markAppointment({ id, status: die.chance(75) ? "attended" : "no_show" });
    },
  ],
  score: [
    2,
    async (world, die) => {
      const { id } = die.pick(await world.rows("step_reviews", "scored_at is null", "position"));
      await world.admin.steps.scoreApplication({ id, ...scoresOf(die.between(1, 5)) });
    },
  ],
  "skip a step": [
    2,
    async (world, die) => {
      const { id, step_id: stepId } = die.pick(await world.rows("admission_cases", "state = 'in_step'", "since"));
      await world.admin.steps.skipStep({ id, stepId, reason: "Known" });
    },
  ],
  "ask for a step": [
    1,
    async (world, die) => {
      const { id } = die.pick(
        await world.rows("admission_cases", "state in ('ready', 'in_step', 'unassessed', 'held')", "since"),
      );
      await world.admin.steps.unskipStep({ id, stepId: die.pick(KINDS).id });
    },
  ],
  "accept a seat": [
    2,
    async (world, die) => {
      const { token } = await standingIn(world, die, "step_id = 'offer'");
      const { offer } = await world.visitor.applicants.getStatus({ token });
      await world.visitor.applicants.acceptSeat({ token, digest: offer?.digest ?? "", signedName: "Sam Okoro" });
    },
  ],
};
