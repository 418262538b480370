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
