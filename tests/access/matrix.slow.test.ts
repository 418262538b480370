import { traverseContractProcedures } from "@orpc/server";
import { expect, test } from "vitest";
import { apiRouter } from "~/main/api-router";
import { APPROVED, type Caller, COMPANIES, callers, EVERYONE, type Row, school } from "./cast";
import { id, interview, requirement } from "./path-rows";
import { STAFF_SHARES } from "./staff-shares";

// Some rows use up what earlier ones read. A file that is not named here goes first.
const TURNS = `term opening ledger step payment room scheduling path training profile talent record privacy site school
  moodle doctor search calendar api-key export placement outcome funder role desk account`.split(/\s+/);
const turnOf = (file: string) => TURNS.indexOf(file.slice("./".length, -"-rows.ts".length));

const ROWS = Object.entries(import.meta.glob("./*-rows.ts", { eager: true }))
  .sort(([one], [other]) => turnOf(one) - turnOf(other))
  .flatMap(([, file]) => Object.entries(file).flatMap(([name, rows]) => (name.endsWith("_ROWS") ? rows : [])));

// Signing out comes last, because it ends everybody's session.
const MATRIX: Record<string, Row> = Object.assign({}, ...ROWS, { "auth.signOut": { allowed: EVERYONE } });

const routes = new Map();
traverseContractProcedures({ router: apiRouter, path: [] }, ({ contract, path }) =>
  routes.set(path.join("."), contract["~orpc"].route),
);

async function call(caller: Caller, name: string, { onCopy }: Row, given) {
  const visitor = onCopy ? school.visitor() : callers[caller];
  if (onCopy) for (const [cookie, value] of callers[caller].cookies) visitor.cookies.set(cookie, value);
  const { method, path } = routes.get(name);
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
  const { input = () => ({}) } = row;
  let unspent: unknown;
  for (const caller of EVERYONE) {
    const refusal = caller === "visitor" ? 401 : 403;
    expected[caller] = allowed.includes(caller) ? (row.answer ?? 200) : row.hidden?.includes(caller) ? 404 : refusal;
    if (caller === "otherCampus" && share) expected[caller] = share.elsewhere;
    const given = unspent ?? (await input(caller));
    const { status, body, text } = await call(caller, name, row, given);
    // A refusal uses nothing up, so the next caller can try the same input, unless each has their own.
    unspent = input.length === 0 && [401, 403].includes(status) ? given : undefined;
    if (caller === "otherCampus" && share) expect(text).not.toMatch(OUR_PEOPLE);
    actual[caller] = status;
    if (status !== 200) expect(body).toMatchObject({ code: expect.any(String), message: expect.any(String) });
  }
  expect(actual).toEqual(expected);
});
