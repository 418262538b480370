// A whole intake sits the assessment at once.
import { setTimeout as sleep } from "node:timers/promises";
import { startAttempt } from "./applicant.js";
import { Browser } from "./client.js";
import { median, millisecondsOf, percentile, report } from "./figures.js";

const PEOPLE = 5000;

const [ARRIVAL_MS, SAVE_EVERY_MS, SAVES] = [60_000, 15_000, 6];

const TARGET = { startMs: 2000, saveMs: 500, megabytes: 600 };

/** It stops the school, which must have been started for this alone, to read its peak memory. */
export async function measureExam(school) {
  console.log(`\n${PEOPLE} people open an assessment within a minute, and each saves every ${SAVE_EVERY_MS / 1000} s`);
  const [starts, saves, errors] = [[], [], []];
  async function sit(index) {
    await sleep((index * ARRIVAL_MS) / PEOPLE);
    const browser = new Browser(school.url);
    try {
      await browser.send("GET", "/exam-start");
      const began = performance.now();
      const save = await startAttempt(browser);
      starts.push(performance.now() - began);
      await browser.send("GET", "/exam-pt1.data");
      for (let saved = 1; saved <= SAVES; saved++) {
        await sleep(Math.max(0, began + saved * SAVE_EVERY_MS - performance.now()));
        saves.push(await millisecondsOf(save));
      }
    } catch (error) {
      errors.push(error);
    }
    await browser.close();
  }
  await Promise.all(Array.from({ length: PEOPLE }, (_, index) => sit(index)));
  const { megabytesInAll: megabytes } = await school.stop();
  const spread = (times) =>
    `median ${median(times)?.toFixed(0)} ms, 99% within ${percentile(times, 0.99)?.toFixed(0)} ms`;
  report("Errors", `${errors.length} ${errors[0]?.message ?? ""}`, errors.length === 0);
  report(
    `${starts.length} starts`,
    `${spread(starts)} (target ${TARGET.startMs})`,
    percentile(starts, 0.99) < TARGET.startMs,
  );
  report(
    `${saves.length} saves`,
    `${spread(saves)} (target ${TARGET.saveMs})`,
    percentile(saves, 0.99) < TARGET.saveMs,
  );
  report(
    "Peak memory of all processes",
    `${megabytes.toFixed(0)} MB (target ${TARGET.megabytes})`,
    megabytes < TARGET.megabytes,
  );
}
