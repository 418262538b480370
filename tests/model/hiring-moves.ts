import { feedbackRequest, inquiryRequest } from "~tests/support/samples";
import { type Move, NothingToDo, today, type World } from "./world";

type Die = Parameters<Move[1]>[1];

const rounds = (world: World, where: string) => world.rows("interviews", where, "created_at");
const offers = (world: World, where: string) => world.rows("offers", where, "made_at");
const jobs = (world: World, where: string) => world.rows("placements", `offer_id is null and ${where}`, "recorded_at");

async function present(world: World, wanted: (member) => boolean) {
  const gone = (await world.sql("select id from users where deactivated_at is not null")).map(({ id }) => id);
  return world.staff.filter((member) => !gone.includes(member.id) && wanted(member));
}

const leadOf = async (world: World, die: Die, round) =>
  world.as(die.pick(await present(world, ({ id }) => id === round.interviewer_id)));

const managerAt = async (world: World, die: Die, organization?: string) =>
  die.pick(
    await present(
      world,
      ({ role, organizationId }) => role === "employer" && organizationId === (organization ?? organizationId),
    ),
  );

function verdict(world: World, die: Die, round) {
  const hr = world.staff.find(({ role, organizationId }) => role === "hr" && organizationId === round.organization_id);
  return {
    id: round.id,
    finalDecision: die.pick(["Accepted", "Accepted", "Pending", "Pending", "Rejected"]),
    newMeeting: die.chance(60) ? today(3) : undefined,
    hrUserId: die.chance(40) ? hr.id : undefined,
  };
}

const ending = (die: Die) => ({
  ending: die.pick(["ended", "never_started"]),
  endedOn: today(),
  reason: "It fell through.",
});

/** From an inquiry to the end of a job. */
export const HIRING_MOVES: Record<string, Move> = {
  inquire: [
    10,
    async (world, die) => {
      const manager = await managerAt(world, die);
      const { id } = die.pick(
        (await world.people()).filter((person) => person.available && person.shared_with_employers),
      );
      const colleagues = await present(world, ({ organizationId }) => organizationId === manager.organizationId);
      const colleagueIds = die.chance(30) ? [die.pick(colleagues).id] : [];
      await world.as(manager).interviews.sendInquiry(inquiryRequest(id, { colleagueIds, weekdays: [2], endHour: 11 }));
    },
  ],
  book: [
    10,
    async (world, die) => {
      const { id } = die.pick(await rounds(world, "status = 'invited'"));
      const { slots } = await world.admin.interviews.getSchedule({ id });
      await world.admin.interviews.setInterviewTime({ id, start: die.pick(slots.slice(0, 2)).toISOString() });
    },
  ],
  "offer new times": [
    2,
    async (world, die) => {
      const round = die.pick(await rounds(world, "status in ('invited', 'booked')"));
      await world.admin.interviews.offerNewTimes({ ...inquiryRequest(""), id: round.id });
    },
  ],
  cancel: [
    1,
    async (world, die) =>
      world.admin.interviews.cancelInterview({
        id: die.pick(await rounds(world, "status in ('invited', 'booked')")).id,
      }),
  ],
  "no-show": [
    2,
    async (world, die) => {
      const round = die.pick(await rounds(world, `status = 'booked' and starts_at < '${new Date().toISOString()}'`));
      await (await leadOf(world, die, round)).interviews.recordNoShow(round);
    },
  ],
  feedback: [
    8,
    async (world, die) => {
      const round = die.pick(await rounds(world, "status in ('booked', 'no_show')"));
      await (await leadOf(world, die, round)).interviews.submitFeedback(feedbackRequest(verdict(world, die, round)));
    },
  ],
  settle: [
    4,
    async (world, die) => {
      const round = die.pick(
        await rounds(world, "t.id in (select interview_id from feedback where decision = 'Pending')"),
      );
      await (await leadOf(world, die, round)).interviews.settleDecision(verdict(world, die, round));
    },
  ],
  offer: [
    6,
    async (world, die) => {
      const round = die.pick(
        await rounds(world, "t.id in (select interview_id from feedback where decision = 'Accepted')"),
      );
      const terms = {
        role: "Developer",
        employmentType: "full_time",
        yearlyPay: 70_000,
        expiresOn: today(4),
        startsOn: today(5),
      };
      await world
        .as(await managerAt(world, die, round.organization_id))
        .placements.makeOffer({ ...terms, candidateId: round.candidate_id });
    },
  ],
  accept: [
    4,
    async (world, die) =>
      world.admin.placements.acceptOffer(die.pick(await offers(world, "ending is null and accepted_at is null"))),
  ],
  "close an offer": [
    2,
    async (world, die) =>
      world.admin.placements[die.pick(["declineOffer", "withdrawOffer"])](
        die.pick(await offers(world, "ending is null")),
      ),
  ],
  "end a hire": [
    2,
    async (world, die) =>
      world.admin.placements.endPlacement({
        id: die.pick(await offers(world, "accepted_at is not null")).id,
        ...ending(die),
      }),
  ],
  "reinstate a hire": [
    2,
    async (world, die) =>
      world.admin.placements.reinstatePlacement(
        die.pick(await offers(world, "accepted_at is not null and lapsed_at is not null")),
      ),
  ],
  "report a job": [
    1,
    async (world, die) => {
      const job = {
        employerName: "Oxbow",
        role: "Analyst",
        employmentType: die.pick(["full_time", "contract"]),
        inField: "yes",
      };
      await world.admin.employment.addJob({
        ...job,
        id: die.pick(await world.people()).id,
        startsOn: today(-die.between(0, 20)),
      });
    },
  ],
  "end a job": [
    2,
    async (world, die) =>
      world.admin.employment.endJob({ placementId: die.pick(await jobs(world, "ending is null")).id, ...ending(die) }),
  ],
  "reinstate a job": [
    1,
    async (world, die) =>
      world.admin.employment.reinstateJob({ placementId: die.pick(await jobs(world, "ending is not null")).id }),
  ],
  "delete a job": [
    1,
    async (world, die) => world.admin.employment.deleteJob({ placementId: die.pick(await jobs(world, "true")).id }),
  ],
  leave: [
    2,
    async (world, die) => {
      const { id } = die.pick(await present(world, () => true));
      const { successors } = await world.admin.accounts.getUnfinishedWork({ id });
      const successorId = successors.length > 0 && die.chance(60) ? die.pick(successors).id : undefined;
      await world.admin.accounts.setActive({ id, active: false, successorId });
    },
  ],
  return: [
    4,
    async (world, die) => {
      const here = await present(world, () => true);
      const gone = world.staff.filter((member) => !here.includes(member));
      if (gone.length === 0) throw new NothingToDo();
      await world.admin.accounts.setActive({ id: die.pick(gone).id, active: true });
    },
  ],
};
