import { IconSpeakerphone } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { advertisedPay, COMPANY_JOBS_PAGE, POSTING_STATES } from "~/features/openings/labels";
import {
  jobPolicy,
  type Posting,
  postingQuery,
  publishingInput,
  schoolPostingInput,
} from "~/features/openings/schemas";
import { PostingTag, whereIs } from "~/features/openings/ui/job-parts";
import { PublishForm, SchoolPostingForm } from "~/features/openings/ui/posting-forms";
import type { Requirement } from "~/features/talent/schemas";
import { pathOf } from "~/pages/own-address";
import { useViewer } from "~/pages/viewer";
import { isStaff } from "~/platform/roles";
import { formatDate } from "~/platform/time";
import { AddDialog } from "~/ui/form-dialog";
import type { Option } from "~/ui/forms/fields";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadAll, loadListing } from "~/ui/lists/listing";
import { May } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/jobs";
import { loadCompanies, loadProgrammeOptions } from "./job-choices";
import { JobsTabs } from "./jobs-tabs";

export { clientAction } from "~/ui/forms/client-action";

interface Jobs {
  list: Listing<Posting>;
  hold: boolean;
  /** A company's, that could be published. */
  requirements: Requirement[];
  companies: Option[];
  programmes: Option[];
}

export async function loader({ request, context }: Route.LoaderArgs): Promise<Jobs> {
  const { api } = context;
  const common = {
    list: await loadListing(request, postingQuery, api.openings.listJobs),
    ...(await api.openings.getJobPolicy()),
  };
  if (pathOf(request) !== COMPANY_JOBS_PAGE)
    return {
      ...common,
      requirements: [],
      companies: await loadCompanies(context),
      programmes: await loadProgrammeOptions(context),
    };
  const live = await Promise.all(
    (["held", "open"] as const).map((state) => loadAll((paging) => api.openings.listJobs({ state, ...paging }))),
  );
  const requirements = (await loadAll(api.talent.listRequirements)).filter(
    ({ id, filled, openings }) => filled < openings && !live.flat().some(({ requirementId }) => requirementId === id),
  );
  return { ...common, requirements, companies: [], programmes: [] };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { openings } = args.context.api;
  return submitForm(args, {
    publish: withForm(publishingInput, openings.publishJob),
    post: withForm(schoolPostingInput, openings.postJob),
    policy: withForm(jobPolicy, openings.setJobPolicy),
  });
}

export default function PostedJobs({
  loaderData: { list, hold, requirements, companies, programmes },
}: Route.ComponentProps): ReactNode {
  const forSchool = isStaff(useViewer().role);
  const { currency } = useSchool();
  return (
    <>
      <PageHeader
        title="Jobs"
        lead={
          forSchool
            ? "What students see on their job board, and who has applied."
            : "Publish a requirement to the school's students, who apply with their profile."
        }
      >
        <May to="hiring.manage">
          <AddDialog label="Post a job">
            {(close) => <SchoolPostingForm companies={companies} programmes={programmes} onDone={close} />}
          </AddDialog>
        </May>
        {!forSchool &&
          (requirements.length > 0 ? (
            <AddDialog label="Publish a job">
              {(close) => <PublishForm requirements={requirements} held={hold} onDone={close} />}
            </AddDialog>
          ) : (
            <Button component={Link} to="/Hiring_Requirements">
              Add a requirement to publish
            </Button>
          ))}
      </PageHeader>
      <JobsTabs />
      <ListView
        list={list}
        searchLabel="Search by title, company or place"
        filters={[filterOf("state", "Status", "Any status", POSTING_STATES)]}
        empty={
          <EmptyState icon={IconSpeakerphone} title="No jobs yet">
            {forSchool
              ? "Companies publish their own. You can post one for a company, or link to one elsewhere."
              : "Students see a job ranked by how well they match it."}
          </EmptyState>
        }
      >
        <DataTable
          caption="Jobs"
          rows={list.items}
          wide="Job"
          columns={{
            Job: (job) => (
              <div style={{ overflowWrap: "anywhere" }}>
                <Link to={job.id}>
                  <strong>{job.title}</strong>
                </Link>
                <Text size="sm" c="dimmed">
                  {[forSchool && job.company, whereIs(job), advertisedPay(job, currency)].filter(Boolean).join(" · ")}
                </Text>
              </div>
            ),
            Status: ({ state }) => <PostingTag state={state} />,
            Applicants: ({ url, applicants, undecided }) => (
              <span style={{ whiteSpace: "nowrap" }}>
                {url && applicants === 0
                  ? "Apply elsewhere"
                  : `${applicants}${undecided > 0 ? ` (${undecided} undecided)` : ""}`}
              </span>
            ),
            "Last day": ({ closesOn }) => <span style={{ whiteSpace: "nowrap" }}>{formatDate(closesOn)}</span>,
          }}
        />
      </ListView>
      <May to="school.manage">
        <InstantSwitch
          intent="policy"
          name="hold"
          label="Hold companies' new and changed jobs for approval"
          checked={hold}
        />
      </May>
    </>
  );
}
