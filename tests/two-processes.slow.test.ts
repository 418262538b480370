import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { MEGABYTE } from "~/platform/limits";
import { hasS3, openBucket } from "./support/bucket";
import { localServer } from "./support/calendars/local-server";
import { createDatabase, query, TEST_SECRET } from "./support/databases";
import { inDays, offerRequest } from "./support/hiring";
import { startApp } from "./support/running-app";
import {
  applicationForm,
  cohortRequest,
  feedbackRequest,
  inquiryRequest,
  passwordPair,
  samplePdf,
  sampleVideo,
} from "./support/samples";
import { scratchFolder } from "./support/scratch";
import { sitExam } from "./support/steps";
import { Visitor } from "./support/visitor";

/** Two servers with nothing in common on disk, behind a proxy that takes them in turn. */
async function startPair(settings: Record<string, string>) {
  const served = [0, 0];
  const proxy = await localServer((incoming, outgoing) => {
    const turn = served[0] > served[1] ? 1 : 0;
    served[turn] += 1;
    const { method, headers, url } = incoming;
    const passOn = (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    incoming.pipe(request(apps[turn].url + url, { method, headers, agent: false }, passOn));
  });
  const folders = [scratchFolder(), scratchFolder()];
  const apps = await Promise.all(folders.map(({ path }) => startApp(path, [], { ...settings, PUBLIC_URL: proxy.url })));
  onTestFinished(async () => {
    proxy.stop();
    await Promise.all(apps.map((app) => app.stop()));
    for (const folder of folders) folder.remove();
  });
  return {
    apps,
    served,
    visitor: () => new Visitor(proxy.url),
    onDisk: () => folders.flatMap(({ path }) => readdirSync(path)),
  };
}

test.runIf(hasS3)("from application to hire, with requests alternating between two processes", async () => {
  const bucket = await openBucket();
  const DATABASE_URL = await createDatabase("demo");
  const { apps, served, visitor, onDisk } = await startPair({ DATABASE_URL, SECRET: TEST_SECRET, ...bucket.settings });
  const [admin, employer] = await Promise.all(
    ["admin", "employer"].map((who) => visitor().signIn(`${who}@example.com`)),
  );
  const [student, email] = [visitor(), "pair@example.com"];
  const mailed = async (kind: string) => (await admin.mailedPath(email, kind)).split("/").at(-1);

  const resume = await samplePdf("Ten years behind the counter");
  await student.ok("POST", "applications", await applicationForm(email, { resume: new File([resume], "cv.pdf") }));
  await student.ok("POST", `application-confirmations/${await mailed("confirm")}`);
  await sitExam(student, email, 24);
  await student.ok("POST", `invitations/${await mailed("invitation")}`, passwordPair());

  const cohort = await admin.ok("POST", "cohorts", cohortRequest("Pair", { startsOn: inDays(3), endsOn: inDays(60) }));
  const [{ id: caseId, candidateId }] = (await admin.ok("GET", `admission-cases?q=${email}`)).items;
  await admin.ok("POST", "admission-decisions", { caseIds: [caseId], outcome: "admitted", cohortId: cohort.id });
  expect(await admin.ok("GET", `admission-cases/${caseId}`)).toMatchObject({ state: "admitted", score: 24 });
  await admin.ok("PUT", `candidates/${candidateId}/availability`, { available: true });
  const video = Buffer.concat([await sampleVideo(), randomBytes(9 * MEGABYTE)]);
  await student.ok("PUT", "me/video", new Blob([video]));

  const { interviewId } = await employer.ok("POST", "inquiries", inquiryRequest(candidateId));
  const booking = `bookings/${await mailed("book")}`;
  await student.ok("POST", booking, { start: (await student.ok("GET", booking)).slots[0] });
  for (const _ of apps) expect((await employer.send("GET", `candidates/${candidateId}/resume`)).bytes).toEqual(resume);
  for (const _ of apps) {
    const part = await employer.send("GET", `candidates/${candidateId}/video`, undefined, { range: "bytes=5000000-" });
    expect([part.status, part.bytes.equals(video.subarray(5_000_000))]).toEqual([206, true]);
  }

  await employer.ok("POST", `interviews/${interviewId}/feedback`, feedbackRequest());
  const offer = await employer.ok("POST", "offers", offerRequest(candidateId));
  await student.ok("POST", `offers/${offer.id}/acceptance`);
  expect(await query(DATABASE_URL, "select stage from candidates where email = $1", [email])).toEqual([
    { stage: "hired" },
  ]);

  // The resume and the photo stay. Whichever process takes the job sweeps the video.
  expect(await bucket.keys()).toHaveLength(3);
  await student.ok("DELETE", "me/files/video");
  await expect.poll(bucket.keys).toHaveLength(2);
  expect(Math.min(...served)).toBeGreaterThan(20);
  expect(onDisk()).toEqual([]);
  for (const { errors } of apps) expect(errors).not.toMatch(/"level":"error"|Warning/);
});
