import { explainFailure } from "~/features/moodle/failures";
import type { Check } from "~/platform/server/health-check";
import { broken, CALL_TIMEOUT_MS, off, working } from "~/platform/server/health-check";
import { MoodleError } from "./client";
import { missingFunctions, readSiteInfo } from "./functions";

export const moodleCheck: Check = {
  name: "moodle",
  title: "Moodle",
  remedy: "Check MOODLE_URL, and that this server can reach it.",
  async run({ config: { moodle } }) {
    if (!moodle) return off("Students get no Moodle account.", "Set MOODLE_URL and MOODLE_TOKEN to connect one.");
    try {
      const { functions } = await readSiteInfo({ ...moodle, timeoutMs: Math.min(moodle.timeoutMs, CALL_TIMEOUT_MS) });
      const missing = missingFunctions(functions);
      if (missing.length > 0) {
        return broken("The token's service lacks functions.", `In Moodle, add to it: ${missing.join(", ")}.`);
      }
      return working(`${moodle.url} accepted the token. The Moodle page tests permissions and courses.`);
    } catch (error) {
      if (!(error instanceof MoodleError)) throw error;
      return broken(`A call to ${moodle.url} failed.`, explainFailure(error.code));
    }
  },
};
