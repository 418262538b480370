import { expect, test } from "vitest";
import { noteChange } from "~/features/candidates/server/life/changes";
import { releaseSeats } from "~/features/training/server/seats";
import { openSchoolWithMoodle } from "~tests/support/moodle/school";
import { formOf, PASSWORD } from "~tests/support/samples";
import { acceptInvitation, apply, confirm, sitExam } from "~tests/support/steps";
import { addToMoodle } from "./sync";

const { moodle, site, school, admin, cohortId, work, failures, seat, importRows, transact } =
  await openSchoolWithMoodle();

const existing = (email: string, firstname = "Sam", lastname = "Okoro", username = `user${site.users.length}`) =>
  site.addUser({ email, firstname, lastname, username });

async function change(id: string, statement: string) {
  await school.sql(statement, id);
  await transact((scope) => noteChange(scope, "seats", [id]));
  await work();
}

async function endAs(id: string, status: string) {
  const [enrolment] = await school.sql("select id from enrolments where candidate_id = $1", id);
  if (status === "enrolled") await admin.ok("DELETE", `enrolments/${enrolment.id}/ending`);
  else await admin.ok("POST", "enrolment-endings", { enrolmentIds: [enrolment.id], status });
  await work();
}

const erase = (id: string) => admin.ok("DELETE", `candidates/${id}`);

const accountRows = (id: string) => school.sql("select * from moodle_accounts where candidate_id = $1", id);

test("a pass earns the account and the course once the address is confirmed, and a fail earns nothing", async () => {
  const [email, failed] = ["passed@example.com", "failed@example.com"];
  const { visitor } = await apply(school, failed);
  await confirm(school, failed);
  await sitExam(visitor, failed, 3);
  await sitExam(school.visitor(), email, 24);
  await work();
  expect(moodle.requests).toEqual([]);

  const student = await acceptInvitation(school, email);
  expect(await student.ok("GET", "moodle/link")).toEqual({ moodleUrl: moodle.url });
  await work();
  expect(site.users).toMatchObject([{ username: email, email, firstname: "Sam", lastname: "Okoro" }]);
  expect([site.statusOf(email, 2), site.statusOf(email, 3)]).toEqual(["active", undefined]);
  expect(site.passwordsMailed).toEqual([email]);
  expect(JSON.stringify(moodle.requests)).not.toContain('"password"');
  expect(await student.ok("GET", "moodle/link")).toEqual({
    moodleUrl: `${moodle.url}/course/view.php?id=2`,
    maySetPassword: true,
  });

  const edit = { first: "Samira", last: "Okoro", email: "moved@example.com", currentPassword: PASSWORD };
  await student.ok("PUT", "account", formOf(edit));
  await work();
  expect(site.users).toMatchObject([{ email, firstname: "Samira" }]);
  await student.ok("POST", `address-changes/${await school.token(edit.email, "confirm-email")}`);
  await work();
  expect(site.users).toMatchObject([{ username: email, email: edit.email }]);
});

test("a pass under a confirmed address is sent at once, and is taken back once a dispute sets it aside", async () => {
  const email = "confirmed@example.com";
  const { visitor } = await apply(school, email);
  await confirm(school, email);
  const attempt = await sitExam(visitor, email, 24);
  await visitor.ok("POST", `attempt-links/${await school.token(email, "assessment")}/disown`);
  await work();
  expect(site.statusOf(email)).toBe("active");
  await admin.ok("PUT", `attempt-reviews/${attempt.id}/dispute`, { ruling: "set_aside" });
  await work();
  expect(site.statusOf(email)).toBe("suspended");
});

test("a seat counts from when the application is confirmed, until it is given up", async () => {
  const email = "seated@example.com";
  const { id } = await apply(school, email);
  await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId });
  await work();
  expect(site.withAddress(email)).toEqual([]);
  await confirm(school, email);
  await work();
  expect(site.statusOf(email)).toBe("active");

  const [enrolment] = await school.sql("select id from enrolments where candidate_id = $1", id);
  await transact((scope) => releaseSeats(scope, [enrolment.id], "Declined the seat."));
  await work();
  expect(site.statusOf(email)).toBe("suspended");
  await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId });
  await work();
  expect(site.statusOf(email)).toBe("active");
});

test("withdrawing and deferring suspend, undoing resumes, and graduates keep the course", async () => {
  const email = "leaver@example.com";
  const id = await seat(email);
  await work();
  const seen = [];
  for (const status of ["withdrawn", "enrolled", "deferred", "enrolled"]) {
    await endAs(id, status);
    seen.push(site.statusOf(email));
  }
  expect(seen).toEqual(["suspended", "active", "suspended", "active"]);

  moodle.requests.length = 0;
  await change(id, "update enrolments set status = 'graduated', ended_at = now() where candidate_id = $1");
  expect(moodle.requests.map(({ form }) => form.wsfunction)).toEqual(["core_user_get_users_by_field"]);
});

