import { and, eq, isNotNull, not, type SQL } from "drizzle-orm";
import * as z from "zod";
import { explainFailure } from "~/features/moodle/failures";
import { passwordInput } from "~/features/moodle/schemas";
import { msg, t } from "~/platform/macros";
import { writeAudit } from "~/platform/server/audit";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { isAccountOf } from "./accounts";
import { requireMoodle } from "./administration";
import { failedWith, isOutage, MoodleError } from "./client";
import { readUser, setPassword } from "./functions";
import { moodleAccounts } from "./tables";

/** An adopted account is not ours to give a password. */
export function madeFor(candidateId: string): SQL | undefined {
  const { adopted, spare, moodleUserId } = moodleAccounts;
  return and(eq(moodleAccounts.candidateId, candidateId), not(adopted), not(spare), isNotNull(moodleUserId));
}

const NO_ACCOUNT = msg`The school has made no Moodle account for you. If you have your own, use Moodle's “Lost password”.`;

function refusalOf(error: unknown): unknown {
  // Moodle puts its rule where a code belongs, and then fails on its own answer.
  if (failedWith(error, "inwords", "invalidresponse"))
    return invalid(
      "password",
      t`Moodle wants a stronger password. Try a longer one, with a capital, a digit and a symbol.`,
    );
  if (isOutage(error)) return conflict(t`Moodle does not answer just now. Please try again later.`);
  return error instanceof MoodleError ? conflict(t`Please tell the school: ${explainFailure(error.code)}`) : error;
}

/** It waits for Moodle, because a job would have to store the password. */
export const setMoodlePassword = procedure({
  access: ["student"],
  route: "PUT /moodle/password",
  summary: "Choose one's Moodle password, for when Moodle's mail with the first one has not come",
  limit: { name: "moodle-passwords", max: 10, minutes: 60 },
})
  .input(passwordInput)
  .output(z.object({ username: z.string() }))
  .handler(async ({ input: { password }, context }) => {
    const moodle = requireMoodle(context);
    const { candidateId } = context.actor;
    const [account] = candidateId ? await context.db.select().from(moodleAccounts).where(madeFor(candidateId)) : [];
    if (!account?.moodleUserId) throw conflict(NO_ACCOUNT);
    try {
      const user = await readUser(moodle, account.moodleUserId);
      if (!user || !isAccountOf(context, account, user)) throw conflict(NO_ACCOUNT);
      await setPassword(moodle, user.id, password);
      await writeAudit(context, "moodle.password_set", { candidateId: account.candidateId });
      return { username: user.username };
    } catch (error) {
      throw refusalOf(error);
    }
  });
