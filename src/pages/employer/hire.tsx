import { Button, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { CandidateCard } from "~/features/candidates/ui/candidate-card";
import type { CandidateSummary } from "~/features/candidates/views";
import { inquiryInput } from "~/features/interviews/schemas";
import { InquiryForm } from "~/features/interviews/ui/inquiry-form";
import { saveInput } from "~/features/talent/schemas";
import { profilePath } from "~/features/talent/ui/candidate-gallery";
import { CandidateSearch, SEARCH_DEFAULTS } from "~/features/talent/ui/candidate-search";
import { type CandidateListing, loadCandidates } from "~/pages/candidate-listing";
import { useActionForm } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Columns, Notice, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/hire";

export { clientAction } from "~/ui/forms/client-action";

export async function loader(args: Route.LoaderArgs): Promise<CandidateListing | { selected: CandidateSummary }> {
  const id = new URL(args.request.url).searchParams.get("id");
  return id
    ? { selected: await args.context.api.candidates.getProfile({ id }) }
    : loadCandidates(args, SEARCH_DEFAULTS);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(args, {
    inquiry: withForm(inquiryInput, api.interviews.sendInquiry),
    save: withForm(saveInput, api.talent.setSaved),
  });
}

function Inquiry({ candidate }: { candidate: CandidateSummary }): ReactNode {
  const form = useActionForm("inquiry");
  if (form.result) {
    return (
      <Panel>
        <Notice tone="good" title="Thank you for submitting a Hiring Inquiry.">
          {candidate.first} will pick one of your interview slots, and you will both get a calendar invitation.
        </Notice>
        <Group>
          <Button component={Link} to="/scheduledinterviews">
            View Scheduled Interviews
          </Button>
          <Button component={Link} to="/View_Candidates" variant="default">
            Back to candidates
          </Button>
        </Group>
      </Panel>
    );
  }
  return (
    <Panel title="When can you meet?">
      <Text c="dimmed" size="sm">
        {candidate.first} picks a time from the 10 weekdays that start two days from now. Your other interviews are left
        out.
      </Text>
      <InquiryForm form={form} candidateId={candidate.id} />
    </Panel>
  );
}

export default function Hire({ loaderData }: Route.ComponentProps): ReactNode {
  if (!("selected" in loaderData)) {
    return (
      <>
        <PageHeader title="Hire Candidates Now" lead="Select the person that you would like to meet." />
        <CandidateSearch {...loaderData} choosing />
      </>
    );
  }
  const { selected } = loaderData;
  return (
    <>
      <PageHeader title="Hire Candidates Now" back={{ to: "/Hire_Candidates_Now", label: "Select somebody else" }} />
      <Columns side={<CandidateCard candidate={selected} to={profilePath(selected.id)} />}>
        <Inquiry key={selected.id} candidate={selected} />
      </Columns>
    </>
  );
}
