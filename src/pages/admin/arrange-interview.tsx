import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, redirect, useSearchParams } from "react-router";
import { partnerQuery } from "~/features/accounts/schemas";
import type { Member } from "~/features/accounts/views";
import { type CandidateSummary, candidateQuery } from "~/features/candidates/views";
import { arrangementInput, type InquiryOptions } from "~/features/interviews/schemas";
import { AlreadyAsked, InquiryForm } from "~/features/interviews/ui/inquiry-form";
import { fullName } from "~/platform/names";
import { useActionForm } from "~/ui/forms/action-form";
import { CheckboxField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Person } from "~/ui/person";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/arrange-interview";

export { clientAction } from "~/ui/forms/client-action";

type Step =
  | { step: "candidate"; list: Listing<CandidateSummary> }
  | { step: "manager"; candidate: CandidateSummary; list: Listing<Member> }
  | { step: "times"; candidate: CandidateSummary; interviewerId: string; options: InquiryOptions };

export async function loader({
  request,
  params: { candidateId, interviewerId },
  context: { api },
}: Route.LoaderArgs): Promise<Step> {
  if (!candidateId) {
    return {
      step: "candidate",
      list: await loadListing(request, candidateQuery, api.candidates.listCandidates, { available: "on" }),
    };
  }
  const candidate = await api.candidates.getProfile({ id: candidateId });
  if (!interviewerId) {
    const list = await loadListing(request, partnerQuery, api.accounts.listPartners, {
      role: "employer",
      state: "active",
    });
    return { step: "manager", candidate, list };
  }
  return {
    step: "times",
    candidate,
    interviewerId,
    options: await api.interviews.getInquiryOptions({ interviewerId, candidateId }),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(arrangementInput, async (input) =>
      redirect(`/interviews/${(await args.context.api.interviews.arrangeInquiry(input)).interviewId}`),
    ),
  );
}

const START = "/admin/interviews/new";

function Chooser<Row extends CandidateSummary | Member>({
  list,
  pathOf,
  detailOf,
  empty,
  scope,
}: {
  list: Listing<Row>;
  pathOf(id: string): string;
  detailOf(row: Row): ReactNode;
  empty: string;
  scope?: Record<string, string>;
}): ReactNode {
  return (
    <ListView
      list={list}
      scope={scope}
      searchLabel="Search people"
      empty={<EmptyState icon={IconUsers} title={empty} />}
    >
      <DataTable
        caption="People to choose from"
        rows={list.items}
        columns={{
          Name: (row) => (
            <Person
              name={fullName(row)}
              photoUrl={row.photoUrl}
              label={<Link to={pathOf(row.id)}>{fullName(row)}</Link>}
              detail={detailOf(row)}
            />
          ),
        }}
      />
    </ListView>
  );
}

export default function ArrangeInterview({ loaderData: page }: Route.ComponentProps): ReactNode {
  const form = useActionForm("inquiry");
  const role = useSearchParams()[0].get("role");
  const title = "Arrange an interview";
  if (page.step === "candidate") {
    return (
      <>
        <PageHeader
          title={title}
          lead="Step 1 of 3: who is the candidate?"
          back={{ to: "/admin/interviews", label: "Interviews" }}
        />
        <Chooser
          list={page.list}
          pathOf={(id) => `${START}/${id}`}
          detailOf={(row) => row.title}
          empty="Nobody is available to employers yet"
        />
      </>
    );
  }
  const name = fullName(page.candidate);
  const chosen = `${START}/${page.candidate.id}`;
  const asRole = role ? `?${new URLSearchParams({ role })}` : "";
  if (page.step === "manager") {
    return (
      <>
        <PageHeader
          title={title}
          lead={`Step 2 of 3: who interviews ${name}?`}
          back={{ to: START, label: "Another candidate" }}
        />
        <Chooser
          list={page.list}
          pathOf={(id) => `${chosen}/${id}${asRole}`}
          detailOf={(row) => row.organization}
          empty="There are no hiring managers yet"
          scope={role ? { role } : {}}
        />
      </>
    );
  }
  return (
    <>
      <PageHeader
        title={title}
        lead={`Step 3 of 3: when can they meet ${name}?`}
        back={{ to: chosen + asRole, label: "Another interviewer" }}
      />
      {page.options.openInterviewId ? (
        <AlreadyAsked interviewId={page.options.openInterviewId} name={name} />
      ) : (
        <Panel>
          <InquiryForm form={form} options={page.options} values={{}} givenRole={role}>
            <CheckboxField
              name="mailCandidate"
              label="Let the candidate pick the time"
              description="Otherwise you book it on the next page."
            />
          </InquiryForm>
        </Panel>
      )}
    </>
  );
}
