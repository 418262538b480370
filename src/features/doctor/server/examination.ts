import { type Finding, healthReport } from "~/features/doctor/schemas";
import type { Services } from "~/platform/server/context";
import { broken, type Check, type CheckScope, codeOf, type Verdict } from "~/platform/server/health-check";
import { procedure } from "~/platform/server/procedure";
import { addressCheck } from "./address";
import { databaseCheck, workerCheck } from "./database";
import { mailCheck } from "./mail";
import { turnCheck, twilioCheck } from "./relays";
import { sandboxCheck } from "./sandbox";
import { storageCheck } from "./storage";

const CHECKS: Check[] = [
  ...[databaseCheck, workerCheck, storageCheck, mailCheck, addressCheck, sandboxCheck],
  ...[turnCheck, twilioCheck],
];

const TIMEOUT_MS = 20_000;

async function runCheck(scope: CheckScope, { name, title, remedy, run }: Check, timeoutMs: number): Promise<Finding> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<Verdict>((resolve) => {
    timer = setTimeout(resolve, timeoutMs, broken(`No answer came within ${timeoutMs / 1000} seconds.`, remedy));
  });
  const answer = run(scope).catch((error) => broken(`The check failed with ${codeOf(error)}.`, remedy));
  const verdict = await Promise.race([answer, silence]);
  clearTimeout(timer);
  return { name, title, ...verdict };
}

/** All at once. One that fails or hangs costs the others nothing. */
export function examine(
  scope: CheckScope & Pick<Services, "features">,
  timeoutMs: number = TIMEOUT_MS,
): Promise<Finding[]> {
  const all = [...CHECKS, ...scope.features.flatMap(({ checks = [] }) => checks)];
  return Promise.all(all.map((check) => runCheck(scope, check, timeoutMs)));
}

export const checkHealth = procedure({
  access: ["system.manage"],
  route: "GET /health",
  summary: "Try the database, storage, mail, sandbox, relays and integrations, and say how to mend each",
  limit: { name: "health", max: 120, minutes: 60 },
})
  .output(healthReport)
  .handler(async ({ context: { services, db, now, requestHeaders } }) => ({
    checkedAt: now,
    findings: await examine({ ...services, now, database: { db }, requestHeaders }),
  }));
