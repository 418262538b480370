import * as z from "zod";
import type { GradeItem } from "~/features/moodle/grade-rules";
import type { MoodleConfig } from "~/platform/server/config";
import { callMoodle, failedWith, MoodleError, reasonIn } from "./client";

export const FUNCTIONS = {
  siteInfo: "core_webservice_get_site_info",
  findUsers: "core_user_get_users_by_field",
  searchUsers: "core_user_get_users",
  createUsers: "core_user_create_users",
  updateUsers: "core_user_update_users",
  deleteUsers: "core_user_delete_users",
  enrol: "enrol_manual_enrol_users",
  unenrol: "enrol_manual_unenrol_users",
  participants: "core_enrol_get_enrolled_users",
  gradeItems: "gradereport_user_get_grade_items",
  resetPassword: "core_auth_request_password_reset",
} as const;

/** Far below the 1,000 form fields at which PHP stops reading by default. */
const LOOKUP_BATCH = 100;

/** Moodle recalculates a course before it reports on it. */
const GRADES_PATIENCE = 4;

const siteInfo = z.object({
  sitename: z.string(),
  username: z.string(),
  functions: z.array(z.object({ name: z.string() })),
});

export function readSiteInfo(moodle: MoodleConfig): Promise<z.output<typeof siteInfo>> {
  return callMoodle(moodle, FUNCTIONS.siteInfo, {}, siteInfo);
}

/** Those that Foothold calls and the token's service does not offer. */
export function missingFunctions(offered: { name: string }[]): string[] {
  return Object.values(FUNCTIONS).filter((needed) => !offered.some(({ name }) => name === needed));
}

const user = z.object({
  id: z.int(),
  fullname: z.string(),
  username: z.string().optional(),
  email: z.string().toLowerCase().optional(),
  idnumber: z.string().optional(),
  suspended: z.boolean().optional(),
});

export type MoodleUser = z.output<typeof user> & { username: string; email: string };

function inFull({ username, email, ...rest }: z.output<typeof user>): MoodleUser {
  if (username === undefined || email === undefined) throw new MoodleError("hidden");
  return { ...rest, username, email };
}

/** An empty answer may also mean that the token's user is not allowed to see them. */
export async function findUsers(
  moodle: MoodleConfig,
  field: "id" | "idnumber" | "username" | "email",
  wanted: (string | number)[],
): Promise<MoodleUser[]> {
  const found: MoodleUser[] = [];
  for (let from = 0; from < wanted.length; from += LOOKUP_BATCH) {
    const values = wanted.slice(from, from + LOOKUP_BATCH);
    found.push(...(await callMoodle(moodle, FUNCTIONS.findUsers, { field, values }, z.array(user))).map(inFull));
  }
  return found;
}

/** Unlike `findUsers` it ignores capitals, but it takes _ and % for wildcards. */
export async function searchByAddress(moodle: MoodleConfig, value: string): Promise<MoodleUser[]> {
  const criteria = [{ key: "email", value }];
  const { users } = await callMoodle(moodle, FUNCTIONS.searchUsers, { criteria }, z.object({ users: z.array(user) }));
  return users.map(inFull).filter(({ email }) => email === value);
}

type UserFields = Partial<Record<"username" | "firstname" | "lastname" | "email" | "idnumber", string>>;

type UserChanges = Record<string, string | { type: string; value: string }[]>;

/** Moodle makes up the password and mails it, so Foothold never has one. */
export async function createUser(moodle: MoodleConfig, fields: Required<UserFields>): Promise<number> {
  const users = [{ ...fields, createpassword: 1 }];
  const [{ id }] = await callMoodle(moodle, FUNCTIONS.createUsers, { users }, z.tuple([z.object({ id: z.int() })]));
  return id;
}

const warnings = z.object({ warnings: z.array(z.object({ warningcode: z.coerce.string() })) }).nullable();

/** This function reports its failures as warnings. */
export async function updateUser(moodle: MoodleConfig, id: number, fields: UserChanges): Promise<void> {
  const reply = await callMoodle(moodle, FUNCTIONS.updateUsers, { users: [{ id, ...fields }] }, warnings);
  const [warning] = reply?.warnings ?? [];
  if (warning) throw new MoodleError(reasonIn(warning.warningcode));
}

