import { expect, test } from "vitest";
import { addRecord } from "~tests/support/records";
import { formOf, programmeRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { inquire } from "~tests/support/steps";
import { sampleWordFile } from "~tests/support/word-file";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer, rival, student, university] = await Promise.all(
  (["admin", "employer", "rival", "student", "university"] as const).map(school.as),
);
const { id } = await school.recordOf("student@example.com");

const request = { position: "Full-Stack", location: "Ohio", timeline: "Immediately", openings: 1 };
const list = async (query: object, who = employer) =>
  (await who.ok("GET", `candidates?${new URLSearchParams({ pageSize: "100", ...query })}`)).items;
const ids = async (query: object, who = employer) => (await list(query, who)).map((one) => one.id);

test.each([
  { skills: ["React.JS", "Python", "AWS"] },
  {
    position: "Cybersecurity",
    location: "Dallas, TX",
    timeline: "12 Weeks",
    skills: ["java", "Incident Response", "/", "C++"],
  },
  { location: "Remote" },
  { location: "Lisbon", skills: ["JavaScript"] },
])("the database ranks exactly as the rule scores: %o", async (changes) => {
  await school.sql("update candidates set available = true where stage = 'enrolled'");
  const requirement = await employer.ok("POST", "requirements", { ...request, ...changes });
  const page = (query: string) => employer.ok("GET", `requirements/${requirement.id}/matches?${query}`);
  const { items, total } = await page("pageSize=100");
  expect(total).toBe((await employer.ok("GET", "candidates")).total);
  expect(new Set(items.map(({ match }) => match.score)).size).toBeGreaterThan(5);
  const byRule = items.toSorted((a, b) => b.match.score - a.match.score || (b.grades[0] ?? -1) - (a.grades[0] ?? -1));
  expect(items).toEqual(byRule);
  expect((await page("pageSize=7&page=2")).items).toEqual(items.slice(7, 14));
});

test("a skill filter finds exactly those for whom matching has evidence", async () => {
  for (const [skill, evidence] of [
    ["React.JS", /React \d+ in coursework/],
    ["Python", /Passed a coding task in Python/],
    ["MS Azure", /MS Azure is self-declared/],
  ] as const) {
    const requirement = await employer.ok("POST", "requirements", { ...request, skills: [skill] });
    const { items } = await employer.ok("GET", `requirements/${requirement.id}/matches?pageSize=100`);
    expect(JSON.stringify(items)).toMatch(evidence);
    const found = await ids({ skills: skill });
    for (const { id, match } of items) expect(found.includes(id)).toBe(match.reasons[0].kind !== "gap");
  }
});

test("filters combine, and a university cannot use those of the profile", async () => {
  const add = (name: string, skills: string, relocate: string) =>
    addRecord(admin, `${name}@example.com`, { skills, relocate, role: "CAS", showToEmployers: true });
  const [near, far] = [await add("near", "Elm, Zig", "willingState"), await add("far", "Elm", "willingCountry")];
  expect(await ids({ skills: "Elm,Zig" })).toEqual([near]);
  expect(await ids({ skills: "Elm", relocate: "willingRegion" })).toEqual([far]);
  expect(await ids({ skills: "Elm", relocate: "willingState" })).toHaveLength(2);
  expect(await ids({ skills: "Elm", relocate: "willingCountry" }, university)).toEqual(await ids({}, university));
});

test("a programme that an admin adds is a position, and an edit does not bring back a deleted requirement", async () => {
  const wanted = { ...request, position: "Data Analytics" };
  expect((await employer.send("POST", "requirements", wanted)).body.fields).toHaveProperty("position");
  await admin.ok("POST", "programmes", programmeRequest());
  const path = `requirements/${(await employer.ok("POST", "requirements", request)).id}`;
  await employer.ok("PUT", path, { ...wanted, skills: ["SQL", "sql"] });
  expect(await employer.ok("GET", path)).toMatchObject({ position: "Data Analytics", skills: ["SQL"] });
  await employer.ok("DELETE", path);
  expect((await employer.send("PUT", path, wanted)).status).toBe(404);
});

test("a DOCX resume is read page by page as text, and one that unpacks too far only downloads", async () => {
  const upload = (...pages: string[]) =>
    student.ok("PUT", "me/files/resume", formOf({ file: sampleWordFile(...pages) }));
  await upload("<script>one</script>", "two");
  const { pagesUrl, url } = (await employer.ok("GET", `candidates/${id}`)).resume;
  expect((await employer.ok("GET", pagesUrl)).pages.map(({ content }) => content[0].content)).toEqual(
    ["<script>one</script>", "two"].map((text) => [{ type: "text", text, marks: [{ type: "bold" }] }]),
  );
  await upload("a".repeat(30_000_000));
  expect((await employer.send("GET", pagesUrl)).status).toBe(422);
  expect((await employer.send("GET", url)).status).toBe(200);
});

test("names stay hidden everywhere until the company's own inquiry", async () => {
  await student.ok("PUT", "me/profile/about", { headline: "Amara builds things: amara@example.com" });
  const project = { name: "amara-okafor.dev", description: "By OKAFOR", url: "https://code.example/ao" };
  await student.ok("PUT", "me/profile/projects", { projects: [project] });
  const requirement = await employer.ok("POST", "requirements", request);
  await employer.ok("PUT", "candidate-search", { hideNames: true });
  await inquire(school, rival, "student@example.com");

  const label = { first: "Candidate", last: id.slice(0, 6).toUpperCase(), photoUrl: null };
  for (const path of [`candidates/${id}`, `candidates?ids=${id}`, `requirements/${requirement.id}/matches?ids=${id}`]) {
    const { body, text } = await employer.send("GET", path);
    expect(body.items?.[0] ?? body).toMatchObject(label);
    expect(text).not.toMatch(/amara|okafor|code\.example|\/api\/v1\/candidates/i);
  }
  const files = ["photo", "resume", "resume/pages", "video", "presentation"];
  for (const file of files) expect((await employer.send("GET", `candidates/${id}/${file}`)).status).toBe(404);
  for (const q of ["Amara", "okafor", "ok", "am ok"]) expect(await ids({ q })).not.toContain(id);
  expect(await ids({ q: `Candidate ${label.last}` })).toEqual([id]);
  const hidden = (await list({ sort: "name" })).filter(({ nameHidden }) => nameHidden).map((one) => one.id);
  expect(hidden.length).toBeGreaterThan(10);
  expect(hidden).toEqual(hidden.toSorted());
  expect(await ids({ q: "amara okafor" }, rival)).toContain(id);

  await inquire(school, employer, "student@example.com");
  expect(await employer.ok("GET", `candidates/${id}`)).toMatchObject({ first: "Amara", projects: [project] });
  expect((await employer.send("GET", `candidates/${id}/resume`)).status).toBe(200);
  expect(await ids({ q: "amara okafor" })).toContain(id);
});
