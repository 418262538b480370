import { traverseContractProcedures } from "@orpc/server";
import { expect, test } from "vitest";
import { apiRouter } from "~/main/api-router";
import { ACCOUNT_ROWS } from "./account-rows";
import { API_KEY_ROWS } from "./api-key-rows";
import { CALENDAR_ROWS } from "./calendar-rows";
import { APPROVED, type Caller, COMPANIES, callers, EVERYONE, type Row, school } from "./cast";
import { DESK_ROWS } from "./desk-rows";
import { DOCTOR_ROWS } from "./doctor-rows";
import { EXPORT_ROWS } from "./export-rows";
import { FUNDER_ROWS } from "./funder-rows";
import { LEDGER_ROWS } from "./ledger-rows";
import { MOODLE_ROWS } from "./moodle-rows";
import { OPENING_ROWS } from "./opening-rows";
import { OUTCOME_ROWS } from "./outcome-rows";
import { id, interview, PATH_ROWS, requirement } from "./path-rows";
import { PAYMENT_ROWS } from "./payment-rows";
import { PLACEMENT_ROWS } from "./placement-rows";
import { PRIVACY_ROWS } from "./privacy-rows";
import { PROFILE_ROWS } from "./profile-rows";
import { RECORD_ROWS } from "./record-rows";
import { ROLE_ROWS } from "./role-rows";
import { ROOM_ROWS } from "./room-rows";
import { SCHEDULING_ROWS } from "./scheduling-rows";
import { SCHOOL_ROWS } from "./school-rows";
import { SEARCH_ROWS } from "./search-rows";
import { SITE_ROWS } from "./site-rows";
import { STAFF_SHARES } from "./staff-shares";
import { STEP_ROWS } from "./step-rows";
import { TALENT_ROWS } from "./talent-rows";
import { TERM_ROWS } from "./term-rows";
import { TRAINING_ROWS } from "./training-rows";

// Signing out comes last, because it ends everybody's session.
const MATRIX: Record<string, Row> = {
  ...TERM_ROWS,
  ...OPENING_ROWS,
  ...LEDGER_ROWS,
  ...STEP_ROWS,
  ...PAYMENT_ROWS,
  ...ROOM_ROWS,
  ...SCHEDULING_ROWS,
  ...PATH_ROWS,
  ...TRAINING_ROWS,
  ...PROFILE_ROWS,
  ...TALENT_ROWS,
  ...RECORD_ROWS,
  ...PRIVACY_ROWS,
  ...SITE_ROWS,
  ...SCHOOL_ROWS,
  ...MOODLE_ROWS,
  ...DOCTOR_ROWS,
  ...SEARCH_ROWS,
  ...CALENDAR_ROWS,
  ...API_KEY_ROWS,
  ...EXPORT_ROWS,
  ...PLACEMENT_ROWS,
  ...OUTCOME_ROWS,
  ...FUNDER_ROWS,
  ...ROLE_ROWS,
  ...DESK_ROWS,
  ...ACCOUNT_ROWS,
  "auth.signOut": { allowed: EVERYONE },
};

const routes = new Map();
traverseContractProcedures({ router: apiRouter, path: [] }, ({ contract, path }) =>
  routes.set(path.join("."), contract["~orpc"].route),
);

async function call(caller: Caller, name: string, { input = () => ({}), onCopy }: Row) {
  const visitor = onCopy ? school.visitor() : callers[caller];
  if (onCopy) for (const [cookie, value] of callers[caller].cookies) visitor.cookies.set(cookie, value);
  const { method, path } = routes.get(name);
  const given = await input(caller);
  const filled = path.replace(/\{(\w+)\}/g, (_, key) => given[key]);
  if (method !== "GET") return visitor.send(method, filled, given);
  return visitor.send(method, `${filled}?${new URLSearchParams(given)}`);
}

const people = await school.sql("select first, last, email from candidates where length(last) > 4");
const OUR_PEOPLE = new RegExp(
  people.flatMap(({ first, last, email }) => [`${first} ${last}`, `\\b${email}`]).join("|"),
);

test("the matrix lists every procedure of the router, and no other", () => {
  expect(Object.keys(MATRIX).sort()).toEqual([...routes.keys()].sort());
  expect(STAFF_SHARES.flatMap(({ procedures }) => procedures).filter((name) => !routes.has(name))).toEqual([]);
});

test("lists hold only the caller's own rows", async () => {
  const ids = async (caller: Caller, path: string) =>
    (await callers[caller].ok("GET", path)).items.map((item) => item.id);
  const seeing = async (path: string, wanted: string, among: Caller[]) => {
    const lists = await Promise.all(among.map((caller) => ids(caller, path)));
    return among.filter((_, index) => lists[index].includes(wanted));
  };
  const [ownRequirement] = await ids("employer", "requirements");
  expect(await seeing("candidates?q=amara okafor", id, MATRIX["candidates.listCandidates"].allowed)).toEqual([
    "admin",
    ...APPROVED,
    "university",
  ]);
  expect(
    await seeing("interviews?q=amara", interview.interviewId, MATRIX["interviews.listInterviews"].allowed),
  ).toEqual(["admin", "employer", "hr", "student"]);
  expect(await seeing("requirements", ownRequirement, COMPANIES)).toEqual(["employer", "hr"]);
  expect(
    (await callers.otherEmployer.send("POST", "requirements", { ...requirement, id: ownRequirement })).status,
  ).toBe(404);
});

test.each(Object.entries(MATRIX))("%s", async (name, row) => {
  const share = STAFF_SHARES.find(({ procedures }) => procedures.includes(name));
  const allowed = [...row.allowed, ...(share?.roles ?? [])];
  const expected = {};
  const actual = {};
  for (const caller of EVERYONE) {
    const refusal = caller === "visitor" ? 401 : 403;
    expected[caller] = allowed.includes(caller) ? (row.answer ?? 200) : row.hidden?.includes(caller) ? 404 : refusal;
    if (caller === "otherCampus" && share) expected[caller] = share.elsewhere;
    const { status, body, text } = await call(caller, name, row);
    if (caller === "otherCampus" && share) expect(text).not.toMatch(OUR_PEOPLE);
    actual[caller] = status;
    if (status !== 200) expect(body).toMatchObject({ code: expect.any(String), message: expect.any(String) });
  }
  expect(actual).toEqual(expected);
});