/** Undefined only when Moodle says that the account is gone, which an update of nothing makes it do. */
export async function readUser(moodle: MoodleConfig, id: number): Promise<MoodleUser | undefined> {
  try {
    const [found] = await findUsers(moodle, "id", [id]);
    if (found) return found;
    await updateUser(moodle, id, {});
  } catch (error) {
    if (failedWith(error, "invaliduser", "invaliduserid", "usernotupdateddeleted")) return undefined;
    throw error;
  }
  throw new MoodleError("hidden");
}

export async function deleteUser(moodle: MoodleConfig, id: number): Promise<void> {
  await callMoodle(moodle, FUNCTIONS.deleteUsers, { userids: [id] }, z.null());
}

const PROFILE_FIELDS = [
  ...["middlename", "alternatename", "firstnamephonetic", "lastnamephonetic", "description"],
  ...["city", "address", "phone1", "phone2", "institution", "department"],
];

/** Moodle keeps a deleted user's row, with their name and address. So those go first; the ID number finds it again. */
export async function eraseUser(moodle: MoodleConfig, id: number): Promise<void> {
  await updateUser(moodle, id, {
    ...Object.fromEntries(PROFILE_FIELDS.map((field) => [field, ""])),
    ...{ firstname: "Erased", lastname: "Person", username: `erased-${id}`, email: `erased-${id}@erased.invalid` },
  });
  await deleteUser(moodle, id);
}

export function setPassword(moodle: MoodleConfig, id: number, password: string): Promise<void> {
  return updateUser(moodle, id, { password, preferences: [{ type: "auth_forcepasswordchange", value: "0" }] });
}

/** The one call that fails when Moodle cannot send mail. */
export async function mailPasswordReset(moodle: MoodleConfig, username: string): Promise<void> {
  await callMoodle(moodle, FUNCTIONS.resetPassword, { username }, z.object({ status: z.string() }));
}

/** By whatever enrolment. */
export async function canEnter(moodle: MoodleConfig, userid: number, courseid: number): Promise<boolean> {
  const options = [
    { name: "onlyactive", value: 1 },
    { name: "userfields", value: "id" },
  ];
  const active = await callMoodle(
    moodle,
    FUNCTIONS.participants,
    { courseid, options },
    z.array(z.object({ id: z.int() })),
  );
  return active.some(({ id }) => id === userid);
}

/** For somebody who is enrolled already, this sets whether they are suspended. */
export async function enrol(
  moodle: MoodleConfig,
  enrolment: Record<"userid" | "courseid" | "roleid" | "suspend", number>,
): Promise<void> {
  await callMoodle(moodle, FUNCTIONS.enrol, { enrolments: [enrolment] }, z.null());
}

export async function unenrol(moodle: MoodleConfig, userid: number, courseid: number): Promise<void> {
  await callMoodle(moodle, FUNCTIONS.unenrol, { enrolments: [{ userid, courseid }] }, z.null());
}

const [amount, flag] = [z.number().nullish(), z.boolean().nullish()];

const gradeItem = z.object({
  ...{ id: z.int(), itemname: z.string().nullish(), itemtype: z.string() },
  ...{ iteminstance: amount, categoryid: amount },
  ...{ graderaw: amount, grademin: amount, grademax: amount },
  ...{ gradeishidden: flag, gradehiddenbydate: flag, gradeneedsupdate: flag },
});

const gradeReport = z.object({ usergrades: z.array(z.object({ userid: z.int(), gradeitems: z.array(gradeItem) })) });

export type GradeReport = { userid: number; gradeitems: GradeItem[] }[];

export async function readGradeReport(moodle: MoodleConfig, courseid: number): Promise<GradeReport> {
  const patient = { ...moodle, timeoutMs: moodle.timeoutMs * GRADES_PATIENCE };
  const report = await callMoodle(patient, FUNCTIONS.gradeItems, { courseid, userid: 0 }, gradeReport).catch(
    (error) => {
      throw failedWith(error, "invalidresponse") ? new MoodleError("itemname") : error;
    },
  );
  return report.usergrades;
}
