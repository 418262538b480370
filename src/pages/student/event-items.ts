import type { CohortEvent } from "~/features/training/event-schemas";
import { EVENT_KINDS } from "~/features/training/labels";
import { t } from "~/platform/macros";
import type { CalendarItem } from "~/ui/calendar/entries";

/** An event that is held at a link leads there. */
export function eventItems(events: CohortEvent[]): CalendarItem[] {
  return events.map(({ id, title, start, end, kind, place }) => {
    const link = place && /^https?:\/\/\S+$/i.test(place) && URL.canParse(place) ? new URL(place) : undefined;
    const detail = link ? t`Online at ${link.hostname}` : (place ?? undefined);
    return { id, title, start, end, kind: EVENT_KINDS[kind], tone: "good", to: link?.href, detail };
  });
}
