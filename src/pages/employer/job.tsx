import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { COMPANY_JOBS_PAGE, SCHOOL_JOBS_PAGE, SHORTLISTS_PAGE } from "~/features/openings/labels";
import {
  byApplication,
  type JobApplicant,
  type Posting,
  postingApprovalInput,
  postingClosingInput,
  postingEditInput,
  schoolPostingEditInput,
  turningDownInput,
} from "~/features/openings/schemas";
import { ApplicantCards } from "~/features/openings/ui/applicant-cards";
import { JobDescription, JobFacts, PostingTag } from "~/features/openings/ui/job-parts";
import { SchoolPostingForm, TermsForm } from "~/features/openings/ui/posting-forms";
import { pathOf } from "~/pages/own-address";
import { useViewer } from "~/pages/viewer";
import { listQuery } from "~/platform/lists";
import { isStaff } from "~/platform/roles";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import type { Option } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { Pager } from "~/ui/lists/pager";
import { Notice } from "~/ui/notice";
import { PageLink, useMay } from "~/ui/rights";
import { Columns, EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/job";
import { loadProgrammeOptions } from "./job-choices";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  params: { id },
  context,
}: Route.LoaderArgs): Promise<{ job: Posting; list: Listing<JobApplicant>; hold: boolean; programmes: Option[] }> {
  const { openings } = context.api;
  return {
    job: await openings.getJob({ id }),
    list: await loadListing(request, listQuery, (paging) => openings.listApplicants({ ...paging, id })),
    ...(await openings.getJobPolicy()),
    programmes: pathOf(request)?.startsWith(SCHOOL_JOBS_PAGE) ? await loadProgrammeOptions(context) : [],
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { openings } = args.context.api;
  return submitForm(args, {
    edit: withForm(postingEditInput, openings.editJob),
    editWhole: withForm(schoolPostingEditInput, openings.editSchoolJob),
    approve: withForm(postingApprovalInput, openings.approveJob),
    close: withForm(postingClosingInput, openings.closeJob),
    invited: withForm(byApplication, openings.noteInvitation),
    turnDown: withForm(turningDownInput, openings.turnDownApplicant),
  });
}

export default function PostedJob({ loaderData: { job, list, hold, programmes } }: Route.ComponentProps): ReactNode {
  const forCompany = !isStaff(useViewer().role);
  const manages = (useMay()("hiring.manage") || forCompany) && job.state !== "closed" && job.withinLimit;
  const approves = manages && !forCompany && job.state === "held";
  const side = (
    <>
      <JobFacts job={job} />
      {list.total > 0 && <JobDescription job={job} />}
    </>
  );
  return (
    <>
      <PageHeader
        title={job.title}
        lead={
          <>
            {job.company} <PostingTag state={job.state} />
          </>
        }
        back={{ to: forCompany ? COMPANY_JOBS_PAGE : SCHOOL_JOBS_PAGE, label: "Jobs" }}
      >
        {manages && (
          <>
            <FormDialog title="Edit the job" trigger={openButton("Edit", { size: "sm" })}>
              {(close) =>
                forCompany || job.requirementId ? (
                  <TermsForm job={job} held={hold && forCompany} onDone={close} />
                ) : (
                  <SchoolPostingForm job={job} programmes={programmes} onDone={close} />
                )
              }
            </FormDialog>
            <ConfirmDialog
              intent="close"
              question="Close this job?"
              done="The job is closed."
              confirmLabel="Close the job"
              destructive
              trigger={openButton("Close", { size: "sm" })}
            >
              Applicants who still wait for an answer are told that it has closed. Interviews and offers go on. This
              cannot be undone.
              {!forCompany && job.hasLogin && (
                <TextareaField
                  name="reason"
                  label="Why (optional)"
                  description="The company is mailed this."
                  rows={2}
                />
              )}
            </ConfirmDialog>
          </>
        )}
        {approves && (
          <ActionForm intent="approve" values={{ revision: String(job.revision) }} done="Students see it now.">
            <SubmitButton>Approve</SubmitButton>
          </ActionForm>
        )}
      </PageHeader>
      {job.state === "held" && forCompany && (
        <Notice tone="warm">Students see it once the school has approved it.</Notice>
      )}
      {job.closedBecause && <Notice title="Closed">{job.closedBecause}</Notice>}
      {!forCompany && !job.hasLogin && job.undecided > 0 && (
        <Notice title={`Nobody at ${job.company} can sign in`}>
          <PageLink to={`${SHORTLISTS_PAGE}/new?organizationId=${job.organizationId}`}>
            Send them the applicants as a shortlist
          </PageLink>
          , and record their answers here. A job that you record at this company ends the application as hired.
        </Notice>
      )}
      <Columns side={side}>
        {list.total > 0 ? (
          <>
            <ApplicantCards applicants={list.items} job={job} forCompany={forCompany} />
            <Pager list={list} />
          </>
        ) : (
          <>
            <JobDescription job={job} />
            {!job.url && (
              <Panel>
                <EmptyState icon={IconUsers} title="No applicants yet" />
              </Panel>
            )}
          </>
        )}
      </Columns>
    </>
  );
}
