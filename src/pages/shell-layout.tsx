import { type ReactNode, useMemo } from "react";
import { data, Outlet, redirect, useLocation } from "react-router";
import { signInLink, WAITING_PAGES } from "~/features/accounts/paths";
import { IdleWatch } from "~/features/accounts/ui/idle-watch";
import { CALENDAR_ROLES, type CalendarFailure } from "~/features/calendars/labels";
import { CalendarTrouble } from "~/features/calendars/ui/calendar-trouble";
import { UnusedPart } from "~/features/school/ui/unused-part";
import { SearchBox } from "~/features/search/ui/search-box";
import { fullName } from "~/platform/names";
import { letsIn } from "~/platform/permissions";
import { isStaff, kindOf, ROLE_LABELS } from "~/platform/roles";
import { AppShell } from "~/ui/app-shell";
import { ErrorPage } from "~/ui/error-page";
import { RightsContext } from "~/ui/rights";
import type { Route } from "./+types/shell-layout";
import { destinationsOf } from "./admin/destinations";
import { findPage, linkedPage } from "./find-page";
import { mayOpen, navigationOf } from "./navigation";
import { pathnameOf } from "./own-address";
import { useVisit } from "./visit";

/** The guard of every signed-in page. It decides where people end up; the procedures are what protects the data. */
export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ failure: CalendarFailure | null }> {
  const { user } = await api.auth.getSession();
  const [pathname, { search }] = [pathnameOf(request), new URL(request.url)];
  const page = findPage(pathname);
  if (!user && !page?.secret) throw redirect(signInLink("", pathname + search));
  if (!user || !page?.access || !letsIn(page.access, kindOf(user.role), user))
    throw page?.secret ? data(null, { status: 404 }) : redirect("/");
  if (user.waitsFor && !page.openWhile?.includes(user.waitsFor)) throw redirect(WAITING_PAGES[user.waitsFor]);
  const hasCalendar = !user.waitsFor && CALENDAR_ROLES.some((role) => role === user.role);
  return hasCalendar ? api.calendars.getCalendarTrouble() : { failure: null };
}

function Frame({ children }: { children: ReactNode }): ReactNode {
  const visit = useVisit();
  const user = useMemo(() => visit?.user && { ...visit.user, unusedParts: visit.school.unusedParts }, [visit]);
  const rights = useMemo(
    () => ({ permissions: user?.permissions ?? [], mayOpen: (address: string) => !user || mayOpen(user, address) }),
    [user],
  );
  if (!user) return <main id="main">{children}</main>;
  // "Corporate" and "University" say nothing that the organization's name does not.
  const role =
    user.role === "employer" || user.role === "university" ? null : user.roleNames.join(", ") || ROLE_LABELS[user.role];
  const title = [user.title ?? role, user.organization].filter(Boolean).join(", ");
  return (
    <AppShell
      items={navigationOf(user)}
      user={{ name: fullName(user), title, photoUrl: user.photoUrl }}
      search={isStaff(user.role) && !user.waitsFor && <SearchBox pages={destinationsOf(user)} />}
    >
      <RightsContext value={rights}>{children}</RightsContext>
      <IdleWatch user={user} />
    </AppShell>
  );
}

export default function ShellLayout({ loaderData: { failure } }: Route.ComponentProps): ReactNode {
  const part = linkedPage(useLocation().pathname)?.part;
  return (
    <Frame>
      {failure && <CalendarTrouble failure={failure} />}
      {part && <UnusedPart part={part} />}
      <Outlet />
    </Frame>
  );
}

export function ErrorBoundary(): ReactNode {
  return (
    <Frame>
      <ErrorPage />
    </Frame>
  );
}
