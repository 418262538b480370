import { once } from "node:events";
import { get, request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { TEST_SECRET } from "~tests/support/databases";
import { startApp } from "~tests/support/running-app";
import { openSchool } from "~tests/support/school";
import { scratchFolder } from "~tests/support/scratch";

const METRICS_TOKEN = "a-token-of-sixteen-characters";

const { databaseUrl } = await openSchool("demo");
const folder = scratchFolder();
afterAll(folder.remove);

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function startTwo() {
  const app = await startApp(folder.path, [], {
    DATABASE_URL: databaseUrl,
    SECRET: TEST_SECRET,
    PROCESSES: "2",
    METRICS_TOKEN,
  });
  const helpers = () => [...app.errors.matchAll(/"pid":(\d+)/g)].map(([, pid]) => Number(pid));
  await expect.poll(helpers).toHaveLength(1);
  /** On a connection of its own, so that the processes take turns. */
  async function read(path: string) {
    const headers = { authorization: `Bearer ${METRICS_TOKEN}` };
    const [reply] = await once(
      get(app.url + path, { agent: false, ...(path === "/metrics" && { headers }) }),
      "response",
    );
    return text(reply);
  }
  return { app, helpers, read };
}

test("both processes answer, either reports the figures of both, and one that dies is replaced", async () => {
  const { app, helpers, read } = await startTwo();
  try {
    for (let count = 0; count < 6; count++) expect(await read("/api/v1/programmes")).toContain("FullStack");
    const counted = async () => /_count{[^}]*route="\/api\/v1\/programmes"[^}]*} (\d+)/.exec(await read("/metrics"))[1];
    expect([await counted(), await counted()]).toEqual(["6", "6"]);

    process.kill(helpers()[0], "SIGKILL");
    await expect.poll(() => app.errors).toContain("a helper process has died");
    expect(await counted()).toBe("3");
    await expect.poll(helpers).toHaveLength(2);
    for (const _ of [1, 2]) expect(await read("/terms")).toContain("Terms and Conditions");
  } finally {
    expect(await app.stop()).toBe(0);
  }
});

test("a signal to the first process lets requests in flight finish in both", async () => {
  const { app, helpers } = await startTwo();
  const headers = { "content-type": "application/json", expect: "100-continue" };
  const begun = [1, 2].map(() =>
    request(`${app.url}/api/auth/sign-in/email`, { method: "POST", agent: false, headers }),
  );
  await Promise.all(begun.map((one) => once(one, "continue")));
  app.child.kill("SIGTERM");
  await expect.poll(() => fetch(`${app.url}/healthz`).catch(() => "closed")).toBe("closed");
  const body = JSON.stringify({ email: "admin@example.com", password: "Climb-Higher-27" });
  const replies = await Promise.all(begun.map((one) => once(one.end(body), "response")));
  expect(replies.map(([reply]) => reply.resume().statusCode)).toEqual([200, 200]);
  expect([await app.exited, isAlive(helpers()[0])]).toEqual([0, false]);
});

test("a helper does not outlive a first process that is killed", async () => {
  const { app } = await startTwo();
  app.child.kill("SIGKILL");
  // Its output closes only when the helper, which shares it, has gone too.
  expect(await app.exited).toBe(null);
});
