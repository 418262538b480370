import { z } from "zod";
import { openServices } from "~/main/services";
import { readConfig } from "~/platform/server/config";
import { longScope } from "~/platform/server/context";
import { OperatorError } from "~/platform/server/operator-error";
import { seedCandidates } from "./seed";

const MOST = 1_000_000;

const count = z.string().regex(/^\d+$/).transform(Number).pipe(z.int().min(1).max(MOST));

export async function seedCommand(given: string | undefined): Promise<void> {
  const { data: total } = count.safeParse(given);
  if (!total) throw new OperatorError(`Say how many to add, from 1 to ${MOST}: foothold seed --candidates N`);
  const { services, close } = await openServices(readConfig(process.env, "data-demo"));
  await seedCandidates(longScope(services), total, (done) => {
    if (process.stderr.isTTY) process.stderr.write(`${done} of ${total}\r`);
  }).finally(close);
  console.log(`Added ${total} fictitious ${total === 1 ? "candidate" : "candidates"}.`);
}