test("an import sends nobody without a cohort or from a past one, and an admin's addition needs no seat", async () => {
  const sheet =
    "first,last,email,cohort,cohort start,cohort end,status\nOld,Hand,alum@example.com,Past,2020-01-06,2020-02-14,graduated\nNo,Seat,plain@example.com,,,,";
  const report = await admin.ok("POST", "candidates/import", formOf({ file: new File([sheet], "people.csv") }));
  expect(report.created).toBe(2);
  expect((await admin.ok("GET", "moodle")).accounts.queued).toBe(0);

  const { id, programme_id } = await school.recordOf("plain@example.com");
  await transact((scope) => addToMoodle(scope, { candidateId: id, programmeId: programme_id }));
  await work();
  expect(site.statusOf("plain@example.com")).toBe("active");
});

test("addresses and names that Moodle would refuse as they are still get an account each", async () => {
  const addresses = ["ann+x@example.com", "ann_x@example.com", "o'neil@example.com"];
  await importRows(...addresses.map((email) => `<b>Zoë</b>,李 & Co,${email},Moodle cohort`));
  await work();
  const made = addresses.flatMap((email) => site.withAddress(email));
  expect(made.map(({ email, lastname }) => [site.statusOf(email), lastname])).toEqual(
    Array(3).fill(["active", "李 & Co"]),
  );
  expect(new Set(made.map(({ username }) => username)).size).toBe(3);
});

test("an existing account is adopted, whatever its capitals, and erasure only takes it out of the course", async () => {
  const user = existing("Jose@Example.com", "José María", "Núñez");
  site.courses.get(3).enrolments.set(user.id, { status: "active" });
  const id = await seat("jose@example.com", "Jose", "Nunez");
  await work();
  expect(site.statusOf(user.email)).toBe("active");
  expect(site.withAddress(user.email)).toMatchObject([{ id: user.id, firstname: "José María" }]);

  await erase(id);
  await work();
  expect([user.deleted, site.statusOf(user.email, 2), site.statusOf(user.email, 3)]).toEqual([
    false,
    undefined,
    "active",
  ]);
  expect(await accountRows(id)).toEqual([]);
});

test("a mistyped address does not take over a stranger's account", async () => {
  const stranger = existing("j.smith@example.com", "Joan", "Smith");
  const before = { ...stranger };
  const id = await seat(stranger.email, "Jim", "Smith");
  await work();
  expect((await admin.ok("GET", "moodle")).stuck).toMatchObject([{ name: "Jim Smith", failure: "moodle:othername" }]);

  await change(id, "update candidates set email = 'jim.smith@example.com' where id = $1");
  expect([site.statusOf(stranger.email), site.statusOf("jim.smith@example.com")]).toEqual([undefined, "active"]);
  expect(stranger).toEqual(before);
  expect((await admin.ok("GET", "moodle")).stuck).toEqual([]);
});

test("a timeout after a create that succeeded makes one account, which is still known to be ours", async () => {
  const email = "timeout@example.com";
  moodle.swallow = "core_user_create_users";
  const id = await seat(email);
  await work();
  expect(await failures()).toEqual(["moodle:timeout"]);
  await work({ retry: true });
  expect(site.passwordsMailed.filter((address) => address === email)).toHaveLength(1);
  expect(site.statusOf(email)).toBe("active");
  await erase(id);
  await work();
  expect(site.withAddress(email)).toEqual([]);
});

test("somebody who is erased before the lost reply is made up for is removed all the same", async () => {
  const email = "lost@example.com";
  moodle.swallow = "core_user_create_users";
  const id = await seat(email);
  await work();
  expect(site.withAddress(email)).toHaveLength(1);
  await erase(id);
  await work({ retry: true });
  expect([site.withAddress(email), await failures(), await accountRows(id)]).toEqual([[], [], []]);
});

test("with Moodle down nothing is lost, and the first pull that gets through finishes even what was given up", async () => {
  const leaver = await seat("quenby@example.com", "Quenby", "Xanthos");
  await work();
  moodle.outage = "drop";
  await erase(leaver);
  await seat("joiner@example.com");
  await work();
  expect((await admin.ok("GET", "failed-jobs")).items).toMatchObject([{ kind: "sync-moodle", count: 2, givenUp: 2 }]);
  expect(JSON.stringify(await accountRows(leaver))).not.toMatch(/quenby|xanthos/i);

  moodle.outage = undefined;
  await admin.ok("POST", "moodle/pull");
  await work();
  expect([site.withAddress("quenby@example.com"), site.statusOf("joiner@example.com")]).toEqual([[], "active"]);
  expect(await failures()).toEqual([]);
});

test("an erasure made while Moodle was not configured reaches it later", async () => {
  const id = await seat("meanwhile@example.com");
  await work();
  const { config } = school.services;
  const connection = config.moodle;
  config.moodle = undefined;
  await erase(id);
  await seat("unsent@example.com");
  expect((await admin.ok("GET", "moodle")).accounts.queued).toBe(0);
  expect(await admin.ok("GET", "moodle/link")).toEqual({ moodleUrl: null });
  config.moodle = connection;
  await admin.ok("POST", "moodle/pull");
  await work();
  expect(site.withAddress("meanwhile@example.com")).toEqual([]);
});

