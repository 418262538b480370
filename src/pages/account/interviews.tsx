import type { ReactNode } from "react";
import { redirect } from "react-router";
import * as z from "zod";
import { INTERVIEW_STATES } from "~/features/interviews/labels";
import { cancelInput, holdPolicy, type Interview, interviewQuery } from "~/features/interviews/schemas";
import { InterviewTable, NoInterviews } from "~/features/interviews/ui/interview-views";
import { pathOf } from "~/pages/own-address";
import { useViewer } from "~/pages/viewer";
import { byId } from "~/platform/fields";
import { Trans, t } from "~/platform/macros";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Text } from "~/ui/kit/text";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { PageButton, useMay } from "~/ui/rights";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/interviews";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<Interview>; policy: { hold: boolean } | null }> {
  return {
    list: await loadListing(request, interviewQuery, api.interviews.listInterviews),
    policy: pathOf(request) === "/admin/interviews" ? await api.interviews.getHoldPolicy() : null,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { interviews } = args.context.api;
  return submitForm(args, {
    book: withForm(byId.extend({ from: z.coerce.number().optional() }), async ({ id, from }) => {
      const { pathname } = new URL((await interviews.createBookingLink({ id })).url);
      return redirect(from ? `${pathname}?from=${from}` : pathname);
    }),
    approve: withForm(byId, interviews.approveInquiry),
    cancel: withForm(cancelInput, interviews.cancelInterview),
    hold: withForm(holdPolicy, interviews.setHoldPolicy),
  });
}

function studentStates(): Record<string, string> {
  const { held: _, ...states } = INTERVIEW_STATES;
  return states;
}

export default function Interviews({ loaderData: { list, policy } }: Route.ComponentProps): ReactNode {
  const { role } = useViewer();
  const setsPolicy = useMay()("school.manage");
  return (
    <>
      <PageHeader title={t`Scheduled Interviews`} lead={t`Open interviews first, then past ones.`}>
        <ExportButton from="/api/v1/interviews/export" />
        <PageButton to="/admin/interviews/new">
          <Trans>Arrange an interview</Trans>
        </PageButton>
      </PageHeader>
      <ListView
        list={list}
        searchLabel={t`Search by name or position`}
        filters={[filterOf("state", t`Status`, t`Any status`, role === "student" ? studentStates() : INTERVIEW_STATES)]}
        empty={<NoInterviews viewer={role} title={t`No interviews yet`} />}
      >
        <InterviewTable interviews={list.items} viewer={role} />
      </ListView>
      {policy && setsPolicy && (
        <Panel title={t`Approval`}>
          <InstantSwitch
            intent="hold"
            name="hold"
            label={t`Hold new inquiries for the school's approval`}
            checked={policy.hold}
          />
          <Text size="sm" c="dimmed">
            <Trans>
              The candidate then hears of an inquiry only once you approve it, and its days on offer start from then.
            </Trans>
          </Text>
        </Panel>
      )}
    </>
  );
}
