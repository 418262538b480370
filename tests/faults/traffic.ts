import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, vi } from "vitest";
import { applicationForm, attemptRequest, inquiryRequest } from "~tests/support/samples";
import type { Visitor } from "~tests/support/visitor";
import type { LiveSchool } from "./live-school";

type Reply = Awaited<ReturnType<Visitor["send"]>>;

/** Somebody who writes again and again, and can then check that what was acknowledged is there. */
export interface Writer {
  write(): Promise<Reply>;
  check(): Promise<void>;
}

export function applicant(school: LiveSchool, admin: Visitor): Writer {
  const sent: { email: string; form: FormData; acknowledged?: boolean }[] = [];
  const send = (form: FormData) => school.visitor().send("POST", "applications", form);
  return {
    async write() {
      const email = `${randomUUID()}@example.com`;
      const application = { email, form: await applicationForm(email, { submissionKey: randomUUID() }) };
      sent.push(application);
      const reply = await send(application.form);
      application.acknowledged = reply.status === 200;
      return reply;
    },
    async check() {
      for (const { email, form, acknowledged } of sent.splice(0)) {
        const stored = () =>
          school.sql(
            `select id, (select count(*)::int from applications where candidate_id = c.id) as applications,
              (select count(*)::int from mail where recipient = c.email) as mails
            from candidates c where email = $1`,
            email,
          );
        const whole = [{ id: expect.any(String), applications: 1, mails: 1 }];
        if (!acknowledged) {
          expect([[], whole]).toContainEqual(await stored());
          expect((await send(form)).status).toBe(200);
        }
        const rows = await stored();
        expect(rows).toEqual(whole);
        const { bytes } = await admin.send("GET", `candidates/${rows[0].id}/resume`);
        expect(bytes.equals(Buffer.from(await form.get("resume").arrayBuffer()))).toBe(true);
      }
    },
  };
}

/** What is stored must be the last value that was acknowledged, or one sent after it whose reply was lost. */
function overwriter<Value>(next: () => Value, send: (value: Value) => Promise<Reply>, read: () => Promise<Value>) {
  let possible: Value[] = [];
  return {
    async write() {
      const value = next();
      possible.push(value);
      const reply = await send(value);
      if (reply.status === 200) possible = [value];
      return reply;
    },
    check: async () => expect(possible).toContain(await read()),
  };
}

export async function sitter(school: LiveSchool): Promise<Writer> {
  const visitor = school.visitor();
  const request = attemptRequest(`${randomUUID()}@example.com`, { course: "Cyber", track: "standard" });
  const { id, questions } = await visitor.ok("POST", "attempts", request);
  const task = questions.findIndex(({ kind }) => kind === "code");
  return overwriter(
    () => `# ${randomUUID()}`,
    (code) => visitor.send("PUT", `attempts/${id}/answers/${questions[task].id}`, { language: "python", code }),
    async () => (await visitor.ok("GET", `attempts/${id}`)).questions[task].answer.code,
  );
}

/** The demo student, who keeps moving one interview. */
export async function booker(school: LiveSchool, employer: Visitor, mailTo: (address: string) => { text: string }[]) {
  const [student] = await school.sql("select id, email from candidates where email = 'student@example.com'");
  const { interviewId } = await employer.ok("POST", "inquiries", inquiryRequest(student.id));
  await vi.waitUntil(() => mailTo(student.email).length, 30_000);
  const path = `bookings/${/\/book\/([\w-]+)/.exec(mailTo(student.email)[0].text)[1]}`;
  const { slots } = await school.visitor().ok("GET", path);
  let turn = 0;
  const writer = overwriter(
    () => slots[slots.length - 1 - (turn++ % (slots.length - 1))],
    (start) => school.visitor().send("POST", path, { start }),
    async () =>
      (await school.sql("select starts_at from interviews where id = $1", interviewId))[0].starts_at.toISOString(),
  );
  return { ...writer, interviewId };
}

/** Keeps every writer writing until `stop`, which gives the refusals that they met. */
export function startTraffic(writers: Writer[]) {
  const acknowledged = writers.map(() => 0);
  const refusals: Reply[] = [];
  let running = true;
  const loops = writers.map(async (writer, index) => {
    while (running) {
      const reply = await writer.write().catch(() => undefined);
      if (reply?.status === 200) acknowledged[index]++;
      else {
        if (reply) refusals.push(reply);
        await sleep(200);
      }
    }
  });
  return {
    /** Until each has had two more writes acknowledged. */
    async flowing() {
      const before = [...acknowledged];
      await expect.poll(() => acknowledged.every((count, index) => count >= before[index] + 2)).toBe(true);
    },
    async stop() {
      running = false;
      await Promise.all(loops);
      return refusals;
    },
  };
}
