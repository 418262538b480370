import type { ReactNode } from "react";
import { redirect, useSearchParams } from "react-router";
import * as z from "zod";
import { CALENDAR_PAGE } from "~/features/calendars/labels";
import { type CalendarSettings, caldavInput, consentInput } from "~/features/calendars/schemas";
import { ConnectionPanel, FeedPanel } from "~/features/calendars/ui/calendar-panels";
import { useViewer } from "~/pages/viewer";
import { Trans, t } from "~/platform/macros";
import { isRefusal } from "~/ui/forms/refusal";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Notice } from "~/ui/notice";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/calendar";

export { clientAction } from "~/ui/forms/client-action";

const NOT_CONNECTED = `${CALENDAR_PAGE}?consent=failed`;

/** The consent page of Google or Microsoft leads back here. */
export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<CalendarSettings> {
  const { code, state = "", error } = Object.fromEntries(new URL(request.url).searchParams);
  if (error) throw redirect(NOT_CONNECTED);
  if (!code) return api.calendars.getCalendarSettings();
  await api.calendars.finishConsent({ code, state }).catch((thrown) => {
    throw isRefusal(thrown) ? redirect(NOT_CONNECTED) : thrown;
  });
  throw redirect(CALENDAR_PAGE);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { calendars } = args.context.api;
  const nothing = z.object({});
  return submitForm(args, {
    caldav: withForm(caldavInput, calendars.connectCaldav),
    consent: withForm(consentInput, async (input) => redirect((await calendars.startConsent(input)).url)),
    sync: withForm(nothing, calendars.syncCalendar),
    disconnect: withForm(nothing, calendars.disconnectCalendar),
    feed: withForm(nothing, calendars.createFeed),
    revoke: withForm(nothing, calendars.revokeFeed),
  });
}

export default function CalendarPage({ loaderData: settings }: Route.ComponentProps): ReactNode {
  const [query] = useSearchParams();
  return (
    <>
      <PageHeader
        title={t`Calendar`}
        lead={t`Invitations always reach you by e-mail. You can also connect a calendar, or subscribe to a feed.`}
      />
      {query.has("consent") && (
        <Notice tone="bad">
          <Trans>
            That calendar was not connected: access was not given, or the attempt ran out. Please try again.
          </Trans>
        </Notice>
      )}
      <ConnectionPanel {...settings} />
      <FeedPanel createdAt={settings.feedCreatedAt} isStudent={useViewer().role === "student"} />
    </>
  );
}
