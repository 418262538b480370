import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { PASSWORD, passwordPair, registrationRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { sweepRegistrations } from "./registrations";

const school = await openSchool("demo");
const admin = await school.as("admin");

const register = (email: string, changes = {}) =>
  school.visitor().send("POST", "registrations", registrationRequest(email, changes));

async function activate(email: string, changes = {}) {
  await register(email, changes);
  const visitor = school.visitor();
  const { user } = await visitor.ok("POST", `registrations/${await school.token(email, "activate")}`, passwordPair());
  const { items } = await admin.ok("GET", "waiting-organizations");
  const { id } = items.find(({ applicant }) => applicant.email === email);
  return {
    visitor,
    user,
    decide: (approved: boolean) => admin.send("PUT", `organizations/${id}/approval`, { approved }),
  };
}

test("free mail, a company's link and a role that cannot register are refused beside their fields", async () => {
  const { body } = await register("ilse@yahoo.co.uk", {
    linkedin: "https://linkedin.com/company/marsh",
    role: "admin",
  });
  expect(body.fields).toEqual({
    email: "Work email required",
    linkedin: "LinkedIn profile url required",
    role: "Please choose Corporate or University.",
  });
});

test("a namesake of an existing company founds its own, and sees nobody until it is approved", async () => {
  const { visitor, user, decide } = await activate("ilse@marsh.example", { organizationName: "Birch & Vale" });
  expect(user.waitsFor).toBe("approval");
  expect((await admin.ok("GET", "waiting-organizations")).items.map(({ hasNamesake }) => hasNamesake)).toEqual([
    false,
    true,
  ]);
  expect((await visitor.ok("GET", "candidates")).total).toBe(0);
  expect((await visitor.ok("GET", "team")).total).toBe(1);
  expect((await visitor.ok("GET", "account")).linkedin).toBe("https://www.linkedin.com/in/made-up-ilse-42");
  expect((await school.mailTo("admin@example.com"))[0].subject).toBe("Birch & Vale is waiting for your approval");

  expect([(await decide(true)).status, (await decide(true)).status, (await decide(false)).status]).toEqual([
    200, 200, 409,
  ]);
  expect((await visitor.ok("GET", "candidates")).total).toBeGreaterThan(0);
  const namesakes = (await admin.ok("GET", "organizations")).items.filter(({ name }) => name === "Birch & Vale");
  expect(new Set(namesakes.map(({ firstContact }) => firstContact.split("@")[1]))).toEqual(
    new Set(["example.com", "marsh.example"]),
  );
  expect((await school.mailTo("ilse@marsh.example")).map(({ subject }) => subject)).toEqual([
    "Birch & Vale is approved at Foothold",
    "Activate your account at Foothold",
  ]);
});

test("declining closes the account, and reactivating it asks for a decision again", async () => {
  const { visitor, user, decide } = await activate("dean@college.example", { role: "university" });
  await decide(false);
  expect((await visitor.send("GET", "account")).status).toBe(401);
  expect((await decide(true)).status).toBe(409);
  await admin.ok("PUT", `users/${user.id}/active`, { active: true });
  expect((await decide(true)).status).toBe(200);
  expect(
    (await (await school.visitor().signIn(user.email, PASSWORD)).ok("GET", "/api/auth/session")).user,
  ).toMatchObject({ role: "university", waitsFor: null });
});

test("a taken address gets the same answer, and only its owner learns why", async () => {
  expect((await register("employer@example.com")).body).toEqual((await register("free@marsh.example")).body);
  expect((await school.mailTo("employer@example.com"))[0].subject).toContain("already have an account");
  expect(await school.token("employer@example.com", "activate")).toBeUndefined();
});

test("a link outlives being opened and a weak password, and used twice at once makes one organization", async () => {
  await register("twice@marsh.example", { organizationName: "Twice" });
  const path = `registrations/${await school.token("twice@marsh.example", "activate")}`;
  await school.visitor().ok("GET", path);
  expect((await school.visitor().send("POST", path, passwordPair("Password1"))).body.fields.password).toContain(
    "too common",
  );
  const replies = await Promise.all([1, 2].map(() => school.visitor().send("POST", path, passwordPair())));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 410]);
  expect(await school.sql("select from organizations where name = 'Twice'")).toHaveLength(1);
});

test("a robot's registration is dropped, and one that is never activated is swept", async () => {
  expect((await register("robot@marsh.example", { fax: "1" })).status).toBe(200);
  expect(await school.mailTo("robot@marsh.example")).toEqual([]);
  await register("idle@marsh.example");
  const left = async (days: number) => {
    await later(days * DAY_MS, () => sweepRegistrations(scopeOf(school.services)));
    return (await school.sql("select from registrations where email = 'idle@marsh.example'")).length;
  };
  expect([await left(2), await left(4)]).toEqual([1, 0]);
});
