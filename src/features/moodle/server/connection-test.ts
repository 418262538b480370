import { isNotNull } from "drizzle-orm";
import { explainFailure } from "~/features/moodle/failures";
import { lacksRange } from "~/features/moodle/grade-rules";
import type { Finding } from "~/features/moodle/schemas";
import { programmes } from "~/features/school/server/tables";
import type { MoodleConfig } from "~/platform/server/config";
import type { MoodleScope } from "./accounts";
import { failedWith, isOutage, MoodleError } from "./client";
import {
  createUser,
  deleteUser,
  enrol,
  FUNCTIONS,
  findUsers,
  missingFunctions,
  readGradeReport,
  readSiteInfo,
  unenrol,
  updateUser,
} from "./functions";
import { moodleAccounts } from "./tables";

// Moodle checks a permission before it looks at the data. So a call that it must refuse shows whether the token's user
// has the permission, and changes nothing.

/** No user and no role has this id. */
const NOBODY = 0;

const BLANK_USER = { username: "foothold-connection-test", firstname: "", lastname: "", email: "", idnumber: "" };

const fine = (subject: string, detail = "Allowed."): Finding => ({ subject, verdict: "fine", detail });

const problem = (subject: string, detail: string): Finding => ({ subject, verdict: "problem", detail });

const unknown = (subject: string, detail: string): Finding => ({ subject, verdict: "unknown", detail });

/** An outage ends the whole test. */
function findingOf(error: unknown, subject: string, permission: string, expected: string[] = []): Finding {
  if (!(error instanceof MoodleError) || isOutage(error)) throw error;
  if (expected.includes(error.reason)) return fine(subject);
  if (error.reason === "accessexception") return unknown(subject, "Not tested, because its function is missing.");
  if (error.reason.startsWith("nopermission")) return problem(subject, `The token's user needs ${permission}.`);
  return problem(subject, explainFailure(error.code));
}

function probe(subject: string, permission: string, call: Promise<unknown>, ...expected: string[]): Promise<Finding> {
  return call.then(
    () => fine(subject),
    (error) => findingOf(error, subject, permission, expected),
  );
}

async function* testCourse(
  moodle: MoodleConfig,
  name: string,
  courseid: number,
  seen: number[],
): AsyncGenerator<Finding> {
  const subject = (action: string): string => `${name}: ${action} course ${courseid}`;
  const reading = subject("reading grades in");
  try {
    const report = await readGradeReport(moodle, courseid);
    seen.push(...report.slice(0, 1).map(({ userid }) => userid));
    yield report.some(({ gradeitems }) => gradeitems.some(lacksRange))
      ? problem(reading, "Some grades come without their range. Switch on “Show ranges” for the course's user report.")
      : fine(reading);
  } catch (error) {
    yield findingOf(error, reading, "gradereport/user:view and moodle/grade:viewall");
    if (failedWith(error, "invalidrecord", "invalidcourseid", "requireloginerror")) return;
  }
  const nobody = { userid: NOBODY, roleid: NOBODY, courseid, suspend: 0 };
  yield probe(subject("enrolling in"), "enrol/manual:enrol", enrol(moodle, nobody), "wsusercannotassign");
  yield probe(
    subject("unenrolling from"),
    "enrol/manual:unenrol",
    unenrol(moodle, NOBODY, courseid),
    "invalidparameter",
  );
}

/** An empty look-up proves something only when the account is known to be there. */
async function testLookUp({ db, moodle }: MoodleScope, seen: number[]): Promise<Finding> {
  const subject = "Finding accounts";
  const linked = await db.select().from(moodleAccounts).where(isNotNull(moodleAccounts.moodleUserId)).limit(5);
  const known = seen.length > 0 ? seen : linked.flatMap(({ moodleUserId }) => moodleUserId ?? []);
  if (known.length === 0) return unknown(subject, "This can be tested once a course has a student.");
  const lookUp = findUsers(moodle, "id", known).then((users) => {
    if (users.length === 0) throw new MoodleError("hidden");
  });
  return probe(subject, "moodle/user:viewdetails", lookUp);
}

async function* testSite(moodle: MoodleConfig): AsyncGenerator<Finding> {
  try {
    const { sitename, username, functions } = await readSiteInfo(moodle);
    yield fine("Connection", `Reached ${sitename} as ${username}.`);
    const missing = missingFunctions(functions);
    yield missing.length > 0
      ? problem("Functions", `Add to the token's service: ${missing.join(", ")}.`)
      : fine("Functions", "The token's service has all that Foothold calls.");
  } catch (error) {
    if (!failedWith(error, "accessexception")) throw error;
    yield problem(
      "Functions",
      `Add ${FUNCTIONS.siteInfo} to the token's service. If it is there, the token has expired or its user may not use the service.`,
    );
  }
}

async function* testAll(scope: MoodleScope): AsyncGenerator<Finding> {
  const { db, moodle } = scope;
  yield* testSite(moodle);
  yield probe("Creating accounts", "moodle/user:create", createUser(moodle, BLANK_USER), "invalidparameter");
  yield probe("Updating accounts", "moodle/user:update", updateUser(moodle, NOBODY, {}), "invaliduserid");
  yield probe("Deleting accounts", "moodle/user:delete", deleteUser(moodle, NOBODY), "invaliduser", "invalidrecord");
  const seen: number[] = [];
  for (const { name, moodleCourseId } of await db.select().from(programmes).orderBy(programmes.position)) {
    if (moodleCourseId) yield* testCourse(moodle, name, moodleCourseId, seen);
  }
  yield testLookUp(scope, seen);
  yield unknown(
    "Assigning the student role",
    "Only a real enrollment shows this. A refusal will be listed on this page.",
  );
}

export async function testConnection(scope: MoodleScope): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    for await (const finding of testAll(scope)) findings.push(finding);
  } catch (error) {
    if (!(error instanceof MoodleError)) throw error;
    return [problem("Connection", explainFailure(error.code))];
  }
  return findings;
}
