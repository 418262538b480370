import { expect, test } from "vitest";
import { attemptRequest } from "./support/samples";
import { openSchool } from "./support/school";

const METRICS_TOKEN = "a-token-for-the-metrics";
const school = await openSchool("empty", { METRICS_TOKEN });
const withoutToken = await openSchool("empty");

const scrape = (from = school, token = METRICS_TOKEN) =>
  from.visitor().send("GET", "/metrics", undefined, { authorization: `Bearer ${token}` });

test("metrics need the token, and do not exist without the setting", async () => {
  expect((await school.visitor().send("GET", "/metrics")).status).toBe(401);
  expect((await scrape(school, `${METRICS_TOKEN}x`)).status).toBe(401);
  expect((await scrape(withoutToken)).status).toBe(404);
});

test("requests are counted by pattern and status, and nothing from an address or a body shows", async () => {
  const visitor = school.visitor();
  const { id } = await visitor.ok("POST", "attempts", attemptRequest("private@example.com"));
  for (const asker of [visitor, visitor, school.visitor()]) await asker.send("GET", `attempts/${id}?q=private`);
  await visitor.send("GET", "private-nonsense");

  const { text } = await scrape();
  const counted = 'foothold_request_duration_seconds_count{method="GET",route="/api/v1/attempts/{id}"';
  expect(text).toContain(`${counted},status="200"} 2\n`);
  expect(text).toContain(`${counted},status="404"} 1\n`);
  expect(text).toMatch(/^process_resident_memory_bytes \d{7,}$/m);
  expect(text).toMatch(/^foothold_pool_connections\{state="idle"\} [1-9]/m);
  expect(text).not.toMatch(new RegExp(`private|${id}`));
});

test("the queue shows its depth, its failures and its delay", async () => {
  await school.sql(`
    select graphile_worker.add_job('chore', json_build_object('id', n), run_at => now() - interval '1000 seconds')
    from generate_series(1, 4) n`);
  await school.sql("update graphile_worker._private_jobs set attempts = 1 where payload->>'id' = '1'");
  await school.sql("update graphile_worker._private_jobs set attempts = max_attempts where payload->>'id' = '2'");

  const { text } = await scrape();
  for (const [state, count] of Object.entries({ due: 2, retrying: 1, abandoned: 1, running: 0 })) {
    expect(text).toContain(`foothold_jobs{kind="chore",state="${state}"} ${count}\n`);
  }
  expect(text).toMatch(/^foothold_job_delay_seconds 10\d\d/m);
  expect(text).toContain("foothold_database_up 1\n");
});
