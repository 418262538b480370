import { IconListCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { SHORTLISTS_PAGE } from "~/features/openings/labels";
import type { Shortlist } from "~/features/openings/shortlist-schemas";
import { JobsTabs } from "~/pages/employer/jobs-tabs";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { PageButton, useMay } from "~/ui/rights";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/shortlists";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<Shortlist>> {
  return loadListing(request, listQuery, api.shortlists.listShortlists);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, { end: withForm(byId, args.context.api.shortlists.endShortlist) });
}

export default function Shortlists({ loaderData: list }: Route.ComponentProps): ReactNode {
  const manages = useMay()("hiring.manage");
  return (
    <>
      <PageHeader
        title="Shortlists"
        lead="A few consenting people, shown to one company by a link that needs no account."
      >
        <PageButton to={`${SHORTLISTS_PAGE}/new`}>Send a shortlist</PageButton>
      </PageHeader>
      <JobsTabs />
      <ListView
        list={list}
        searchLabel="Search by company or address"
        empty={<EmptyState icon={IconListCheck} title="No shortlists yet" />}
      >
        <DataTable
          caption="Shortlists"
          rows={list.items}
          wide="People"
          columns={{
            Company: ({ company, email }) => (
              <div>
                <strong>{company}</strong>
                <Text size="sm" c="dimmed">
                  {email}
                </Text>
              </div>
            ),
            People: ({ names }) => names.join(", "),
            "Last opened": ({ openedAt }) => (
              <span style={{ whiteSpace: "nowrap" }}>
                {openedAt ? <Instant value={openedAt} as="date" /> : "Not yet"}
              </span>
            ),
            Link: ({ live, expiresAt }) => (
              <Tag tone={live ? "good" : "neutral"}>
                {live ? "Until" : "Ended"} <Instant value={expiresAt} as="date" />
              </Tag>
            ),
            Actions:
              manages &&
              (({ id, live, company }) =>
                live && (
                  <ConfirmDialog
                    intent="end"
                    values={{ id }}
                    question={`End the link for ${company}?`}
                    done="The link no longer works."
                    confirmLabel="End it"
                    destructive
                    trigger={openButton("End link", { "aria-label": `End the link for ${company}` })}
                  />
                )),
          }}
        />
      </ListView>
    </>
  );
}
