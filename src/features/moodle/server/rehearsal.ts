// Takes a trial account through all that a student's will go through, and deletes it.
import { randomBytes } from "node:crypto";
import { lacksRange, withheldTotals } from "~/features/moodle/grade-rules";
import { ITEM_TROUBLES } from "~/features/moodle/labels";
import type { Finding } from "~/features/moodle/schemas";
import { MINUTE_MS } from "~/platform/durations";
import type { MoodleConfig } from "~/platform/server/config";
import { failedWith, MoodleError } from "./client";
import { findingOf, fine, probe, problem, unknown } from "./findings";
import {
  canEnter,
  createUser,
  enrol,
  eraseUser,
  findUsers,
  type GradeReport,
  mailPasswordReset,
  readGradeReport,
  searchByAddress,
  unenrol,
  updateUser,
} from "./functions";

const MARK = "foothold-connection-test";

/** A trial account older than this was left by a test that broke off. */
const LONGEST_TEST_MS = 10 * MINUTE_MS;

interface Trial {
  id: number;
  username: string;
  email: string;
}

interface Plan {
  courses: { id: number; name: string }[];
  roleid: number;
  testerAddress: string;
}

async function findTrial(moodle: MoodleConfig, { id, username, email }: Trial): Promise<void> {
  const marked = await findUsers(moodle, "idnumber", [MARK]);
  const others = [await findUsers(moodle, "id", [id]), await findUsers(moodle, "username", [username])];
  const byAddress = [await findUsers(moodle, "email", [email]), await searchByAddress(moodle, email)];
  if (![marked, ...others, ...byAddress].every((found) => found.some((user) => user.id === id)))
    throw new MoodleError("hidden");
  for (const left of marked) {
    if (Date.now() - Number(/^foothold-test-(\d+)/.exec(left.username)?.[1]) > LONGEST_TEST_MS)
      await eraseUser(moodle, left.id);
  }
}

function judgeGrades(subject: string, report: GradeReport, { id }: Trial): Finding {
  const each = report.map(({ gradeitems }) => gradeitems);
  const trials = report.find(({ userid }) => userid === id)?.gradeitems;
  if (!trials)
    return problem(
      subject,
      "Students are missing from the grade report. Check the student role's ID, and that the role is among Moodle's graded roles.",
    );
  if (each.flat().some(lacksRange) || trials.some(({ grademax }) => grademax == null))
    return problem(subject, ITEM_TROUBLES.unscaled);
  if (each.some((items) => withheldTotals(items).length > 0)) return problem(subject, ITEM_TROUBLES.withheld);
  if (each.flat().some(({ gradeishidden, graderaw }) => gradeishidden && graderaw != null))
    return problem(
      subject,
      "Totals include marks that students cannot see yet. Take moodle/grade:viewhidden from the token's user.",
    );
  return fine(subject);
}

async function* tryCourse(
  moodle: MoodleConfig,
  trial: Trial,
  { id: courseid, name }: Plan["courses"][number],
  roleid: number,
): AsyncGenerator<Finding> {
  const subject = (action: string): string => `${name}: ${action} course ${courseid}`;
  const setSuspended = (suspend: number): Promise<void> =>
    enrol(moodle, { userid: trial.id, courseid, roleid, suspend }).catch((error) => {
      throw failedWith(error, "invalidparameter") ? new MoodleError("invalidcourseid") : error;
    });
  const enrolling = await probe(subject("enrolling in"), "enrol/manual:enrol", setSuspended(0));
  yield enrolling;
  if (enrolling.verdict !== "fine") return;
  yield readGradeReport(moodle, courseid).then(
    (report) => judgeGrades(subject("reading grades in"), report, trial),
    (error) => findingOf(error, subject("reading grades in"), "gradereport/user:view and moodle/grade:viewall"),
  );
  const suspension = setSuspended(1).then(() => canEnter(moodle, trial.id, courseid));
  yield probe(subject("suspending in"), "moodle/course:enrolreview", suspension);
  yield probe(subject("unenrolling from"), "enrol/manual:unenrol", unenrol(moodle, trial.id, courseid));
}

/** With a tag, since the tester may have an account under their own address. */
async function tryMail(moodle: MoodleConfig, { id, username }: Trial, testerAddress: string): Promise<Finding> {
  const [subject, email] = ["Moodle's mail", testerAddress.replace(/(\+[^@]*)?@/, `+moodle${id}@`)];
  try {
    await updateUser(moodle, id, { email });
    await mailPasswordReset(moodle, username);
    return unknown(
      subject,
      `Moodle says that it has mailed ${email} about a password. If that does not arrive, neither will students' passwords.`,
    );
  } catch (error) {
    if (!failedWith(error, "cannotmailconfirm")) return findingOf(error, subject, "moodle/user:update");
    return problem(
      subject,
      `Moodle could not mail ${email}, so students would get no password. Check its outgoing mail, and that it has no “Forgotten password URL”.`,
    );
  }
}

export async function* rehearse(
  moodle: MoodleConfig,
  { courses, roleid, testerAddress }: Plan,
): AsyncGenerator<Finding> {
  const username = `foothold-test-${Date.now()}-${randomBytes(3).toString("hex")}`;
  // Moodle sends nothing to an address that ends in .invalid.
  const details = {
    username,
    email: `${username}@trial.invalid`,
    firstname: "Foothold",
    lastname: "Connection test",
    idnumber: MARK,
  };
  const trial = { ...details, id: await createUser(moodle, details) };
  try {
    yield probe("Finding accounts", "moodle/user:viewdetails", findTrial(moodle, trial));
    for (const course of courses) yield* tryCourse(moodle, trial, course, roleid);
    yield tryMail(moodle, trial, testerAddress);
  } finally {
    await eraseUser(moodle, trial.id);
  }
}
