// What somebody who sits an assessment notices of other people's heavy work.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import sharp from "sharp";
import { prepareApplication, startAttempt } from "./applicant.js";
import { Browser } from "./client.js";
import { millisecondsOf, report } from "./figures.js";
import { SHEET_FORMATS } from "./import.js";

const TARGET = { saveMs: 1000, megabytes: 600 };

const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

async function saveBeside(school, name, work) {
  const browser = new Browser(school.url);
  const save = await startAttempt(browser);
  await save();
  let working = true;
  const [saves, pages] = [[], []];
  async function sit() {
    while (working) {
      saves.push(await millisecondsOf(save));
      pages.push(await millisecondsOf(() => browser.send("GET", "/readyz")));
      await sleep(100);
    }
  }
  const [ms] = await Promise.all([millisecondsOf(work).finally(() => (working = false)), sit()]);
  const [slowest, page] = [Math.max(...saves), Math.max(...pages)];
  const figures = `slowest of ${saves.length} saves ${slowest.toFixed(0)} ms, /readyz ${page.toFixed(0)} ms, in ${(ms / 1000).toFixed(1)} s`;
  report(name, figures, slowest < TARGET.saveMs);
}

async function importBesideHandIns(school, format, write) {
  const sitters = await many(10, async () => {
    const browser = new Browser(school.url);
    await startAttempt(browser);
    return { browser, ...(await browser.json("GET", "/api/v1/current-attempt")).attempt };
  });
  const admin = await new Browser(school.url).signIn("admin");
  const { items } = await admin.json("GET", "/api/v1/attempt-reviews?state=open&pageSize=10");
  const named = [];
  for (const { candidateId } of items)
    named.push((await admin.json("GET", `/api/v1/candidates/${candidateId}/record`)).details.email);
  const addresses = [...named, ...Array.from({ length: 90_000 }, (_, n) => `${n}.${Date.now()}@example.com`)];
  const form = new FormData();
  const rows = addresses.map((email) => ["Sam", "Okoro", email, "FullStack", "+1 202 555 0100"]);
  form.append("file", new File([await write([["first", "last", "email", "course", "phone"], ...rows])], "sheet"));
  const encoded = new Response(form);
  const [type, bytes] = [encoded.headers.get("content-type"), Buffer.from(await encoded.arrayBuffer())];
  await saveBeside(school, `Importing 90,000 rows of ${format}, with ten hand-ins`, () =>
    Promise.all([
      admin.send("POST", "/api/v1/candidates/import", bytes, type),
      sleep(8000).then(() =>
        Promise.all(sitters.map(({ browser, id }) => browser.send("POST", `/api/v1/attempts/${id}/submit`, "{}"))),
      ),
    ]),
  );
}

export async function measureNeighbours(school) {
  console.log(`\nSaving answers beside heavy work (target: under ${TARGET.saveMs} ms)`);
  await importBesideHandIns(school, "CSV", SHEET_FORMATS.CSV);
  const admins = await many(12, () => new Browser(school.url).signIn("admin"));
  await saveBeside(school, "Twelve exports of everybody", () =>
    Promise.all(admins.map((admin) => admin.send("GET", "/api/v1/candidates/export"))),
  );

  const database = new pg.Client(school.databaseUrl);
  await database.connect();
  await database.query(`insert into mail (recipient, subject, text, html, status)
    select n || '@example.com', 'Your application ' || md5(n::text), repeat(md5(n::text), 20), '', 'local' from generate_series(1, 50000) n`);
  await database.end();
  const q = [..."abcdef0123456789your"].join("+");
  await saveBeside(school, "A search of 50,000 mails for 20 words", () => admins[0].send("GET", `/api/v1/mail?q=${q}`));
  await importBesideHandIns(school, "XLSX", SHEET_FORMATS.XLSX);
}

/** It stops the school, which must have been started for this alone, to read its peak memory. */
export async function measureUploads(school) {
  console.log(`\nLarge uploads at once (target: under ${TARGET.megabytes} MB)`);
  const huge = await sharp({ create: { width: 7700, height: 7700, channels: 3, background: "#c68a5e" } })
    .jpeg({ progressive: true, chromaSubsampling: "4:4:4" })
    .toBuffer();
  for (const [name, count, files] of [
    ["Four progressive JPEGs of 7700 × 7700", 4, { photo: true, picture: huge }],
    ["Sixty resumes of 10 MB", 60, { photo: false, filler: randomBytes(9_900_000) }],
  ]) {
    const apply = await prepareApplication(files);
    await saveBeside(school, name, () => many(count, () => apply(new Browser(school.url))));
  }
  const { megabytes } = await school.stop();
  report("Peak memory of the largest process", `${megabytes.toFixed(0)} MB`, megabytes < TARGET.megabytes);
}
