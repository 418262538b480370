import { readFileSync } from "node:fs";
import { join } from "node:path";
import { OpenAPIGenerator } from "@orpc/openapi";
import { os } from "@orpc/server";
import { ZodToJsonSchemaConverter } from "@orpc/zod/zod4";
import { expect, test } from "vitest";
import * as z from "zod";
import { describeApi } from "~/main/http/openapi";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { breakingChanges } from "./breaking-changes";

test("nothing that docs/openapi.json promises has changed", async () => {
  const promised = JSON.parse(readFileSync(join(PACKAGE_ROOT, "docs/openapi.json"), "utf8"));
  expect(Object.keys(promised.paths)).toContain("/api/v1/candidates");
  const current = JSON.parse(JSON.stringify(await describeApi("session")));
  expect(breakingChanges(promised, current), "If this is meant, run `npm run freeze`").toEqual([]);
});

const FIELDS = {
  name: z.string().max(20),
  kind: z.enum(["a", "b"]),
  age: z.int().optional(),
  pets: z.array(z.object({ born: z.iso.date() })),
};

function documentOf({ input = {}, output = {}, route = "POST /people/{id}" }) {
  const [method, path] = route.split(" ");
  const objectOf = (fields: object) =>
    z.object(Object.fromEntries(Object.entries({ ...FIELDS, ...fields }).filter(([, field]) => field)));
  const procedure = os
    .route({ method, path })
    .input(objectOf({ id: z.string(), ...input }))
    .output(objectOf(output))
    .handler(() => {});
  return new OpenAPIGenerator({ schemaConverters: [new ZodToJsonSchemaConverter()] }).generate({ procedure });
}

test.each([
  ["POST /people/{id} was removed", { route: "POST /persons/{id}" }],
  ["body.age was removed", { input: { age: null } }],
  ["body.age is now required", { input: { age: z.int() } }],
  ["body.city is now required", { input: { city: z.string() } }],
  ["body.name changed from string to number", { input: { name: z.number() } }],
  ["body.name has a stricter maxLength", { input: { name: z.string().max(10) } }],
  ["body.kind no longer takes b", { input: { kind: z.enum(["a"]) } }],
  ["parameters.{1} changed from string to uuid", { input: { id: z.uuid() } }],
  ["reply.name was removed", { output: { name: null } }],
  ["reply.name may now be missing", { output: { name: z.string().optional() } }],
  ["reply.name changed from string to null", { output: { name: z.string().nullable() } }],
  ["reply.age changed from integer to number", { output: { age: z.number().optional() } }],
  ["reply.pets[].born changed from date to date-time", { output: { pets: z.array(z.object({ born: z.date() })) } }],
])("it is noticed that %s", async (message, change) => {
  expect(breakingChanges(await documentOf({}), await documentOf(change))).toEqual([expect.stringContaining(message)]);
});

test("a query parameter that becomes required is noticed", async () => {
  const route = "GET /people/{id}";
  expect(breakingChanges(await documentOf({ route }), await documentOf({ route, input: { age: z.int() } }))).toEqual([
    "GET /people/{id}: parameters.age is now required",
  ]);
});

test("new routes, optional inputs, reply fields and codes, and looser inputs break nothing", async () => {
  const kind = z.enum(["a", "b", "c"]);
  const after = await documentOf({
    route: "POST /people/{personId}",
    input: { id: null, personId: z.string(), city: z.string().optional(), name: z.string().nullish(), kind },
    output: { city: z.string(), age: z.int(), kind },
  });
  Object.assign(after.paths, (await documentOf({ route: "GET /pets/{id}" })).paths);
  expect(breakingChanges(await documentOf({}), after)).toEqual([]);
});
