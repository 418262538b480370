import { expect } from "vitest";
import { NO_ANSWERS } from "~/features/candidates/demographics";
import { samplePdf } from "~tests/support/samples";
import { COURSES, type Move, NothingToDo, pass, today, type World } from "./world";

const NAME = { first: "Sam", last: "Okoro" };
const AUDIENCES = ["employers", "university"];
const ENDINGS = ["graduated", "graduated", "not_completed", "deferred", "withdrawn", "withdrawn"];
const resume = await samplePdf("Resume");

function noteOwnWord({ ownNoes }: World, id: string, audience: string, granted: boolean) {
  if (granted) ownNoes.delete(`${id} ${audience}`);
  else ownNoes.add(`${id} ${audience}`);
}

async function tokenOf({ school }: World, email: string, kind: string) {
  const token = await school.token(email, kind);
  if (!token) throw new NothingToDo();
  return token;
}

async function edit({ admin }: World, id: string, changes: object) {
  const { version, details } = await admin.records.getEditableRecord({ id });
  await admin.records.editCandidate({ ...details, id, version, ...changes });
}

const seats = (world: World, where: string) => world.rows("enrolments", where, "enrolled_at, t.ended_at");

async function sheet(world: World, die: Parameters<Move[1]>[1]) {
  const maybe = (percent: number, ...values: unknown[]) => (die.chance(percent) ? die.pick(values) : "");
  const lines = die.some(world.addresses, 3).map((email) => {
    const cohort = die.chance(60) ? die.pick(world.cohorts) : undefined;
    const status = cohort && maybe(cohort.endsOn < today() ? 100 : 40, ...ENDINGS);
    const leftOn = status ? today(-die.between(0, 8)) : "";
    const answers = [
      maybe(40, "yes", "yes", "no"),
      maybe(50, "yes", "yes", "no"),
      maybe(30, "yes", "no"),
      maybe(30, 55, 90),
    ];
    return [
      email,
      "Sam",
      "Okoro",
      maybe(20, cohort?.course ?? "Cyber"),
      cohort?.name,
      status,
      leftOn,
      ...answers,
    ].join();
  });
  const heading = "email,first,last,course,cohort,status,leftOn,available,showToEmployers,showToUniversity,overall";
  const given = { file: new File([[heading, ...lines].join("\n")], "sheet.csv"), includeErased: die.chance(60) };
  const preview = await world.admin.spreadsheets.importCandidates({ ...given, dryRun: true });
  if (preview.blocked) throw new NothingToDo();
  return { given, preview };
}

