import { inspect } from "node:util";
import { traverseContractProcedures } from "@orpc/server";
import { expect, test } from "vitest";
import { apiRouter } from "~/main/api-router";
import { admin, callers, type Row, school } from "~tests/access/cast";
import { changed, drawChanges } from "./malformed-values";

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const DRAWS = Number(process.env.FUZZ_DRAWS ?? 2);

const procedures = new Map();
traverseContractProcedures({ router: apiRouter, path: [] }, ({ contract, path }) =>
  procedures.set(path.join("."), contract["~orpc"]),
);

// The access matrix knows a caller and a valid input for each procedure. As there, some groups go
// last: hiring needs the earlier interview to be over, and the account rows end sessions.
const LAST = ["scheduling", "path", "placement", "outcome", "account"];
const place = ([file]: [string, unknown]) => LAST.findIndex((group) => file.endsWith(`/${group}-rows.ts`));
const modules = Object.entries(import.meta.glob("../access/*-rows.ts", { eager: true })).sort(
  (a, b) => place(a) - place(b),
);
const rows: Record<string, Row> = Object.assign(
  {},
  ...modules.flatMap(([, exported]) =>
    Object.keys(exported).flatMap((name) => (name.endsWith("_ROWS") ? exported[name] : [])),
  ),
);
const names = [...new Set([...Object.keys(rows), ...procedures.keys()])];

/** For what would stand in the way of the next call, when a spoilt input is accepted. */
const UNDO = { "placements.makeOffer": "placements.withdrawOffer" };

function* fieldsOf(value: unknown, name = ""): Generator<[string, string | File]> {
  if (value instanceof File) yield [name, value];
  else if (value instanceof Date) yield [name, value.toJSON()];
  else if (typeof value === "object" && value) {
    for (const [key, part] of Object.entries(value)) yield* fieldsOf(part, name ? `${name}[${key}]` : key);
  } else if (value !== undefined) yield [name, String(value)];
}

function objectOf(form: FormData) {
  const pathOf = (name: string) => name.match(/[^[\]]+/g).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  return [...form].reduce((input, [name, value]) => changed(input, { path: pathOf(name), value }), {});
}

function send(visitor: typeof admin, { method, path }, input: unknown) {
  const fields = [...fieldsOf(input)];
  const form = new FormData();
  for (const field of fields) form.append(...field);
  const filled = path.replace(
    /\{\+?(\w+)\}/g,
    (_, key) =>
      encodeURIComponent(
        String(form.get(key) ?? "")
          .toWellFormed()
          .slice(0, 300),
      ) || "-",
  );
  if (method === "GET") return visitor.send(method, `${filled}?${new URLSearchParams(form).toString().slice(0, 8000)}`);
  return visitor.send(method, filled, fields.some(([, value]) => value instanceof File) ? form : input);
}

const faultSince = (line: number) =>
  school.logLines
    .slice(line)
    .find((text) => text.includes(" failed"))
    ?.slice(0, 900);

test.each(names.filter((name) => procedures.get(name).inputSchema))(
  "%s never fails on malformed input",
  async (name) => {
    const { route, inputSchema } = procedures.get(name);
    const { allowed, input, onCopy }: Row = rows[name] ?? { allowed: ["visitor"] };
    const caller = allowed.includes("admin") && !allowed.includes("visitor") ? "admin" : (allowed[0] ?? "visitor");
    const validInput = async () => {
      const given = (await input?.(caller)) ?? {};
      return given instanceof FormData ? objectOf(given) : given;
    };
    let valid = await validInput();
    const faults = [];
    // The valid input goes last, and leaves the state that later rows expect.
    for (const change of [...drawChanges(inputSchema, valid, DRAWS, SEED), undefined]) {
      const visitor = onCopy ? school.visitor() : callers[caller];
      if (onCopy) for (const cookie of callers[caller].cookies) visitor.cookies.set(...cookie);
      const line = school.logLines.length;
      const { status, body } = await send(visitor, route, change ? changed(valid, change) : valid);
      // A streamed reply can fail after its status has been sent, which only the log shows.
      if (
        status >= 500 ||
        faultSince(line) ||
        (status >= 400 && !body?.message) ||
        body?.message === "Please sign in."
      ) {
        faults.push(`${inspect(change, { maxStringLength: 40, maxArrayLength: 3 })}: ${status} ${faultSince(line)}`);
      }
      if (!change || status !== 200 || route.method === "GET") continue;
      if (UNDO[name]) await send(visitor, procedures.get(UNDO[name]).route, { id: body.id });
      valid = await validInput();
    }
    expect(faults).toEqual([]);
  },
);

const JSON_TYPE = "application/json";
const FORM_TYPE = "application/x-www-form-urlencoded";

test.each([
  ["cut-off JSON", JSON_TYPE, '{"first": "'],
  ["bytes that are not text", JSON_TYPE, Buffer.from("fffe00c0", "hex")],
  ["100,000 levels of nesting", JSON_TYPE, `{"first": ${"[".repeat(1e5)}${"]".repeat(1e5)}}`],
  ["a number without end", JSON_TYPE, '{"first": 1e999999}'],
  ["a form without a boundary", "multipart/form-data", "first=A"],
  ["a cut-off form", "multipart/form-data; boundary=x", '--x\r\ncontent-disposition: form-data; name="first"\r\n\r\nA'],
  ["a list with one far entry", FORM_TYPE, "education[4000000000][degree]=A"],
  ["a field that is both text and list", FORM_TYPE, "education=A&education[0]=B&education[length]=C&__proto__[x]=D"],
  ["an event stream", "text/event-stream", "data: {"],
  ["an unknown type", "application/x-unknown", "first"],
])("%s is refused", async (_, type, bytes) => {
  for (const path of ["applications", "waitlist", "/api/auth/sign-in/email"]) {
    const { status, body } = await school.visitor().send("POST", path, new Blob([bytes]), { "content-type": type });
    expect([status, body.code], path).toEqual([400, "BAD_REQUEST"]);
  }
});

test.each(["bookings/%", "bookings/%00", "bookings/%ED%A0%80", "attempts/%C0", "/api/%"])(
  "the address %s is refused",
  async (path) => {
    const { status } = await school.visitor().send("GET", path);
    expect([400, 404]).toContain(status);
  },
);

test("malformed cookies and keys sign nobody in", async () => {
  const [name] = admin.cookies.keys();
  for (const value of ["%", "%00.%00", "a.%ED%A0%80", '"', ".", "x".repeat(4000)]) {
    for (const headers of [{ cookie: `${name}=${value}` }, { authorization: `Bearer foothold_${value}` }]) {
      expect((await school.visitor().send("GET", "candidates", undefined, headers)).status).toBe(401);
    }
  }
});
