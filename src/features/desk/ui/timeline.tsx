import {
  IconBriefcase,
  IconBuilding,
  IconCalendarEvent,
  IconChecklist,
  IconFileText,
  IconMail,
  IconMessage,
  IconNote,
  IconSchool,
  IconShieldCheck,
  IconUserCheck,
  type TablerIcon,
} from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import type { TimelineEntry } from "~/features/desk/schemas";
import classes from "~/features/reports/ui/timeline.module.css";
import { optionsOf } from "~/ui/forms/fields";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Select } from "~/ui/kit/inputs";
import { Panel } from "~/ui/surfaces";
import { NoteCard, NoteComposer } from "./notes";

const ICONS: Record<TimelineEntry["kind"], TablerIcon> = {
  application: IconFileText,
  consent: IconShieldCheck,
  account: IconUserCheck,
  assessment: IconChecklist,
  training: IconSchool,
  employer: IconBuilding,
  interview: IconCalendarEvent,
  job: IconBriefcase,
  note: IconNote,
  mail: IconMail,
  message: IconMessage,
};

const KINDS = { all: "Everything", note: "Notes and files", mail: "Messages", event: "Events" } as const;

const kindOf = ({ kind }: TimelineEntry): string =>
  kind === "note" ? kind : kind === "mail" || kind === "message" ? "mail" : "event";

const SHOWN_AT_FIRST = 12;

interface TimelineProps {
  about: string;
  /** Latest first. */
  entries: TimelineEntry[];
  colleagues: ListedColleague[];
}

export function Timeline({ about, entries, colleagues }: TimelineProps): ReactNode {
  const [wanted, setWanted] = useState("all");
  const [whole, setWhole] = useState(false);
  const matching = entries
    .map((entry, place) => ({ ...entry, key: entry.note?.id ?? entries.length - place }))
    .filter((entry) => wanted === "all" || kindOf(entry) === wanted);
  const shown = whole ? matching : matching.slice(0, SHOWN_AT_FIRST);
  const filter = (
    <Select
      aria-label="Show in the timeline"
      size="xs"
      data={optionsOf(KINDS)}
      value={wanted}
      onChange={({ target }) => setWanted(target.value)}
    />
  );
  return (
    <Panel title="Timeline" aside={filter}>
      <NoteComposer savedIds={entries.flatMap(({ note }) => note?.id ?? [])} about={about} colleagues={colleagues} />
      {shown.length > 0 && (
        <ol className={classes.timeline} reversed>
          {shown.map(({ key, at, kind, title, details, note }) => {
            const Icon = ICONS[kind];
            return (
              <li key={key} data-look={kind === "job" ? "highlight" : undefined}>
                <Icon stroke={1.7} aria-hidden />
                {note ? (
                  <NoteCard note={note} colleagues={colleagues} />
                ) : (
                  <div>
                    <strong>{title}</strong>
                    {details.map((line) => (
                      <p key={line}>{line}</p>
                    ))}
                    <Instant value={at} />
                  </div>
                )}
              </li>
            );
          })}
        </ol>
      )}
      {matching.length > shown.length && (
        <Button variant="default" size="xs" w="fit-content" onClick={() => setWhole(true)}>
          Show {matching.length - shown.length} earlier
        </Button>
      )}
    </Panel>
  );
}