test("erasure spares whoever has the stored id now, and accepts that the account is already gone", async () => {
  const ids = [await seat("restored@example.com"), await seat("gone@example.com")];
  await work();
  const other = Object.assign(site.withAddress("restored@example.com")[0], {
    username: "dean",
    email: "dean@example.com",
    idnumber: "",
  });
  site.withAddress("gone@example.com")[0].deleted = true;
  for (const id of ids) await erase(id);
  await work();
  expect([other.deleted, site.statusOf(other.email), await failures()]).toEqual([false, "active", []]);
});

test.each(["moodle/user:viewdetails", "moodle/user:viewalldetails"])(
  "without %s a look-up is not taken to mean that nobody is there",
  async (capability) => {
    const [old, leaver] = ["old", "leaver"].map((name) => `${name}.${capability.split(":")[1]}@example.com`);
    const leaverId = await seat(leaver);
    await work();
    existing(old);
    site.denied.add(capability);
    await seat(old);
    await erase(leaverId);
    await work();
    expect(await failures()).toEqual(
      capability.endsWith("alldetails") ? ["moodle:hidden"] : ["moodle:hidden", "moodle:refused"],
    );

    site.denied.clear();
    await work({ retry: true });
    expect([site.withAddress(old).length, site.statusOf(old), site.withAddress(leaver)]).toEqual([1, "active", []]);
  },
);

test("a warning is a failure, and does not hold up a suspension", async () => {
  const id = await seat("before@example.com");
  await work();
  existing("taken@example.com");
  await school.sql("update candidates set email = 'taken@example.com' where id = $1", id);
  await endAs(id, "withdrawn");
  expect(await failures()).toEqual(["moodle:useremailduplicate"]);
  expect(site.statusOf("before@example.com")).toBe("suspended");
});

test("an error inside a 200 reply has a plain cause, and the role is a setting", async () => {
  await admin.ok("PUT", "moodle/role", { roleId: 9 });
  await seat("role@example.com");
  await work();
  const [{ explanation }] = (await admin.ok("GET", "failed-jobs")).items;
  expect(explanation).toContain("may not assign the student role");
  site.assignableRoles.push("9");
  await work({ retry: true });
  expect(site.courses.get(2).enrolments.get(site.withAddress("role@example.com")[0].id).roleid).toBe("9");
  await admin.ok("PUT", "moodle/role", { roleId: 5 });
});

test("a merge keeps the account of the kept address, suspends the other, and erasure removes both", async () => {
  const addresses = ["kept@example.com", "duplicate@example.com"];
  const [kept, duplicate] = [await seat(addresses[0]), await seat(addresses[1])];
  await work();
  const merge = `candidates/${kept}/merges/${duplicate}`;
  await admin.ok("POST", merge, { version: (await admin.ok("GET", merge)).version });
  await work();
  expect(addresses.map((email) => site.statusOf(email))).toEqual(["active", "suspended"]);
  await erase(kept);
  await work();
  expect(addresses.flatMap((email) => site.withAddress(email))).toEqual([]);
});

test("a school that connects later sends its students, and those without a seat only if it asks", async () => {
  const lacking = async () => {
    const { lackingWithSeat, lackingWithoutSeat } = (await admin.ok("GET", "moodle")).accounts;
    return [lackingWithSeat, lackingWithoutSeat];
  };
  const [withSeat, withoutSeat] = await lacking();
  expect(Math.min(withSeat, withoutSeat)).toBeGreaterThan(0);
  const mailed = site.passwordsMailed.length;
  await admin.ok("POST", "moodle/accounts", {});
  await work();
  expect([site.passwordsMailed.length - mailed, ...(await lacking())]).toEqual([withSeat, 0, withoutSeat]);
  await admin.ok("POST", "moodle/accounts", { withoutSeat: true });
  await work();
  expect(site.passwordsMailed.length - mailed).toBe(withSeat + withoutSeat);
  expect(site.withAddress("alum@example.com")).toEqual([]);
});

test("the token travels only in the body, and reaches neither the log nor the page", async () => {
  expect(school.logLines.join()).toContain("moodle:wsusercannotassign");
  const seen = [school.logLines, moodle.requests.map(({ url }) => url), await admin.ok("GET", "moodle")];
  expect(JSON.stringify(seen)).not.toContain(moodle.token);
});

test("an admin's Add Candidate makes the account, and their correction of the address follows", async () => {
  const details = { first: "Ida", last: "Marsh", email: "ida.typo@example.com", course: "Cyber" };
  const { id } = await admin.ok("POST", "candidates", details);
  await work();
  expect(site.statusOf(details.email, 3)).toBe("active");
  const record = await admin.ok("GET", `candidates/${id}/record`);
  await admin.ok("PUT", `candidates/${id}/record`, {
    ...record.details,
    version: record.version,
    email: "ida@example.com",
  });
  await work();
  expect(site.users.filter(({ lastname }) => lastname === "Marsh")).toMatchObject([{ email: "ida@example.com" }]);
});
