import { IconHeartHandshake } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { FUNDER_REPORT_PAGE, FUNDERS_PAGE, grantPath, sentReportPath } from "~/features/funders/labels";
import type { SentSummary } from "~/features/funders/report-schemas";
import { type Funder, funderInput, funderLinkInput, grantTerms } from "~/features/funders/schemas";
import { FunderForm, GrantForm } from "~/features/funders/ui/grant-forms";
import { ReportDownloads } from "~/features/funders/ui/report-downloads";
import { byId } from "~/platform/fields";
import { formatDate } from "~/platform/time";
import { ConfirmDialog, DeleteButton } from "~/ui/confirm-dialog";
import { CopyField } from "~/ui/copy-field";
import { AddDialog, EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { PageButton } from "~/ui/rights";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/funders";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<{ funders: Funder[]; sent: SentSummary[] }> {
  return { funders: (await api.funders.listFunders()).items, sent: (await api.funderReport.listSentReports()).items };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { funders } = args.context.api;
  return submitForm(args, {
    funder: withForm(funderInput, funders.saveFunder),
    deleteFunder: withForm(byId, funders.deleteFunder),
    link: withForm(funderLinkInput, funders.setFunderLink),
    grant: withForm(grantTerms, funders.saveGrant),
    deleteGrant: withForm(byId, funders.deleteGrant),
  });
}

function FunderPanel({ funder }: { funder: Funder }): ReactNode {
  const { id, name, url, grants } = funder;
  const tools = (
    <Group gap="xs">
      <FormDialog title={`A grant from ${name}`} trigger={openButton("Add a grant")}>
        {(close) => <GrantForm funderId={id} onDone={close} />}
      </FormDialog>
      <EditDialog what={name}>{(close) => <FunderForm funder={funder} onDone={close} />}</EditDialog>
      {grants.length === 0 && <DeleteButton id={id} what={name} intent="deleteFunder" />}
    </Group>
  );
  return (
    <Panel title={name} aside={tools}>
      {grants.length > 0 && (
        <Lines label={`Grants from ${name}`}>
          {grants.map((grant) => (
            <Line
              key={grant.id}
              title={<Link to={`${FUNDER_REPORT_PAGE}?grantId=${grant.id}`}>{grant.name}</Link>}
              detail={`${formatDate(grant.startsOn)} to ${formatDate(grant.endsOn)}${grant.reportDueOn ? ` · Next report due ${formatDate(grant.reportDueOn)}` : ""}`}
            >
              <PageButton to={grantPath(grant.id)} size="xs" variant="default" aria-label={`Charges to ${grant.name}`}>
                Charges
              </PageButton>
              <EditDialog what={grant.name}>
                {(close) => <GrantForm funderId={id} grant={grant} onDone={close} />}
              </EditDialog>
              <DeleteButton id={grant.id} what={grant.name} intent="deleteGrant">
                What is charged to it is taken off.
              </DeleteButton>
            </Line>
          ))}
        </Lines>
      )}
      {url && <CopyField label={`The link of ${name}`} value={url} />}
      <Group gap="sm" justify="space-between">
        <Text size="sm" c="dimmed">
          A link shows whoever has it the reports that were sent for these grants. They name nobody.
        </Text>
        {url ? (
          <ConfirmDialog
            intent="link"
            values={{ id }}
            question="End this link?"
            confirmLabel="End the link"
            done="The link no longer works."
            destructive
            trigger={openButton("End the link")}
          >
            It never works again. You can make a new one.
          </ConfirmDialog>
        ) : (
          <ActionButton intent="link" values={{ id, enabled: "on" }}>
            Make a link
          </ActionButton>
        )}
      </Group>
    </Panel>
  );
}

export default function Funders({ loaderData: { funders, sent } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Funders and grants"
        lead="A grant's report counts the people for whom something is charged to it."
        back={{ to: FUNDER_REPORT_PAGE, label: "Funder's report" }}
      >
        {funders.length > 0 && (
          <PageButton to={`${FUNDERS_PAGE}/import`} variant="default">
            Import charges
          </PageButton>
        )}
        <AddDialog label="Add a funder">{(close) => <FunderForm onDone={close} />}</AddDialog>
      </PageHeader>
      {funders.length === 0 && (
        <Panel>
          <EmptyState icon={IconHeartHandshake} title="No funders yet">
            Add a foundation or an agency, and then each of its grants with its dates and targets.
          </EmptyState>
        </Panel>
      )}
      {funders.map((funder) => (
        <FunderPanel key={funder.id} funder={funder} />
      ))}
      {sent.length > 0 && (
        <Panel title="Sent reports">
          <Lines label="Sent reports">
            {sent.map(({ id, title, about, asOf, withdrawn }) => (
              <Line
                key={id}
                title={<Link to={sentReportPath(id)}>{title}</Link>}
                detail={`${about} · Sent ${formatDate(asOf)}`}
              >
                {withdrawn && <Tag>Withdrawn</Tag>}
                <ReportDownloads from={`/api/v1/sent-reports/${id}`} />
              </Line>
            ))}
          </Lines>
        </Panel>
      )}
    </>
  );
}
