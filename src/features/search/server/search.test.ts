import { expect, test } from "vitest";
import { groupsOf } from "~/features/search/groups";
import { destinationsOf } from "~/pages/admin/destinations";
import { PAGES } from "~/pages/route-table";
import { letsIn, PERMISSIONS } from "~/platform/permissions";
import { addRecord } from "~tests/support/records";
import { cohortRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo");
const admin = await school.as("admin");

const search = (q: string, pageSize = 5) => admin.ok("GET", `search?${new URLSearchParams({ q, pageSize })}`);
const titlesOf = ({ items }) => items.map(({ title }) => title);

test("one word finds every kind of thing, whatever its accents, and each hit's list shows it", async () => {
  const id = await addRecord(admin, "candidate@zq.example", { first: "Ines", last: "Zqüire" });
  await admin.ok("POST", "team", { first: "Tom", last: "Zquire", email: "tom+1@zq.example", role: "instructor" });
  const partner = { first: "Lee", last: "Marsh", email: "lee@zq.example", role: "employer" };
  await admin.ok("POST", "partners", { ...partner, organizationName: "Zquire & Sons" });
  const cohort = await admin.ok("POST", "cohorts", cohortRequest("Zquire evening"));

  const found = await search("ZQUIRE");
  expect(Object.values(found).map(titlesOf)).toEqual([
    ["Ines Zqüire"],
    ["Tom Zquire"],
    ["Lee Marsh"],
    ["Zquire & Sons"],
    ["Zquire evening"],
  ]);
  expect(found.candidates.items[0].path).toBe(`/admin/candidates/${id}`);
  expect(found.cohorts.items[0].path).toBe(`/cohorts/${cohort.id}`);
  async function listedAt({ items: [{ path }] }) {
    const list = path.replace("/admin/team", "team").replace("/view_partners", "partners");
    return (await admin.ok("GET", list)).items.map(({ email }) => email);
  }
  expect(await listedAt(found.staff)).toEqual(["tom+1@zq.example"]);
  expect(await listedAt(found.partners)).toEqual(["lee@zq.example"]);
  const company = await admin.ok("GET", found.organizations.items[0].path.replace("/admin/partners", "organizations"));
  expect(company.name).toBe("Zquire & Sons");
  expect(await listedAt({ items: [{ path: `partners?organizationId=${company.id}` }] })).toEqual(["lee@zq.example"]);
});

test("the closest name comes first, and the rest are announced", async () => {
  await addRecord(admin, "one@example.org", { first: "Joqanna", last: "Aaqleem" });
  await addRecord(admin, "two@example.org", { first: "Qann", last: "Qlee" });
  const { candidates } = await search("qann qlee", 1);
  expect([titlesOf(candidates), candidates.more]).toEqual([["Qann Qlee"], true]);
  expect((await search("qann qlee", 2)).candidates.more).toBe(false);
  expect(groupsOf("qann qlee", [], { candidates }, 1)[0].more.path).toBe("/admin_view_candidates?q=qann+qlee");
});

test("a student with an account is found once, as a candidate", async () => {
  const found = await search("student@example.com");
  expect(Object.values(found).map(({ items }) => items.length)).toEqual([1, 0, 0, 0, 0]);
});

test("an erased person is not found", async () => {
  const id = await addRecord(admin, "gone@example.org", { first: "Xavo", last: "Gonne" });
  await school.sql("update candidates set erased_at = now(), email = null where id = $1", id);
  expect((await search("xavo")).candidates.items).toEqual([]);
});

test.each(["", "   ", "%", "_", "\\", "'; --"])("%j finds nothing", async (q) => {
  expect(Object.values(await search(q)).flatMap(titlesOf)).toEqual([]);
});

const ADMIN = { role: "admin", permissions: PERMISSIONS, unusedParts: [] };
const DESTINATIONS = destinationsOf(ADMIN);

test("pages are found by the start of a word, those with it in their title first", () => {
  const pagesFor = (q: string) => groupsOf(q, DESTINATIONS, undefined, 5).flatMap(titlesOf);
  expect(pagesFor("logo col")).toEqual(["Website settings"]);
  expect(pagesFor("Univ")).toEqual(["Universities", "Partners", "Organizations", "Add a partner"]);
  expect(pagesFor("udit")).toEqual([]);
  expect(pagesFor("?")).toEqual([]);
});

test("search knows every page of an admin's that stands by itself", () => {
  const stepsOrAliases = [
    ...["/admin/search", "/today", "/admin/cohorts", "/account/edit", "/edit_user", "/admin/candidates/merge"],
    ...["/admin/reports/outcomes/people", "/admin/reports/funder/people", "/admin/privacy/retention/due"],
  ];
  const pages = PAGES.filter(({ path, access = [] }) => letsIn(access, "staff", ADMIN) && !path.includes(":"));
  expect([...DESTINATIONS.map(({ path }) => path), ...stepsOrAliases].sort()).toEqual(
    pages.map(({ path }) => path).sort(),
  );
});