/** From applying to graduating, and what admins do to records. */
export const SCHOOL_MOVES: Record<string, Move> = {
  add: [
    6,
    (world, die) =>
      world.admin.records.addCandidate({
        ...{ ...NAME, email: die.pick(world.addresses), course: die.pick(COURSES), role: die.pick(["CAS", "PT"]) },
        ...{ showToEmployers: die.chance(80), showToUniversity: die.chance(50), invite: die.chance(30) },
      }),
  ],
  apply: [
    7,
    async (world, die) => {
      const [email, course] = [die.pick(world.addresses), die.pick([...COURSES, "FullStack"])];
      const answers = { showToEmployers: die.chance(85), showToUniversity: die.chance(70) };
      const known = (await world.people()).find((person) => person.email === email);
      await (known && die.chance(70) ? world.asStudent(known) : world.visitor).admissions.submitBootcampApplication({
        ...{ ...NAME, ...NO_ANSWERS, ...answers, email, course, relocate: "notWilling", hearAbout: "Other" },
        ...{ seeksWork: "yes", bootCamp: "dojo", acceptTerms: true, resume: new File([resume], "resume.pdf") },
      });
      const [sent] = await world.rows(
        "applications",
        `submitted_at = '${new Date().toISOString()}' and email = '${email}'`,
        "id",
      );
      if (!sent?.merged_at) return;
      noteOwnWord(world, sent.candidate_id, "employers", answers.showToEmployers);
      noteOwnWord(world, sent.candidate_id, "university", answers.showToUniversity);
    },
  ],
  confirm: [
    4,
    async (world, die) => {
      const { id, email } = die.pick(await world.people());
      await world.visitor.admissions.confirmApplication({ token: await tokenOf(world, email, "confirm") });
      const answers = await world.sql("select * from consents where candidate_id = $1 and at = $2", id, new Date());
      for (const { audience, granted } of answers) noteOwnWord(world, id, audience, granted);
    },
  ],
  sit: [
    5,
    async (world, die) => {
      const person = die.pick(await world.people());
      const { assessments } = world.asStudent(person);
      const request = { ...NAME, email: person.email, course: die.pick(COURSES), track: "bootcamp", acceptTerms: true };
      const { id } = await assessments.startAttempt(request);
      if (die.chance(75)) {
        await world.sql(
          `insert into answers (attempt_id, question_id, answer)
            select t.id, (q->>'id')::uuid, jsonb_build_object('optionId', q->'rightOptionId')
            from attempts t join assessment_versions v on v.id = version_id, jsonb_array_elements(questions) q
            where t.id = $1 and q->>'kind' = 'choice' on conflict do nothing`,
          id,
        );
      }
      if (die.chance(85)) await assessments.submitAttempt({ id });
    },
  ],
  disown: [
    2,
    async (world, die) =>
      world.visitor.assessments.disownAttempt({
        token: await tokenOf(world, die.pick(await world.people()).email, "assessment"),
      }),
  ],
  "rule on a dispute": [
    2,
    async (world, die) => {
      const { id } = die.pick(await world.rows("attempts", "disowned_at is not null", "started_at"));
      await world.admin.reviews.settleDispute({ id, ruling: die.pick(["upheld", "set_aside"]) });
    },
  ],
  "switch automatic seats": [
    1,
    (world, die) => world.admin.admissions.setAdmissionRules({ automaticSeats: die.chance(40), retryWaitDays: 2 }),
  ],
  decide: [
    12,
    async (world, die) => {
      const cases = die.some(await world.rows("admission_cases", "true", "since"), 4);
      const outcome = die.pick(["admitted", "admitted", "admitted", "held", "rejected"]);
      const cohortId = die.chance(85) ? die.pick([...world.cohorts, world.cohorts[0], world.cohorts[0]]).id : undefined;
      if (cases.length === 0) throw new NothingToDo();
      // A batch skips people. It is never refused as a whole for one of them.
      await world.admin.admissions.decide({ caseIds: cases.map(({ id }) => id), outcome, cohortId }).catch((error) => {
        throw error.status === 409 ? new Error(`A batch was refused: ${error.message}`) : error;
      });
    },
  ],
  decline: [
    2,
    async (world, die) =>
      world.visitor.admissions.declineSeat({
        token: await tokenOf(world, die.pick(await world.people()).email, "seat"),
      }),
  ],
  seat: [
    5,
    async (world, die) =>
      world.admin.admissions.admitToCohort({
        id: die.pick(await world.people()).id,
        cohortId: die.pick(world.cohorts).id,
      }),
  ],
  pay: [
    2,
    async (world, die) => {
      const [{ email }, { id: cohortId, course }] = [die.pick(await world.people()), die.pick(world.cohorts)];
      await world.admin.payments.recordPayment({ email, course, cohortId, amountCents: 1000, method: "transfer" });
    },
  ],
  refund: [
    1,
    async (world, die) => {
      const { id } = die.pick(
        await world.sql("select id from orders where candidate_id = any($1) order by number", [...world.ids]),
      );
      await world.admin.payments.refundOrder({ id, amountCents: 100, withdraw: true });
    },
  ],
  end: [
    7,
    async (world, die) => {
      const chosen = die.some(await seats(world, "status = 'enrolled'"), 2);
      const on = die.chance(30) ? today(-die.between(1, 6)) : undefined;
      const ending = { status: die.pick(ENDINGS), on, makeAvailable: die.chance(70), notify: true };
      if (chosen.length === 0) throw new NothingToDo();
      await world.admin.training.endEnrolments({ enrolmentIds: chosen.map(({ id }) => id), ...ending });
    },
  ],
  "undo an ending": [
    4,
    async (world, die) =>
      world.admin.training.undoEnding({
        enrolmentId: die.pick(await seats(world, "status not in ('enrolled', 'released')")).id,
      }),
  ],
  move: [
    5,
    async (world, die) => {
      const { id } = die.pick(await seats(world, "status in ('enrolled', 'deferred')"));
      await world.admin.training.moveEnrolment({ enrolmentId: id, cohortId: die.pick(world.cohorts).id });
    },
  ],
  "undo a move": [
    3,
    async (world, die) =>
      world.admin.training.takeBackMove({
        enrolmentId: die.pick(await seats(world, "status = 'enrolled' and moved_from_id is not null")).id,
      }),
  ],
  resize: [
    2,
    (world, die) => world.admin.training.editCohort({ ...die.pick(world.cohorts), capacity: die.between(1, 3) }),
  ],
  grade: [
    3,
    async (world, die) => {
      const skills = Array.from({ length: 5 }, () => (die.chance(60) ? die.between(40, 100) : null));
      await world.admin.training.saveGrades({
        id: die.pick(await world.people()).id,
        skills,
        overall: die.chance(20) ? 77 : null,
      });
    },
  ],
  list: [
    6,
    async (world, die) =>
      world.admin.candidates.setAvailability({ id: die.pick(await world.people()).id, available: die.chance(85) }),
  ],
  consent: [
    5,
    async (world, die) => {
      const [person, audience, granted] = [die.pick(await world.people()), die.pick(AUDIENCES), die.chance(70)];
      await world.asStudent(person).candidates.setConsent({ audience, granted });
      noteOwnWord(world, person.id, audience, granted);
    },
  ],
  "consent by link": [
    2,
    async (world, die) => {
      const [{ id, email }, audience, granted] = [die.pick(await world.people()), die.pick(AUDIENCES), die.chance(50)];
      await world.visitor.ownData.requestPrivacyLink({ email });
      await world.visitor.ownData.setConsentByLink({
        token: await tokenOf(world, email, "your-data"),
        audience,
        granted,
      });
      noteOwnWord(world, id, audience, granted);
    },
  ],
  edit: [
    7,
    async (world, die) => {
      const changes = [
        ...[{ role: "CAS" }, { role: "PT" }, { course: die.pick(COURSES) }, { email: die.pick(world.addresses) }],
        ...[{ showToEmployers: true }, { showToEmployers: false }, { showToUniversity: true }],
        { universityId: die.pick([...world.universities, undefined]) },
      ];
      const before = die.pick(await world.people());
      await edit(world, before.id, Object.assign({}, ...die.some(changes, 3)));
      const [after] = await world.sql("select * from candidates where id = $1", before.id);
      const moved =
        before.shared_with_university && before.university_id && after.university_id !== before.university_id;
      if (moved) expect(after.shared_with_university, "consent for another university").toBe(false);
    },
  ],
  bulk: [
    4,
    async (world, die) => {
      const ids = die.some(await world.people(), 4).map(({ id }) => id);
      const action = die.pick(["available", "available", "unavailable", "seat", "university", "invite"]);
      const choices = { cohortId: die.pick(world.cohorts).id, universityId: die.pick(world.universities) };
      await world.admin.records.actOnCandidates({ action, ids, ...choices });
    },
  ],
  sheet: [
    9,
    async (world, die) => {
      const { given, preview } = await sheet(world, die);
      const counts = ({ created, updated, unchanged, errors }) => ({ created, updated, unchanged, errors });
      const imported = await world.admin.spreadsheets.importCandidates(given).catch((error) => error);
      if (world.alone)
        expect(counts(imported), `the import of ${await given.file.text()}: ${imported.message}`).toEqual(
          counts(preview),
        );
      else if (imported instanceof Error) throw imported;
      pass(1);
      const again = await world.admin.spreadsheets.importCandidates({ ...given, dryRun: true });
      if (world.alone)
        expect(
          [...again.changes, ...again.errors.filter(({ blocks }) => blocks)].map((left) => JSON.stringify(left)).join(),
          `a second import of ${await given.file.text()}, after ${JSON.stringify(preview.changes)}`,
        ).toBe("");
    },
  ],
  merge: [
    3,
    async (world, die) => {
      const people = await world.people();
      const pair = { id: die.pick(people).id, otherId: die.pick(people).id };
      const { version } = await world.admin.records.previewMerge(pair);
      await world.admin.records.mergeCandidates({ ...pair, version });
      for (const audience of AUDIENCES) {
        if (world.ownNoes.delete(`${pair.otherId} ${audience}`)) noteOwnWord(world, pair.id, audience, false);
      }
    },
  ],
  erase: [1, async (world, die) => world.admin.privacy.eraseCandidate({ id: die.pick(await world.people()).id })],
};
