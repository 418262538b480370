import { sql } from "drizzle-orm";
import type { Database } from "~/platform/server/database/connection";
import { broken, type Check, codeOf, off, warning, working } from "~/platform/server/health-check";
import { deliverBulkMailJob, deliverMailJob, mailTransport } from "~/platform/server/mail/outbox";
import { explainRefusal } from "~/platform/server/mail/refusals";

/** A server may accept a session and still turn every mail down, which only the queue shows. */
async function refusalIn(db: Database): Promise<string | undefined> {
  const { rows } = await db.execute(sql`select distinct last_error as cause from graphile_worker.jobs
    where task_identifier in (${deliverMailJob.name}, ${deliverBulkMailJob.name}) and last_error is not null`);
  return rows.map(({ cause }) => explainRefusal(String(cause))).find(Boolean);
}

export const mailCheck: Check = {
  name: "mail",
  title: "Mail",
  remedy:
    "Check the host and port in SMTP_URL (smtps:// for port 465, smtp:// for 587), its certificate, and that your hosting lets mail out.",
  async run({ config, demo, database: { db } }) {
    if (demo) return off("Demo mail always stays in the local mailbox.", "A real school sets SMTP_URL and MAIL_FROM.");
    if (!config.smtpUrl) return off("Mail stays in the local mailbox.", "Set SMTP_URL and MAIL_FROM to deliver it.");
    const { host } = new URL(config.smtpUrl);
    try {
      await mailTransport(config).verify();
    } catch (error) {
      if (codeOf(error) !== "EAUTH") return broken(`No session with ${host} (${codeOf(error)}).`, mailCheck.remedy);
      return broken(
        `${host} refused the sign-in.`,
        "Check the user and password in SMTP_URL. Characters such as @, : and / must be percent-encoded.",
      );
    }
    const refusal = db && (await refusalIn(db));
    if (refusal)
      return broken(refusal, "Once that is mended, press Retry now under System health, or wait for the next try.");
    return config.mailFrom
      ? working(`${host} accepted a session. No mail was sent.`)
      : warning(
          `${host} accepted a session, but no sender is set.`,
          "Set MAIL_FROM to an address that it may send as.",
        );
  },
};
