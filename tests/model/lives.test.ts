// Random lives, through every door. MODEL_STEPS=20000 makes a long run, in which some moves are also played two at
// once, and MODEL_SEED gives other lives.
import { afterAll, expect, test, vi } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "~/platform/durations";
import { openSchool } from "~tests/support/school";
import { HIRING_MOVES } from "./hiring-moves";
import { disagreementsOf, faultsOf } from "./invariants";
import { SCHOOL_MOVES } from "./school-moves";
import { giveSteps, STEP_MOVES } from "./step-moves";
import { dice, type Move, NothingToDo, openWorld, pass, runJobs, type World, wait } from "./world";

const LONG_RUN = process.env.MODEL_STEPS !== undefined;
const STEPS = Number(process.env.MODEL_STEPS ?? 800);
const SEED = Number(process.env.MODEL_SEED ?? 1);
const STEPS_PER_WORLD = 200;

const school = await openSchool("empty", { RATE_LIMITS: "off" });
vi.useFakeTimers({ toFake: ["Date"], now: new Date("2041-01-07T15:00:00Z") });
afterAll(() => vi.useRealTimers());

const MOVES: Record<string, Move> = {
  ...SCHOOL_MOVES,
  ...HIRING_MOVES,
  ...STEP_MOVES,
  wait: [8, (world, die) => wait(world, die.pick([HOUR_MS, DAY_MS, 2 * DAY_MS, 5 * DAY_MS]))],
};

/** Few would get as far as a reserve list or an offer by even chances, so worlds lean to one or the other in turn. */
const LEANINGS = [
  [],
  Object.keys(HIRING_MOVES),
  ["apply", "decide", "decline", "move", "sheet", "merge"],
  [...Object.keys(STEP_MOVES), "apply", "wait"],
];

function deckOf(leaning: string[]) {
  return Object.entries(MOVES).flatMap(([name, [weight]]) =>
    Array(weight * (leaning.includes(name) ? 4 : 1)).fill(name),
  );
}

/** What often comes straight after a move, so that long chains and every Undo get played. */
const SEQUELS = {
  add: ["seat", "apply"],
  apply: ["sit", "confirm"],
  sit: ["disown", "decide"],
  disown: ["rule on a dispute"],
  upload: ["check a document"],
  "check a document": ["book with the school"],
  "mark who came": ["score", "upload"],
  "book with the school": ["mark who came", "cancel with the school"],
  pay: ["refund"],
  end: ["undo an ending"],
  seat: ["move", "end"],
  move: ["undo a move"],
  decide: ["decline", "decide", "accept a seat"],
  inquire: ["book"],
  book: ["feedback", "wait"],
  wait: ["no-show"],
  feedback: ["settle", "offer"],
  offer: ["accept"],
  accept: ["end a hire", "close an offer"],
  "end a hire": ["reinstate a hire"],
  "close an offer": ["reinstate a hire"],
  "report a job": ["end a job", "delete a job"],
  "end a job": ["reinstate a job"],
};

/** The test's own notes on consent go by the order of the moves, which two at once do not have. */
const ONLY_ALONE = ["apply", "confirm", "consent", "consent by link", "edit", "merge", "wait", "mark who came"];

const played = new Set<string>();

const unplayed = () => Object.keys(MOVES).filter((name) => !played.has(name));

async function play(world: World, name: string, seed: number) {
  try {
    await MOVES[name][1](world, dice(seed));
    played.add(name);
    return name;
  } catch (error) {
    if (error instanceof NothingToDo) return undefined;
    if (error.status < 500) return `${name} (refused: ${error.message})`;
    throw new Error(`"${name}" failed: ${error.message}`, { cause: error });
  }
}

const SEEDS = Array.from({ length: Math.ceil(STEPS / STEPS_PER_WORLD) }, (_, index) => SEED + index);

test.each(SEEDS)(
  "seats, stages, listings, consents and their copies agree after every step of world %i",
  async (seed) => {
    const world = await openWorld(school, `world${seed}`);
    const die = dice(seed);
    const leaning = LEANINGS[seed % LEANINGS.length];
    const deck = deckOf(leaning);
    if (leaning.includes("upload")) {
      await giveSteps(world);
      for (let count = 0; count < 10; count++) {
        pass(MINUTE_MS);
        await play(world, "apply", die.between(1, 1e9));
      }
    }
    for (const email of leaning.includes("offer") ? world.addresses.slice(0, 4) : []) {
      await world.admin.records.addCandidate({
        first: "Sam",
        last: "Okoro",
        email,
        course: "FullStack",
        role: "CAS",
        showToEmployers: true,
      });
    }
    const story: string[] = [];
    while (story.length < STEPS_PER_WORLD) {
      pass(MINUTE_MS);
      const sequels = SEQUELS[story.at(-1)];
      const usual = !LONG_RUN && unplayed().length > 0 && die.chance(25) ? unplayed() : deck;
      const names = [die.pick(sequels && die.chance(50) ? sequels : usual), die.pick(deck)];
      world.alone = !(die.chance(20) && LONG_RUN) || names.some((name) => ONLY_ALONE.includes(name));
      const seeds = [die.between(1, 1e9), die.between(1, 1e9)];
      const step = new Date();
      const told = await Promise.all(
        names.slice(0, world.alone ? 1 : 2).map((name, index) => play(world, name, seeds[index])),
      );
      if (!told.some(Boolean)) continue;
      story.push(told.filter(Boolean).join(" and "));
      pass(1000);
      await runJobs(school);
      const faults = [
        ...(await faultsOf(world, step)),
        ...(story.length % 25 === 0 ? await disagreementsOf(world) : []),
      ];
      expect(faults, `step ${story.length}, after: ${story.slice(-6).join("; ")}: ${JSON.stringify(faults)}`).toEqual(
        [],
      );
    }
  },
);

test("every move has been played through", () => {
  expect(unplayed()).toEqual([]);
});
