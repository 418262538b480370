import { IconCertificate } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { bulkIssueInput, type CertifiedCohort } from "~/features/certificates/schemas";
import { formatCount } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { CheckboxField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/certificates";
import { TrainingHeader } from "./training-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<CertifiedCohort[]> {
  return (await api.certificates.listCertifiedCohorts()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, { issue: withForm(bulkIssueInput, args.context.api.certificates.issueInBulk) });
}

function IssueDialog({
  count,
  cohortId,
  trigger,
}: {
  count: number;
  cohortId?: string;
  trigger(open: () => void): ReactNode;
}): ReactNode {
  if (count === 0) return null;
  return (
    <ConfirmDialog
      intent="issue"
      values={cohortId ? { cohortId } : {}}
      question={count === 1 ? "Issue 1 certificate?" : `Issue ${formatCount(count)} certificates?`}
      done="The certificates are issued."
      confirmLabel="Issue"
      trigger={trigger}
    >
      Each states the hours and skills that its program has now.
      <CheckboxField name="notify" label="Mail each graduate theirs" defaultChecked />
    </ConfirmDialog>
  );
}

export default function Certificates({ loaderData: cohorts }: Route.ComponentProps): ReactNode {
  const lacking = cohorts.reduce((sum, cohort) => sum + cohort.lacking, 0);
  return (
    <>
      <TrainingHeader
        title="Certificates"
        lead="Graduating issues one. Here you issue them to past graduates, such as those from a spreadsheet."
      >
        <IssueDialog
          count={lacking}
          trigger={openButton("Issue all that are missing", { variant: "filled", size: "sm" })}
        />
      </TrainingHeader>
      {cohorts.length === 0 ? (
        <Panel>
          <EmptyState icon={IconCertificate} title="Nobody has graduated yet" />
        </Panel>
      ) : (
        <DataTable
          caption="Certificates by cohort"
          rows={cohorts}
          columns={{
            Cohort: ({ id, name }) => <Link to={`/cohorts/${id}`}>{name}</Link>,
            Program: ({ courseName }) => courseName,
            Ended: ({ endsOn }) => formatDate(endsOn),
            Certificates: ({ graduates, lacking: without }) =>
              `${formatCount(graduates - without)} of ${formatCount(graduates)}`,
            Actions: ({ id, name, lacking: count }) => (
              <IssueDialog
                count={count}
                cohortId={id}
                trigger={openButton("Issue", { "aria-label": `Issue for ${name}` })}
              />
            ),
          }}
        />
      )}
    </>
  );
}
