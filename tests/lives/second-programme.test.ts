import { expect, test } from "vitest";
import { dayAt } from "~tests/support/classroom";
import { bookInterview } from "~tests/support/hiring";
import { editRecord } from "~tests/support/records";
import { apply, confirm } from "~tests/support/steps";
import { openDoors } from "./doors";

const { school, admin, sheet, newCohort, seat, withdraw, exported } = await openDoors();
const employer = await school.as("employer");
const [finished, cyber, oldCyber] = [
  await newCohort(20, -90),
  await newCohort(20, 30, { course: "Cyber" }),
  await newCohort(20, -400, { course: "Cyber" }),
];

/** A listed graduate with an interview to come. */
async function jobSeeker(email: string) {
  await sheet([
    "email,first,last,cohort,status,overall,available,showToEmployers",
    `${email},Sam,Okoro,${finished.name},Graduated,90,yes,yes`,
  ]);
  const { id } = await school.recordOf(email);
  const interview = `interviews/${await bookInterview(school, employer, email)}`;
  const standing = async () => ({ ...(await exported(id)), interview: (await employer.ok("GET", interview)).state });
  return { id, standing };
}

const UNDISTURBED = {
  course: "FullStack",
  stage: "Available to employers",
  overall: "90",
  available: "yes",
  interview: "booked",
};

test.each(["declined", "held", "rejected"])(
  "a seat in a second program that is %s costs a graduate nothing",
  async (end) => {
    const email = `${end}@example.com`;
    const { standing } = await jobSeeker(email);
    await apply(school, email, { course: "Cyber" });
    await confirm(school, email);
    const caseIds = [(await admin.ok("GET", `admission-cases?q=${email}&course=Cyber`)).items[0].id];
    await admin.ok("POST", "admission-decisions", { caseIds, outcome: "admitted", cohortId: cyber.id });
    expect(await standing()).toMatchObject({ course: "Cyber", interview: "booked" });
    if (end === "declined")
      await school.visitor().ok("POST", `seat-offers/${await school.token(email, "seat")}/decline`);
    else await admin.ok("POST", "admission-decisions", { caseIds, outcome: end });
    expect(await standing()).toMatchObject(UNDISTURBED);
  },
);

test.each(["Withdrawn", "Graduated"])("a row about an old cohort, %s, costs a graduate nothing", async (status) => {
  const email = `old.${status.toLowerCase()}@example.com`;
  const { standing } = await jobSeeker(email);
  const report = await sheet(["email,cohort,status,leftOn", `${email},${oldCyber.name},${status},${dayAt(-380)}`]);
  expect([report.updated, await standing()]).toMatchObject([1, UNDISTURBED]);
});

test("a graduate who withdraws from a repeat is hidden and loses their interviews, as their mail says", async () => {
  const { id, standing } = await jobSeeker("repeater@example.com");
  await withdraw((await seat(id, (await newCohort(5, -3)).id)).id);
  expect(await standing()).toMatchObject({ stage: "Graduated", available: "no", interview: "cancelled" });
});

test("naming another program does not get somebody who withdrew listed", async () => {
  const { id } = await apply(school, "switcher@example.com");
  await withdraw((await seat(id, (await newCohort(5, -3)).id)).id);
  await sheet(["email,course,available", "switcher@example.com,Cyber,yes"]);
  expect((await editRecord(admin, id, { role: "CAS" })).status).toBe(409);
  expect(await exported(id)).toMatchObject({ course: "Cyber", available: "no" });
});
