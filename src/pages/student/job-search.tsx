import { IconBriefcase } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { byApplication } from "~/features/openings/schemas";
import type { JobSearch } from "~/features/openings/search-schemas";
import { byClaim, byLead, leadInput, leadStepInput } from "~/features/openings/search-schemas";
import { SearchTabs } from "~/features/openings/ui/board-parts";
import {
  ClaimDialog,
  ClaimsPanel,
  JobApplicationsPanel,
  LeadForm,
  LeadsPanel,
} from "~/features/openings/ui/search-panels";
import { jobInput } from "~/features/placements/job-schemas";
import { Trans, t } from "~/platform/macros";
import { DeleteButton } from "~/ui/confirm-dialog";
import { AddDialog, openButton } from "~/ui/form-dialog";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/job-search";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<JobSearch> {
  return api.jobSearch.getJobSearch({ id: (await api.profile.getOwnProfile()).profile.id });
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { jobSearch, openings } = args.context.api;
  return submitForm(args, {
    addLead: withForm(leadInput, jobSearch.addLead),
    leadStep: withForm(leadStepInput, jobSearch.setLeadStep),
    deleteLead: withForm(byLead, jobSearch.deleteLead),
    claim: withForm(jobInput, jobSearch.claimJob),
    withdrawClaim: withForm(byClaim, jobSearch.withdrawClaim),
    withdraw: withForm(byApplication, openings.withdrawJobApplication),
  });
}

export default function OwnSearch({ loaderData: { applications, leads, claims } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title={t`Your job search`}
        lead={t`Keep all your applications in one place. The school's staff see them, so that they can help.`}
      >
        <ClaimDialog trigger={openButton(t`I got the job`, { size: "sm" })} />
        <AddDialog label={t`Log an application`}>{(close) => <LeadForm onDone={close} />}</AddDialog>
      </PageHeader>
      <SearchTabs />
      <ClaimsPanel
        claims={claims}
        actions={({ id, state, employerName }) =>
          state !== "confirmed" && <DeleteButton id={id} name="claimId" intent="withdrawClaim" what={employerName} />
        }
      />
      <JobApplicationsPanel applications={applications} own />
      <LeadsPanel leads={leads} own />
      {applications.length + leads.length + claims.length === 0 && (
        <Panel>
          <EmptyState icon={IconBriefcase} title={t`Nothing here yet`}>
            <Trans>Log each job that you go after, and how it went.</Trans>
          </EmptyState>
        </Panel>
      )}
    </>
  );
}
