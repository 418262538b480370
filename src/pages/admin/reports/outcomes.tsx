import { IconSchool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { followUpSwitch } from "~/features/placements/job-schemas";
import type { Framing } from "~/features/reports/filters";
import { byCohort, type OutcomesReport } from "~/features/reports/outcomes/schemas";
import { OutcomeMethod } from "~/features/reports/ui/outcome-figures";
import { OutcomesView } from "~/features/reports/ui/outcomes-view";
import { ReportFrame } from "~/features/reports/ui/report-frame";
import { Footnote } from "~/ui/figures";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { May, PageButton, PageLink } from "~/ui/rights";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/outcomes";
import { loadFraming } from "./framing";

export { clientAction } from "~/ui/forms/client-action";

export async function loader(
  args: Route.LoaderArgs,
): Promise<{ framing: Framing; report: OutcomesReport; mailsFollowUps: boolean }> {
  const { outcomes, employment } = args.context.api;
  const framing = await loadFraming(args);
  const report = await outcomes.getOutcomes(framing.filters);
  return { framing, report, mailsFollowUps: (await employment.getFollowUpSetting()).enabled };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { outcomes, employment } = args.context.api;
  return submitForm(args, {
    publish: withForm(byCohort, outcomes.publishOutcomes),
    withdraw: withForm(byCohort, outcomes.withdrawOutcomes),
    followUps: withForm(followUpSwitch, employment.saveFollowUpSetting),
  });
}

export default function Outcomes({ loaderData: { framing, report, mailsFollowUps } }: Route.ComponentProps): ReactNode {
  return (
    <ReportFrame
      title="Outcomes"
      lead="Graduation, employment and pay. Each count opens to its people and their evidence."
      framing={framing}
      datesOf="Cohort's last day"
      csv="/api/v1/reports/outcomes/export"
    >
      {report.cohorts.length > 0 ? (
        <OutcomesView report={report} filters={framing.filters} />
      ) : (
        <Panel>
          <EmptyState icon={IconSchool} title="No cohort to report on">
            A cohort appears here once it has begun, if the filters match it. You can also{" "}
            <PageLink to="/admin/candidates/import">import past cohorts</PageLink>.
          </EmptyState>
        </Panel>
      )}
      <div data-screen-only>
        <Panel title="Keeping it complete">
          <Footnote>
            Accepted offers count by themselves. Add any other job on the person's record, or import a sheet of them.
          </Footnote>
          <Group justify="space-between">
            <May to="school.manage">
              <InstantSwitch
                intent="followUps"
                name="enabled"
                label="Mail graduates a follow-up at 90, 180 and 365 days"
                checked={mailsFollowUps}
              />
            </May>
            <PageButton to="/admin/reports/outcomes/import" variant="default">
              Import placements
            </PageButton>
          </Group>
        </Panel>
      </div>
      <Panel title="Method">
        <OutcomeMethod />
      </Panel>
    </ReportFrame>
  );
}
