import { IconCalendarEvent } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { EmptyState } from "~/ui/surfaces";
import type { ViewProps } from "./entries";
import { DayList } from "./item-list";

export function AgendaView({ days, zone }: ViewProps): ReactNode {
  const busy = days.filter(({ entries }) => entries.length > 0);
  if (busy.length === 0) return <EmptyState icon={IconCalendarEvent} title={t`Nothing scheduled in these days`} />;
  return <DayList zone={zone} days={busy.map(({ date, entries }) => [date, entries])} />;
}
