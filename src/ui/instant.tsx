import type { ReactNode } from "react";
import { formatInstant, isTimeZone } from "~/platform/time";
import { useSchool } from "./school";
import { useHydrated } from "./use-hydrated";

/** The browser's zone. The server cannot know it, and renders the school's. */
export function useViewerZone(): string {
  const { timeZone } = useSchool();
  if (!useHydrated()) return timeZone;
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return isTimeZone(own) ? own : timeZone;
}

interface InstantProps {
  value: Date;
  as?: "dateTime" | "date";
  /** One that the viewer chose, in place of the browser's. */
  timeZone?: string | null | undefined;
}

export function Instant({ value, as = "dateTime", timeZone }: InstantProps): ReactNode {
  const viewerZone = useViewerZone();
  return (
    // The server and the browser may abbreviate a zone differently.
    <time dateTime={value.toISOString()} suppressHydrationWarning>
      {formatInstant(value, timeZone ?? viewerZone, as)}
    </time>
  );
}
