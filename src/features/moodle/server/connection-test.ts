import { explainFailure } from "~/features/moodle/failures";
import type { Finding } from "~/features/moodle/schemas";
import { programmes } from "~/features/school/server/tables";
import type { MoodleConfig } from "~/platform/server/config";
import { readSettings } from "~/platform/server/settings";
import type { MoodleScope } from "./accounts";
import { failedWith, MoodleError } from "./client";
import { fine, probe, problem, unknown } from "./findings";
import { createUser, deleteUser, FUNCTIONS, missingFunctions, readSiteInfo, updateUser } from "./functions";
import { rehearse } from "./rehearsal";

// Moodle checks a permission before it looks at the data. So a call that it must refuse shows whether the token's user
// has the permission. A trial account is made only once it is known that it can be deleted.

/** No user and no role has this id. */
const NOBODY = 0;

const BLANK_USER = { username: "foothold-connection-test", firstname: "", lastname: "", email: "", idnumber: "" };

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
    // Moodle deletes an expired token as it turns it down, so a second call tells the two apart.
    await readSiteInfo(moodle).catch((again) => failedWith(again, "accessexception") || Promise.reject(again));
    yield problem(
      "Functions",
      `Add ${FUNCTIONS.siteInfo} to the token's service. If it is there, check that the service is enabled and lists the token's user, and that the user has webservice/rest:use.`,
    );
  }
}

async function* testAll({ db, moodle }: MoodleScope, testerAddress: string): AsyncGenerator<Finding> {
  const basics: Finding[] = [];
  for await (const finding of testSite(moodle)) basics.push(finding);
  basics.push(
    await probe("Creating accounts", "moodle/user:create", createUser(moodle, BLANK_USER), "invalidparameter"),
    await probe("Updating accounts", "moodle/user:update", updateUser(moodle, NOBODY, {}), "invaliduserid"),
    await probe("Deleting accounts", "moodle/user:delete", deleteUser(moodle, NOBODY), "invaliduser", "invalidrecord"),
  );
  yield* basics;
  if (basics.some(({ verdict }) => verdict !== "fine")) {
    yield unknown("Accounts, courses and mail", "These are tested once the problems above are mended.");
    return;
  }
  const courses = (await db.select().from(programmes).orderBy(programmes.position)).flatMap(
    ({ name, moodleCourseId: id }) => (id ? { name, id } : []),
  );
  yield* rehearse(moodle, { courses, testerAddress, roleid: (await readSettings(db)).moodleRoleId });
}

export async function testConnection(scope: MoodleScope, testerAddress: string): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    for await (const finding of testAll(scope, testerAddress)) findings.push(finding);
  } catch (error) {
    if (!(error instanceof MoodleError)) throw error;
    return [problem("Connection", explainFailure(error.code))];
  }
  return findings;
}
