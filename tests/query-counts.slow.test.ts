import { traverseContractProcedures } from "@orpc/server";
import pg from "pg";
import { expect, test, vi } from "vitest";
import { apiRouter } from "~/main/api-router";
import { seedCandidates } from "~/main/seed/seed";
import { scopeOf } from "~/platform/server/context";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo", { RATE_LIMITS: "off" });

/** A full page is counted as well, and a list that was empty had nothing to look up. */
const FOR_A_FULLER_PAGE = 3;

const paths: string[] = [];
traverseContractProcedures({ router: apiRouter, path: [] }, ({ contract }) => {
  const { method, path } = contract["~orpc"].route;
  if (method === "GET" && !/\{|doctor/.test(path)) paths.push(path);
});

async function countQueries(callers, pageSize: number) {
  const queries = vi.spyOn(pg.Client.prototype, "query");
  const counts = new Map();
  try {
    for (const [role, caller] of callers) {
      for (const path of paths) {
        queries.mockClear();
        const { status, body } = await caller.send("GET", `${path}?pageSize=${pageSize}`);
        if (status === 200)
          counts.set(`${role} ${path}`, { queries: queries.mock.calls.length, rows: body?.items?.length });
      }
    }
  } finally {
    queries.mockRestore();
  }
  return counts;
}

test("no list, export or report makes more queries for longer pages or a larger school", async () => {
  const callers = [];
  for (const role of ["admin", "employer", "hr", "university", "instructor", "student"] as const) {
    callers.push([role, await school.as(role)]);
  }
  const few = await countQueries(callers, 1);
  await seedCandidates(scopeOf(school.services), 100, () => {});
  const many = await countQueries(callers, 100);

  expect(many.get("admin /api/v1/candidates")).toEqual({ rows: 100, queries: expect.toSatisfy((count) => count > 0) });
  expect([...many.keys()]).toEqual([...few.keys()]);
  const grown = [...many].filter(([name, { queries }]) => queries > few.get(name).queries + FOR_A_FULLER_PAGE);
  expect(grown.map(([name, { queries }]) => `${name}: ${few.get(name).queries}, then ${queries}`)).toEqual([]);
});
