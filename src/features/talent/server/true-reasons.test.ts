// A reason that is shown to an employer is true.
import { expect, test } from "vitest";
import { skillKey } from "~/platform/skill-key";
import { addRecord, editRecord } from "~tests/support/records";
import { formOf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer, student] = [await school.as("admin"), await school.as("employer"), await school.as("student")];

const listed = (name: string, details: object) =>
  addRecord(admin, `${name}@example.com`, {
    role: "CAS",
    showToEmployers: true,
    course: "Cyber",
    relocate: "notWilling",
    ...details,
  });
const post = (job: object) =>
  employer.ok("POST", "requirements", {
    position: "Full-Stack",
    location: "Ohio",
    timeline: "Immediately",
    openings: 1,
    ...job,
  });
async function matchOf(id: string, job: object) {
  const [{ match }] = (await employer.ok("GET", `requirements/${(await post(job)).id}/matches?ids=${id}`)).items;
  return { ...match, reasons: match.reasons.map(({ text }) => text) };
}

test("other spellings count, and skills that only share words do not", async () => {
  const id = await listed("spelled", {
    skills: "JS, Postgres, Java Script, Machine Vision, Deep Learning, TS/SCI clearance",
  });
  const { reasons } = await matchOf(id, {
    skills: ["JavaScript", "PostgreSQL", "Java", "Machine Learning", "TypeScript"],
  });
  expect(reasons.slice(0, 5)).toEqual([
    "JavaScript is self-declared",
    "PostgreSQL is self-declared",
    "No evidence of Java",
    "No evidence of Machine Learning",
    "No evidence of TypeScript",
  ]);
});

test("a job wants a skill once, however it is spelled", async () => {
  expect((await post({ skills: ["ReactJS", "React", "react js", "JS", "JavaScript"] })).skills).toEqual([
    "ReactJS",
    "JS",
  ]);
});

test("an admin's alias counts at once, in matches, search and the report, and belongs to one skill", async () => {
  const { id } = await school.recordOf("student@example.com");
  await student.ok("PUT", "me/profile/skills", { skills: ["SNOW"] });
  const job = { skills: ["ServiceNow", "Service Now"] };
  expect((await matchOf(id, job)).reasons[0]).toBe("No evidence of ServiceNow");
  const aliases = { name: "ServiceNow", aliases: ["SNOW", "Service Now"] };
  const saved = await admin.ok("POST", "skill-aliases", aliases);
  expect(await admin.ok("POST", "skill-aliases", aliases)).toEqual(saved);
  expect((await matchOf(id, job)).reasons[0]).toBe("ServiceNow is self-declared");
  for (const q of ["servicenow", "service now"])
    expect((await employer.ok("GET", `candidates?q=${q}`)).items).toMatchObject([{ id }]);
  const { skills } = (await admin.ok("GET", "reports/skill-gaps?course=FullStack")).programmes[0];
  expect(skills.filter(({ skill }) => /^Service/.test(skill))).toMatchObject([
    { asked: { numerator: 2 }, have: { numerator: 1 } },
  ]);
  const { body } = await admin.send("POST", "skill-aliases", { name: "Skiing", aliases: ["snow"] });
  expect(body.fields.aliases).toContain("already counts as ServiceNow");
});

test.each([
  ["React", "React.JS"],
  ["python", "Python"],
  ["JS", "JavaScript"],
  ["Amazon Web Services", "AWS"],
])("searching %s finds the people whom the box %s does, also among matches", async (q, skills) => {
  const ids = async (path: string) =>
    (await employer.ok("GET", `${path}&pageSize=100`)).items.map(({ id }) => id).sort();
  const ticked = await ids(`candidates?skills=${skills}`);
  expect(ticked.length).toBeGreaterThan(1);
  expect([await ids(`candidates?q=${q}`), await ids(`requirements/${(await post({})).id}/matches?q=${q}`)]).toEqual([
    ticked,
    ticked,
  ]);
});

test.each(["React.JS", "Java Script", "C++ / C#", "Diseño (UX)", "Node.js; JS", "ASP.NET"])(
  "%s has the same words in SQL",
  async (skill) => {
    expect((await school.sql("select skill_words(array[$1]) as words", skill))[0].words.join(" ")).toBe(
      skillKey(skill),
    );
  },
);

const far = await listed("far", { location: "Seattle" });

test.each([
  [{ location: "Hybrid remote in Austin, TX" }, 0, "Will not relocate to Austin, Texas"],
  [{ location: "Denver, CO (no remote)" }, 0, "Will not relocate to Denver, Colorado"],
  [{ location: "Denver, CO", workplace: "remote" }, 15, "The role is remote"],
  [{ location: "Remote" }, 15, "The role is remote"],
  [{ location: "Bellevue, WA (hybrid)", workplace: "hybrid" }, 15, "Lives near Bellevue, Washington"],
  [{ location: "Head office" }, 5, "The job's place, “Head office”, is not recognized"],
])("somebody in Seattle who will not move, and the job %o", async (job, location, reason) => {
  expect(await matchOf(far, job)).toMatchObject({ points: { location }, reasons: expect.arrayContaining([reason]) });
});

test("a place is shown back whichever door it came through, and an edit keeps the workplace", async () => {
  const job = await post({ location: "NYC", workplace: "hybrid" });
  expect(job.place).toBe("New York City, New York, United States");
  const edit = { ...job, location: "Boston", workplace: undefined };
  expect(await employer.ok("PUT", `requirements/${job.id}`, edit)).toMatchObject({
    workplace: "hybrid",
    place: expect.stringMatching(/^Boston, Mass/),
  });

  const { id } = await school.recordOf("student@example.com");
  const town = async () => (await admin.ok("GET", `candidates/${id}`)).place?.split(",")[0];
  await student.ok("PUT", "me/profile/about", { location: "brooklyn" });
  expect(await town()).toBe("Brooklyn");
  await editRecord(admin, id, { location: "Tucson AZ" });
  expect(await town()).toBe("Tucson");
  await admin.ok(
    "POST",
    "candidates/import",
    formOf({ file: new File(["email,city\nstudent@example.com,Reno"], "s.csv") }),
  );
  expect(await town()).toBe("Reno");
  await student.ok("PUT", "me/profile/about", {});
  expect(await town()).toBeUndefined();
});
