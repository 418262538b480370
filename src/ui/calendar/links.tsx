import type { ComponentProps, ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import type { CalendarItem } from "./entries";
import type { Period } from "./period";

/** Keeps the page's other parameters and its scroll position. */
export function PeriodLink({
  period,
  ...link
}: { period: Pick<Period, "view" | "date"> } & ComponentProps<"a">): ReactNode {
  const search = new URLSearchParams(useSearchParams()[0]);
  search.set("view", period.view);
  search.set("date", period.date);
  return <Link to={`?${search}`} preventScrollReset {...link} />;
}

/** A link where the item leads somewhere. Another site opens in a tab of its own. */
export function ItemLink({ item: { to }, children }: { item: CalendarItem; children: ReactNode }): ReactNode {
  if (!to) return <span>{children}</span>;
  return (
    <Link to={to} {...(!to.startsWith("/") && { target: "_blank", rel: "noreferrer" })}>
      {children}
    </Link>
  );
}
