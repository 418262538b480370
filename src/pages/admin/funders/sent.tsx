import type { ReactNode } from "react";
import { Link } from "react-router";
import { FUNDER_REPORT_PAGE, FUNDERS_PAGE } from "~/features/funders/labels";
import { type MeasureLine, measureLines } from "~/features/funders/measures";
import type { SentReport } from "~/features/funders/report-schemas";
import { ReportDownloads } from "~/features/funders/ui/report-downloads";
import { GroupTables } from "~/features/funders/ui/report-view";
import { queryOf } from "~/features/reports/filters";
import { byId } from "~/platform/fields";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/sent";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<SentReport> {
  return api.funderReport.getSentReport(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(byId, args.context.api.funderReport.withdrawSentReport));
}

const Figure = ({ words }: MeasureLine): ReactNode => (
  <>
    <strong>{words.amount}</strong>
    <Text size="xs" c="dimmed">
      {words.basis}
    </Text>
  </>
);

export default function Sent({ loaderData: report }: Route.ComponentProps): ReactNode {
  const { id, title, about, asOf, withdrawn, filters, figures } = report;
  const current = measureLines({ ...report, figures: report.now });
  const rows = measureLines(report).map((line, place) => {
    const now = current[place];
    return { ...line, now: now?.amount === line.amount && now.words.basis === line.words.basis ? undefined : now };
  });
  const changed = rows.filter(({ now }) => now).length;
  return (
    <>
      <PageHeader
        title={title}
        lead={`${about} · Sent ${formatDate(asOf)}`}
        back={{ to: FUNDERS_PAGE, label: "Funders and grants" }}
      >
        <ReportDownloads from={`/api/v1/sent-reports/${id}`} size="sm" />
        {!withdrawn && (
          <ConfirmDialog
            question="Withdraw this report?"
            confirmLabel="Withdraw"
            done="Withdrawn."
            destructive
            trigger={openButton("Withdraw", { size: "sm" })}
          >
            It leaves the funder's link for good. The school keeps it.
          </ConfirmDialog>
        )}
      </PageHeader>
      {withdrawn && <Notice tone="warm">This report has been withdrawn.</Notice>}
      <Notice tone={changed > 0 ? "warm" : "good"}>
        {changed > 0
          ? `${changed === 1 ? "1 figure has" : `${changed} figures have`} changed since it was sent. Its files stay as they were.`
          : "Nothing has changed since it was sent."}{" "}
        <Link to={`${FUNDER_REPORT_PAGE}?${queryOf(filters)}`}>Open it as it stands now</Link>
      </Notice>
      <DataTable
        caption="As sent"
        rows={rows}
        columns={{
          Measure: ({ label }) => label,
          Sent: Figure,
          Target: rows.some(({ target }) => target !== undefined) && (({ words }) => words.target || "–"),
          Now:
            changed > 0 &&
            (({ now }) =>
              now ? (
                <Figure {...now} />
              ) : (
                <Text size="sm" c="dimmed">
                  The same
                </Text>
              )),
        }}
      />
      {figures.groups.length > 0 && <GroupTables groups={figures.groups} />}
    </>
  );
}
