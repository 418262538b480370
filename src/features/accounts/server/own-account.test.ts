import sharp from "sharp";
import { expect, test } from "vitest";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { formOf, PASSWORD, passwordPair, sidewaysPhoto } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { apply, invitePartner } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");

const NAME = { first: "Other", last: "Partner" };
const signIn = async (email: string) =>
  (await school.visitor().send("POST", "/api/auth/sign-in/email", { email, password: PASSWORD })).status;
const confirm = async (address: string) =>
  school.visitor().send("POST", `address-changes/${await school.token(address, "confirm-email")}`);

test("international and local phone numbers are kept as typed, and nonsense is refused", async () => {
  const hr = await school.as("hr");
  const save = (phone: string) => hr.send("PUT", "account", { ...NAME, email: "hr@example.com", phone });
  for (const phone of ["+44 20 7946 0123", "(202) 555-0143", "020 7946 0123 ext. 12"]) {
    await save(phone);
    expect((await hr.ok("GET", "account")).phone).toBe(phone);
  }
  for (const phone of ["call me", "+44 20", "123"])
    expect((await save(phone)).body.fields.phone).toContain("valid phone number");
});

test("a manager renames the company and an HR user cannot, and nobody changes their own role", async () => {
  const [hr, employer] = [await school.as("hr"), await school.as("employer")];
  await hr.ok("PUT", "account", { ...NAME, email: "hr@example.com", organizationName: "Mine", role: "admin" });
  expect(await hr.ok("GET", "account")).toMatchObject({ organization: "Birch & Vale", role: "hr" });
  await employer.ok("PUT", "account", {
    ...NAME,
    email: "employer@example.com",
    organizationName: "Birch, Vale",
    industries: ["Retail"],
  });
  expect((await hr.ok("GET", "account")).organization).toBe("Birch, Vale");
  expect((await employer.ok("GET", "account")).industries).toEqual(["Retail"]);
});

test("a photo is turned upright, replaces the last one and can be removed", async () => {
  const email = "pictured@example.com";
  const user = await invitePartner(school, admin, email);
  const save = (fields: object) => user.send("PUT", "account", formOf({ ...NAME, email, ...fields }));
  const kept = async () => (await school.sql("select from files where user_id = $1", user.userId)).length;
  const photo = new File([await sidewaysPhoto()], "me.jpg");
  for (const fields of [{ photo }, { photo }, {}]) await save(fields);
  const { bytes } = await user.send("GET", (await user.ok("GET", "account")).photoUrl);
  expect([await sharp(bytes).metadata(), await kept()]).toMatchObject([{ width: 300, height: 400 }, 1]);
  expect((await save({ photo: new File(["no picture"], "me.png") })).body.fields.photo).toContain(
    "Use JPEG, PNG, HEIC or WebP",
  );
  await save({ removePhoto: "true" });
  expect([(await user.ok("GET", "account")).photoUrl, await kept()]).toEqual([null, 0]);
});

test("a new address takes the password, and counts only once its own link is used", async () => {
  const user = await invitePartner(school, admin, "old@example.com");
  const move = (email: string, currentPassword?: string) =>
    user.send("PUT", "account", { ...NAME, email, currentPassword });
  expect((await move("first@example.com")).body.fields).toHaveProperty("currentPassword");
  expect((await move("first@gmail.com", PASSWORD)).body.fields).toEqual({ email: "Work email required" });
  await move("first@example.com", PASSWORD);
  await move("Second@example.com", PASSWORD);
  expect([await signIn("old@example.com"), await signIn("second@example.com")]).toEqual([200, 401]);
  expect((await school.mailTo("old@example.com"))[0].text).toContain("moves to second@example.com");

  expect((await confirm("first@example.com")).status).toBe(410);
  await school.visitor().ok("POST", "password-resets", { email: "old@example.com" });
  expect((await confirm("second@example.com")).status).toBe(200);
  expect([await signIn("old@example.com"), await signIn("second@example.com")]).toEqual([401, 200]);
  expect(
    (await school.visitor().send("GET", `password-resets/${await school.token("old@example.com", "reset")}`)).status,
  ).toBe(410);
});

test("a change is stopped by a taken address, by cancelling and by a new password", async () => {
  const user = await invitePartner(school, admin, "stays@example.com");
  const move = (email: string) => user.ok("PUT", "account", { ...NAME, email, currentPassword: PASSWORD });
  await move("rival@example.com");
  expect((await confirm("rival@example.com")).status).toBe(409);
  await move("cancelled@example.com");
  await user.ok("DELETE", "account/pending-email");
  expect((await confirm("cancelled@example.com")).status).toBe(410);
  await move("thief@example.com");
  await user.ok("PUT", "account/password", { currentPassword: PASSWORD, ...passwordPair("Higher-Ground-58") });
  expect((await confirm("thief@example.com")).status).toBe(410);
  expect(await user.ok("GET", "account")).toMatchObject({ email: "stays@example.com", pendingEmail: null });
});

test("a student's name, photo and address change in their one record, but never onto somebody else's", async () => {
  const student = await school.as("student");
  const before = await school.recordOf("student@example.com");
  const photo = new File([await sidewaysPhoto()], "me.jpg");
  const move = (email: string) =>
    student.ok(
      "PUT",
      "account",
      formOf({ first: "Amara", last: "Reyl", email, photo, currentPassword: DEMO_PASSWORD }),
    );
  await apply(school, "applicant@example.com");
  await move("applicant@example.com");
  expect((await confirm("applicant@example.com")).status).toBe(409);
  await move("amara@example.com");
  await confirm("amara@example.com");
  const after = await school.recordOf("amara@example.com");
  expect([after.id, after.last, after.photo_file_id === before.photo_file_id]).toEqual([before.id, "Reyl", false]);
  expect((await student.send("GET", `candidates/${after.id}/photo`)).status).toBe(200);
});
