import { Fragment, type ReactNode } from "react";
import { answersForm } from "~/features/candidates/field-schemas";
import { ownerInput } from "~/features/desk/schemas";
import { Timeline } from "~/features/desk/ui/timeline";
import { PEEK } from "~/features/records/labels";
import { detailsEdit } from "~/features/records/schemas";
import { RecordHeader } from "~/features/records/ui/record-header";
import type { RecordOverview } from "~/features/records/ui/record-overview";
import { DetailsPanel, NextStepPanel } from "~/features/records/ui/record-overview";
import { loadRights } from "~/pages/viewer";
import { LIMITS } from "~/platform/limits";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Columns } from "~/ui/surfaces";
import type { Route } from "./+types/candidate";
import { noteForms, taskForms } from "./desk-forms";

export { clientAction } from "~/ui/forms/client-action";

/** The people list's side panel loads this too. */
export async function loader({ params, context }: Route.LoaderArgs): Promise<RecordOverview> {
  const { api } = context;
  const [summary, timeline, may] = await Promise.all([
    api.records.getRecordSummary(params),
    api.desk.getTimeline(params),
    loadRights(context),
  ]);
  const open = { candidateId: summary.id, state: "open", pageSize: LIMITS.pageSize } as const;
  return {
    summary,
    timeline: timeline.items,
    tasks: may("tasks.use") ? (await api.tasks.listTasks(open)).items : [],
    sheet: (await api.candidates.getFieldSheet(params)).items,
    colleagues: (await api.staff.listColleagues()).items,
  };
}

/** A record that has gone, or a lost connection, must not take the list with it. */
export async function clientLoader({ request, serverLoader }: Route.ClientLoaderArgs): Promise<RecordOverview> {
  if (!new URL(request.url).searchParams.has(PEEK)) return serverLoader();
  return serverLoader().catch(() => ({ gone: true }) as never);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(args, {
    details: withForm(detailsEdit, api.records.editDetails),
    owner: withForm(ownerInput, api.desk.setOwner),
    fields: withForm(answersForm, api.candidates.saveFieldAnswers),
    ...noteForms(args.context, "person"),
    ...taskForms(args.context),
  });
}

export default function CandidateOverview({ loaderData: record }: Route.ComponentProps): ReactNode {
  const { summary, timeline, colleagues } = record;
  return (
    <Fragment key={summary.id}>
      <RecordHeader summary={summary} />
      <NextStepPanel {...record} />
      <Columns sideFirst side={<DetailsPanel {...record} />}>
        <Timeline about={summary.id} entries={timeline} colleagues={colleagues} />
      </Columns>
    </Fragment>
  );
}
