import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { startSchool } from "./support/running-app";
import { attemptRequest } from "./support/samples";
import { assessmentAt } from "./support/steps";
import { Visitor } from "./support/visitor";

const app = await startSchool("demo");
afterAll(app.close);
const admin = await new Visitor(app.url).signIn("admin@example.com");

const SITTINGS = [
  ["/bc-exam", { course: "FullStack", track: "bootcamp" }],
  ["/exam-pt1", { course: "FullStack", track: "standard" }],
  ["/cyber-pt1", { course: "Cyber", track: "standard" }],
] as const;

const assets = join(PACKAGE_ROOT, "build/client/assets");
const bundle = readdirSync(assets)
  .filter((name) => /\.m?js$/.test(name))
  .map((name) => readFileSync(join(assets, name), "utf8"))
  .join("\n");

test.each(SITTINGS)("no key or hidden test of %s is in any reply or in the bundle", async (path, choice) => {
  const { questions } = await assessmentAt(admin, path);
  const visitor = new Visitor(app.url);
  const replies = [await visitor.send("POST", "attempts", attemptRequest(`${path.slice(1)}@example.com`, choice))];
  const { id } = replies[0].body;
  const read = async () => {
    for (const address of [`attempts/${id}`, "current-attempt", path, `${path}.data`, "/exam-complete"])
      replies.push(await visitor.send("GET", address));
  };
  await read();
  const task = questions.find(({ languages }) => languages?.includes("javascript"));
  const echo = { language: "javascript", code: "console.log(readLine())" };
  if (task) {
    replies.push(
      await visitor.send("POST", `attempts/${id}/answers/${task.id}/run`, { ...echo, withHiddenTests: true }),
    );
    replies.push(await visitor.send("PUT", `attempts/${id}/answers/${task.id}`, echo));
  }
  replies.push(await visitor.send("POST", `attempts/${id}/submit`));
  await read();

  const sent = replies.map(({ text }) => text).join("\n");
  expect(sent).toContain(questions[0].options[0].id);
  expect(sent).not.toMatch(/rightOptionId|hiddenTests|testScore/);
  const hidden = questions
    .flatMap(({ hiddenTests = [] }) => hiddenTests.map(({ input }) => input.split("\n")[0]))
    .filter((line) => line.length > 7 && line !== "strength");
  expect(hidden.length > 0).toBe(Boolean(task));
  expect(hidden.filter((line) => sent.includes(line) || bundle.includes(line))).toEqual([]);
  expect(questions.filter(({ prompt }) => bundle.includes(prompt))).toEqual([]);
  // A key must not stand out by being named more often than the wrong options.
  for (const { options = [] } of questions)
    expect(new Set(options.map((option) => sent.split(option.id).length)).size).toBeLessThan(2);
});

test("every acknowledged answer is there after kill -9 in the middle of saving", async () => {
  const sitters = await Promise.all(
    Array.from({ length: 8 }, async (_, n) => {
      const visitor = new Visitor(app.url);
      const { id, questions } = await visitor.ok(
        "POST",
        "attempts",
        attemptRequest(`saver${n}@example.com`, SITTINGS[2][1]),
      );
      return {
        visitor,
        id,
        tasks: questions.filter(({ kind }) => kind === "code"),
        acknowledged: new Map<string, number>(),
      };
    }),
  );
  let total = 0;
  await Promise.all(
    sitters.map(async ({ visitor, id, tasks, acknowledged }) => {
      for (let revision = 1; ; revision++) {
        const task = tasks[revision % tasks.length];
        const reply = await visitor
          .send("PUT", `attempts/${id}/answers/${task.id}`, { language: "python", code: `# ${revision}`, revision })
          .catch(() => undefined);
        if (!reply) return;
        expect(reply.status).toBe(200);
        acknowledged.set(task.id, revision);
        if (++total === 300) void app.stop("SIGKILL");
      }
    }),
  );
  await app.exited;
  const restarted = await app.startSibling({ PORT: new URL(app.url).port });
  onTestFinished(() => restarted.stop());

  expect(total).toBeGreaterThanOrEqual(300);
  for (const { visitor, id, acknowledged } of sitters) {
    const { questions } = await visitor.ok("GET", `attempts/${id}`);
    for (const [questionId, revision] of acknowledged) {
      const stored = questions.find((question) => question.id === questionId);
      // The save that was in flight may have been stored too.
      expect([stored.revision >= revision, stored.answer.code]).toEqual([true, `# ${stored.revision}`]);
    }
  }
});
