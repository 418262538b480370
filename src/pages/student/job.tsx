import type { ReactNode } from "react";
import { BOARD_PAGE } from "~/features/openings/labels";
import type { BoardJob } from "~/features/openings/schemas";
import { ApplyAction, MatchReasons } from "~/features/openings/ui/board-parts";
import { JobDescription, JobFacts } from "~/features/openings/ui/job-parts";
import { Score } from "~/features/talent/ui/reasons";
import type { OrDeadLink } from "~/pages/public/dead-link";
import { orDeadLink } from "~/pages/public/dead-link";
import { Trans, t } from "~/platform/macros";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm } from "~/ui/forms/submit-form";
import { Notice } from "~/ui/notice";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/job";
import { applyingForms } from "./applying-forms";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<BoardJob>> {
  return orDeadLink(api.openings.getBoardJob({ id: params.jobId }));
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, applyingForms(args.context));
}

export default function Job({ loaderData: job }: Route.ComponentProps): ReactNode {
  const back = { to: BOARD_PAGE, label: t`Jobs` };
  if (!job)
    return (
      <PageHeader
        title={t`This job is not on the board`}
        lead={t`It has closed, or the school is looking at a change to it. If you applied, you will still hear an answer.`}
        back={back}
      />
    );
  return (
    <>
      <PageHeader title={job.title} lead={job.company} back={back}>
        <ApplyAction job={job} />
      </PageHeader>
      {job.state === "closed" && (
        <Notice>
          <Trans>This job is no longer on the board.</Trans>
        </Notice>
      )}
      <Columns side={<JobFacts job={job} />} sideFirst>
        <JobDescription job={job} />
        <Panel title={t`How you match`} aside={<Score match={job.match} />}>
          <MatchReasons match={job.match} />
        </Panel>
      </Columns>
    </>
  );
}
