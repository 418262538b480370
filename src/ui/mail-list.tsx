import type { ReactNode } from "react";
import type { MailboxMessage } from "~/platform/schemas";
import { Instant } from "./instant";
import classes from "./mail-list.module.css";
import { useSchool } from "./school";

/** Links stand on lines of their own. Only those to this site are clickable; other text may be anybody's. */
function Body({ text, siteUrl }: { text: string; siteUrl: string }): ReactNode {
  const lines = text
    .trim()
    .split("\n")
    .map((line, number) => ({ line, number }));
  return lines.map(({ line, number }) => (
    <p key={number}>{line.startsWith(`${siteUrl}/`) && !line.includes(" ") ? <a href={line}>{line}</a> : line}</p>
  ));
}

export function MailList({ messages }: { messages: MailboxMessage[] }): ReactNode {
  const siteUrl = useSchool().url;
  return (
    <div className={classes.list}>
      {messages.map(({ id, to, subject, text, ics, createdAt }) => (
        <details key={id}>
          <summary>
            <strong>{subject}</strong>
            <span>
              To {to} · <Instant value={createdAt} />
            </span>
          </summary>
          <div className={classes.body}>
            <Body text={text} siteUrl={siteUrl} />
            {ics && (
              <a href={`data:text/calendar;charset=utf-8,${encodeURIComponent(ics)}`} download="invite.ics">
                Download the calendar invitation
              </a>
            )}
          </div>
        </details>
      ))}
    </div>
  );
}
