import type { ReactNode } from "react";
import type { FailedJobs, Overview } from "~/features/reports/schemas";
import { Notice } from "~/ui/notice";
import { PageLink } from "~/ui/rights";
import { useSchool } from "~/ui/school";

export function MailWarnings({ mail: { delivered, delayed, refused } }: Pick<Overview, "mail">): ReactNode {
  const { demo } = useSchool();
  return (
    <>
      {!delivered && (
        <Notice tone="warm" title="Mail is not being delivered">
          {demo ? "A demo never sends mail." : "Set SMTP_URL and restart to deliver it."} Everything that would have
          been sent is in the <PageLink to="/admin/mailbox">local mailbox</PageLink>.
        </Notice>
      )}
      {delayed > 0 && (
        <Notice tone="bad" title="Mail is held up">
          Messages waiting for the mail server: {delayed}. They are retried by themselves; if this lasts, check SMTP_URL
          and MAIL_FROM.
        </Notice>
      )}
      {refused > 0 && (
        <Notice tone="warm" title="Some mail was refused">
          Messages that the mail server refused in the last week: {refused}. Their addresses may be mistyped.
        </Notice>
      )}
    </>
  );
}

/** For the dashboard: what is wrong, in a few words. System health says how to mend it. */
export function WarningsLine({
  mail,
  callsHaveRelay,
  failed,
}: Pick<Overview, "mail" | "callsHaveRelay"> & { failed: FailedJobs[] }): ReactNode {
  const warnings = Object.entries({
    "Mail is not being delivered.": !mail.delivered,
    "Mail is held up.": mail.delayed > 0,
    "Some mail was refused.": mail.refused > 0,
    "Some jobs have failed.": failed.length > 0,
    "The interview room has no relay.": !callsHaveRelay,
  }).flatMap(([words, applies]) => (applies ? words : []));
  if (warnings.length === 0) return null;
  return (
    <Notice tone={mail.delayed + failed.length > 0 ? "bad" : "warm"}>
      {warnings.join(" ")} <PageLink to="/admin/health">See System health</PageLink>
    </Notice>
  );
}
