import { readdirSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { hasS3, openBucket } from "~tests/support/bucket";
import { applicationForm } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { startLine } from "./line";

const school = await openSchool("empty");
const demo = await openSchool("demo");
const bucket = hasS3 && (await openBucket());
const line = bucket && (await startLine(bucket.settings.S3_ENDPOINT));
const onS3 = bucket && (await openSchool("empty", { ...bucket.settings, S3_ENDPOINT: line.url }));
const { storage, db, config } = school.services;

test("a disk that fills up halfway through an application leaves no record and no bytes", async () => {
  const apply = async () => school.visitor().send("POST", "applications", await applicationForm("sam@example.com"));
  const { write } = storage;
  async function* cutShort() {
    yield Buffer.from("half a file");
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  }
  vi.spyOn(storage, "write")
    .mockImplementationOnce(write)
    .mockImplementationOnce((key) => write(key, cutShort()));
  const stored = () =>
    readdirSync(join(config.dataDir, "files"), { recursive: true, withFileTypes: true }).filter((at) => at.isFile());

  expect(await apply()).toMatchObject({
    status: 503,
    body: { message: "The school's file storage is full, so nothing was saved. Please try again later." },
  });
  expect(await school.sql("select from candidates union all select from files union all select from mail")).toEqual([]);
  expect(school.logLines.join("")).toContain("ENOSPC");
  // The file that was written whole waits for the sweep.
  expect(stored()).toHaveLength(1);
  await later(61 * 60_000, school.runJobs);
  expect(stored()).toEqual([]);
  expect((await apply()).status).toBe(200);
});

test.runIf(hasS3)(
  "while S3 is out of reach an application is refused whole, and goes through on its return",
  async () => {
    const apply = async () => onS3.visitor().send("POST", "applications", await applicationForm("sam@example.com"));
    line.cut();
    expect(await apply()).toMatchObject({ status: 503, body: { code: "STORAGE_UNAVAILABLE" } });
    expect(await onS3.sql("select from candidates union all select from files")).toEqual([]);
    await line.mend();
    expect((await apply()).status).toBe(200);
    expect(await bucket.keys()).toHaveLength(2);
  },
);

test("a connection that dies just before its transaction begins goes back to the pool", async () => {
  const pool = school.services.pools.requests;
  pool.once("acquire", (client) => client.connection.stream.destroy());
  await expect(db.transaction(async () => {})).rejects.toThrow();
  expect(pool.totalCount).toBe(pool.idleCount);
});

test("a database with a full disk is an outage, not a fault", async () => {
  await school.sql(`
    create function no_room() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
    create trigger no_room before insert on mail execute function no_room()`);
  const reply = await school.visitor().send("POST", "applications", await applicationForm("kim@example.com"));
  expect([reply.status, reply.body.code]).toEqual([503, "SERVICE_UNAVAILABLE"]);
  expect(await school.recordOf("kim@example.com")).toBeUndefined();
});

test("an export that fails halfway is cut off, and its query's parameters reach no log", async () => {
  const admin = await demo.as("admin");
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  await demo.sql("alter table interview_colleagues rename to out_of_reach");
  await expect(admin.send("GET", "interviews/export?q=okafor")).rejects.toThrow();
  expect(demo.logLines.join("")).toContain("download failed");
  expect(inspect([printed.mock.calls, demo.logLines], { depth: 9 })).not.toContain("okafor");
  printed.mockRestore();
});
