import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import { askingInput, type Proof } from "~/features/funders/gap-schemas";
import { FUNDER_REPORT_PAGE, FUNDERS_PAGE, type FunderGroup, sentReportPath } from "~/features/funders/labels";
import { measureLines } from "~/features/funders/measures";
import { type FunderReport, sendingInput } from "~/features/funders/report-schemas";
import { GapsPanel, ProofsPanel } from "~/features/funders/ui/gap-panels";
import { FunderMethod, GroupTables, Measures } from "~/features/funders/ui/report-view";
import { type Framing, queryOf } from "~/features/reports/filters";
import { ReportFrame } from "~/features/reports/ui/report-frame";
import { byId } from "~/platform/fields";
import type { List } from "~/platform/lists";
import { formatPrice } from "~/platform/money";
import { formatCount } from "~/platform/ratio";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Footnote } from "~/ui/figures";
import { openButton } from "~/ui/form-dialog";
import { CheckboxField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { PageButton, PageLink } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/report";
import { loadFunderFraming } from "./framing";

export { clientAction } from "~/ui/forms/client-action";

export async function loader(
  args: Route.LoaderArgs,
): Promise<{ framing: Framing; report: FunderReport; proofs: List<Proof>; texts: boolean }> {
  const { api } = args.context;
  const framing = await loadFunderFraming(args);
  const byGroup = new URL(args.request.url).searchParams.has("byGroup");
  return {
    framing,
    report: await api.funderReport.getFunderReport({ ...framing.filters, byGroup }),
    proofs: await api.gaps.listProofs({}),
    texts: (await api.messages.getMessageSettings()).texts,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { gaps, funderReport } = args.context.api;
  return submitForm(args, {
    ask: withForm(askingInput, gaps.askAboutGaps),
    acceptProof: withForm(byId, gaps.acceptProof),
    declineProof: withForm(byId, gaps.declineProof),
    send: withForm(sendingInput, async (input) =>
      redirect(sentReportPath((await funderReport.sendFunderReport(input)).id)),
    ),
  });
}

function Send({ report, filters }: { report: FunderReport; filters: Record<string, string> }): ReactNode {
  const { grant, gaps, incomplete, version, mayReadAnswers } = report;
  return (
    <ConfirmDialog
      intent="send"
      values={{ ...filters, version }}
      question="Freeze this report for sending?"
      confirmLabel="Freeze for sending"
      done=""
      trigger={openButton("Freeze for sending", { variant: "filled", size: "sm" })}
    >
      <Text>
        It is kept as a PDF and a workbook that never change, and that name nobody.{" "}
        {grant ? `They appear on the link of ${grant.funder}, if it has one.` : "Download them to pass them on."} Nobody
        is mailed.
      </Text>
      {incomplete && <Notice tone="warm">The period is not over, and the report will say so.</Notice>}
      {gaps.unknownQ2 + gaps.unknownQ4 > 0 && (
        <Notice tone="warm">Those with no known status count as not employed.</Notice>
      )}
      {mayReadAnswers && (
        <CheckboxField
          name="byGroup"
          label="Include the figures by demographic group"
          description="Small groups are masked. Whoever has the funder's link can read the rest."
        />
      )}
    </ConfirmDialog>
  );
}

export default function FunderReportPage({
  loaderData: { framing, report, proofs, texts },
}: Route.ComponentProps): ReactNode {
  const { currency } = useSchool();
  const { grant, groups, excluded } = report;
  const query = queryOf(framing.filters);
  const filters = Object.fromEntries(new URLSearchParams(query));
  const peopleOf = (group: FunderGroup): string => `${FUNDER_REPORT_PAGE}/people?${query}&group=${group}`;
  return (
    <ReportFrame
      title="Funder's report"
      lead="What funders ask for, and what is still missing from it. Each count opens to its people and their evidence."
      framing={framing}
      datesOf="Period"
      csv="/api/v1/reports/funder/export"
      actions={
        <>
          <PageButton to={FUNDERS_PAGE} variant="default">
            Funders and grants
          </PageButton>
          <Send report={report} filters={filters} />
        </>
      }
    >
      <div data-screen-only>
        <GapsPanel report={report} filters={filters} texts={texts} peopleOf={peopleOf} />
      </div>
      {proofs.total > 0 && (
        <div data-screen-only>
          <ProofsPanel {...proofs} />
        </div>
      )}
      <Measures
        lines={measureLines({ figures: report, targets: grant?.targets ?? {}, currency })}
        peopleOf={peopleOf}
      />
      <Footnote>
        {report.incomplete && "The period is not over. "}
        {grant &&
          `Charged to the grant in it: ${formatPrice(grant.scholarshipCents, currency)} of scholarships, ${formatPrice(grant.helpCents, currency)} of help. `}
        <Link to={peopleOf("excluded")}>Excluded from the rates: {formatCount(excluded)}</Link>
      </Footnote>
      <Panel title="By demographic group">
        {groups.length > 0 && <GroupTables groups={groups} />}
        {report.mayReadAnswers ? (
          <Group gap="sm" data-screen-only>
            {groups.length === 0 && (
              <PageButton to={`?${query}&byGroup`} variant="default">
                Show the groups
              </PageButton>
            )}
            <Button
              component="a"
              href={`/api/v1/reports/funder/participants/export?${query}&format=xlsx`}
              download
              variant="default"
            >
              Participant file
            </Button>
            <PageButton to={`${FUNDERS_PAGE}/answers-import`} variant="default">
              Import answers
            </PageButton>
            <Text size="sm" c="dimmed">
              Each of these is logged.
            </Text>
          </Group>
        ) : (
          <Text size="sm" c="dimmed">
            These figures, and the file with a row for each participant, take the{" "}
            <PageLink to="/admin/team">grant to read self-identification</PageLink>.
          </Text>
        )}
      </Panel>
      <Panel title="Method">
        <FunderMethod />
      </Panel>
    </ReportFrame>
  );
}
