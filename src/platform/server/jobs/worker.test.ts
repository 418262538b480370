import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { scopeOf } from "~/platform/server/context";
import { openSchool } from "~tests/support/school";
import { enqueue, enqueueEach } from "./job";
import { startWorker } from "./worker";

const school = await openSchool("empty");

test("a worker that loses the outcomes of several jobs takes up new ones, and can be stopped", async () => {
  await school.sql(`
    create function refuse() returns trigger language plpgsql as $$ begin raise 'The outcome is lost'; end $$;
    create trigger refuse before delete on graphile_worker._private_jobs
      for each row when (old.payload->>'id' <> '0') execute function refuse()`);
  const finished: string[] = [];
  const nap = { name: "nap", run: (_, id) => sleep(Number(id)).then(() => void finished.push(id)) };
  const naps = ["1000", "1300", "1600", "1900"];
  await enqueueEach(scopeOf(school.services), nap, naps);
  const worker = await startWorker(
    { ...school.services, features: [{ procedures: {}, jobs: [nap] }] },
    school.databaseUrl,
  );
  await expect.poll(() => finished).toEqual(naps);

  await enqueue(scopeOf(school.services), nap, "0");
  await expect.poll(() => finished, { timeout: 20_000 }).toContain("0");
  await worker.stop();
});

test("a job that was handed to a worker which never heard of it is run, and no lane stays locked without a job", async () => {
  const finished: string[] = [];
  const inLine = { name: "in-line", lane: "line", run: async (_, id) => void finished.push(id) };
  await school.sql(
    "drop trigger if exists refuse on graphile_worker._private_jobs; delete from graphile_worker._private_jobs; delete from job_workers",
  );
  await enqueueEach(scopeOf(school.services), inLine, ["first", "second"], new Date(Date.now() + 3_600_000));
  const orphaned = { ...inLine, name: "orphaned", lane: "orphaned" };
  await enqueue(scopeOf(school.services), orphaned, "third", new Date(Date.now() + 3_600_000));
  const worker = await startWorker(
    { ...school.services, features: [{ procedures: {}, jobs: [inLine, orphaned] }] },
    school.databaseUrl,
  );
  const lock = "set locked_by = (select min(id) from job_workers), locked_at = now() - interval '11 seconds'";
  await school.sql(`update graphile_worker._private_job_queues ${lock};
    update graphile_worker._private_jobs ${lock} where payload->>'id' = 'first';
    update graphile_worker._private_jobs set run_at = now()`);
  await expect.poll(() => finished.sort(), { timeout: 25_000 }).toEqual(["first", "second", "third"]);
  await worker.stop();
});
