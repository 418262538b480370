import {
  IconBriefcase,
  IconBuilding,
  IconCalendarEvent,
  IconChecklist,
  IconFileText,
  IconSchool,
  IconShieldCheck,
  IconUserCheck,
  type TablerIcon,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { HistoryEntry } from "~/platform/history";
import { Instant } from "~/ui/instant";
import classes from "./timeline.module.css";

const ICONS: Record<HistoryEntry["kind"], TablerIcon> = {
  application: IconFileText,
  consent: IconShieldCheck,
  account: IconUserCheck,
  assessment: IconChecklist,
  training: IconSchool,
  employer: IconBuilding,
  interview: IconCalendarEvent,
  job: IconBriefcase,
};

/** Latest first. */
export function History({ entries }: { entries: HistoryEntry[] }): ReactNode {
  const numbered = entries.map((entry, number) => ({ ...entry, number })).reverse();
  return (
    <ol className={classes.timeline} reversed>
      {numbered.map(({ number, at, kind, title, details }) => {
        const Icon = ICONS[kind];
        return (
          <li key={number} data-look={kind === "job" ? "highlight" : undefined}>
            <Icon stroke={1.7} aria-hidden />
            <div>
              <strong>{title}</strong>
              {details.map((line) => (
                <p key={line}>{line}</p>
              ))}
              <Instant value={at} />
            </div>
          </li>
        );
      })}
    </ol>
  );
}
