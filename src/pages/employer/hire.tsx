import type { ReactNode } from "react";
import { Link, useNavigate, useSearchParams } from "react-router";
import { CandidateCard } from "~/features/candidates/ui/candidate-card";
import type { CandidateSummary } from "~/features/candidates/views";
import { type InquiryOptions, inquiryInput, type SentInquiry } from "~/features/interviews/schemas";
import { AlreadyAsked, InquiryForm } from "~/features/interviews/ui/inquiry-form";
import { profilePath } from "~/features/talent/paths";
import { saveInput } from "~/features/talent/schemas";
import { CandidateSearch } from "~/features/talent/ui/candidate-search";
import { useActionForm } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { Modal } from "~/ui/kit/modal";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/hire";
import { loadSearch, type SearchListing } from "./search-listing";

export { clientAction } from "~/ui/forms/client-action";

interface Chosen {
  selected: CandidateSummary;
  options: InquiryOptions;
}

export async function loader(args: Route.LoaderArgs): Promise<SearchListing | Chosen> {
  const { api } = args.context;
  const id = new URL(args.request.url).searchParams.get("id");
  return id
    ? {
        selected: await api.candidates.getProfile({ id }),
        options: await api.interviews.getInquiryOptions({ candidateId: id }),
      }
    : loadSearch(args);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(args, {
    inquiry: withForm(inquiryInput, api.interviews.sendInquiry),
    save: withForm(saveInput, api.talent.setSaved),
  });
}

function Inquiry({ selected: candidate, options }: Chosen): ReactNode {
  const form = useActionForm<SentInquiry>("inquiry");
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const school = useSchool().name;
  const confirm = (): void => void navigate("/scheduledinterviews");
  if (options.refusal)
    return (
      <Notice tone="warm">
        {options.refusal} <Link to="/offers">See your offers</Link>
      </Notice>
    );
  if (options.openInterviewId && !form.result && !form.pending)
    return <AlreadyAsked interviewId={options.openInterviewId} name={candidate.first} />;
  return (
    <Panel title="When can you meet?">
      <Text c="dimmed" size="sm">
        {candidate.first} picks one of the times that you offer. Those at which anybody is busy are left out.
      </Text>
      <InquiryForm
        form={form}
        options={options}
        values={{ candidateId: candidate.id }}
        requirementId={params.get("requirement")}
        givenRole={params.get("role")}
      />
      <Modal
        opened={Boolean(form.result)}
        onClose={confirm}
        title="Thank you for submitting a Hiring Inquiry."
        withCloseButton={false}
      >
        <Stack>
          {form.result?.held
            ? `A ${school} team member will confirm your interview slots.`
            : `${candidate.first} will pick one of your interview slots, and you will both get a calendar invitation.`}
          <Button onClick={confirm} data-autofocus>
            Confirm
          </Button>
        </Stack>
      </Modal>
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
      <PageHeader title="Hire Candidates Now" back={{ to: "/Hire_Candidates_Now", label: "Select somebody else" }}>
        <Button component={Link} to="/scheduledinterviews" variant="default">
          View Scheduled Interviews
        </Button>
      </PageHeader>
      <Columns side={<CandidateCard candidate={selected} to={profilePath(selected.id)} />}>
        <Inquiry key={selected.id} {...loaderData} />
      </Columns>
    </>
  );
}
