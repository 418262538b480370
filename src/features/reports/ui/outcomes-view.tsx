import type { ReactNode } from "react";
import { queryOf, type ReportFilters } from "~/features/reports/filters";
import {
  isTooSmallToPublish,
  MIN_PUBLISHED_PAY_REPORTS,
  type OutcomeGroup,
  TOO_SMALL_TO_PUBLISH,
} from "~/features/reports/outcomes/labels";
import type { OutcomesReport, ReportedCohort } from "~/features/reports/outcomes/schemas";
import { formatCount, formatCounts, formatShare } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { Footnote, Rate } from "~/ui/figures";
import { openButton } from "~/ui/form-dialog";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { PageLink, useMay } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { formatGraduation, formatPay, OutcomeBars, OutcomeHeadlines } from "./outcome-figures";
import classes from "./outcomes.module.css";

function peopleAddress(filters: ReportFilters, group: OutcomeGroup): string {
  return `/admin/reports/outcomes/people?${queryOf(filters, { group })}`;
}

function CohortName({ id, name, day180, incomplete, running, stillEnrolled }: ReportedCohort): ReactNode {
  return (
    <div className={classes.lines}>
      <PageLink to={`?${queryOf({ cohortId: id })}`}>{name}</PageLink>
      {incomplete && (
        <Group gap={6}>
          <Tag tone="warm">Incomplete</Tag>
          <small>{running ? "Not over yet" : `through ${formatDate(day180)}`}</small>
        </Group>
      )}
      {!running && stillEnrolled > 0 && <small>{stillEnrolled} still marked as enrolled, so not as graduated</small>}
    </div>
  );
}

function Publication(cohort: ReportedCohort): ReactNode {
  const { id, name, publishedOn, publicationDiffers, incomplete, payReported, graduation, employed180 } = cohort;
  if (!publishedOn && (cohort.running || graduation.denominator === 0)) return null;
  const unknown = cohort.outcomes.find(({ outcome }) => outcome === "unknown")?.share;
  const tooSmall = isTooSmallToPublish(cohort);
  const verb = publishedOn ? "Refresh" : "Publish";
  return (
    <div className={classes.lines}>
      {publishedOn && (
        <small>
          Published {formatDate(publishedOn)}
          {publicationDiffers && "; changed since"}
        </small>
      )}
      {tooSmall && <small title={TOO_SMALL_TO_PUBLISH}>Too small to publish</small>}
      <Group gap={6} wrap="nowrap" data-screen-only>
        {!tooSmall && (!publishedOn || publicationDiffers) && (
          <ConfirmDialog
            intent="publish"
            values={{ cohortId: id }}
            question={`Publish today's figures for ${name}?`}
            done="The figures are on the public site."
            confirmLabel="Publish"
            trigger={openButton(verb, { "aria-label": `${verb} ${name}` })}
          >
            <Text>
              The public Outcomes page will show them with their denominators, the method and today's date. They stay as
              they are until you refresh or withdraw them.
            </Text>
            <Facts items={{ Graduated: formatShare(graduation), "In field on day 180": formatShare(employed180) }} />
            {cohort.stillEnrolled > 0 && (
              <Notice tone="warm">
                Still marked as enrolled: {formatCount(cohort.stillEnrolled)}. They count as not graduated.
              </Notice>
            )}
            {unknown && unknown.numerator > 0 && (
              <Notice tone="warm">
                The outcome of {formatCounts(unknown)} graduates is unknown, and they count as not in the field. Record
                their jobs first if you can.
              </Notice>
            )}
            {incomplete && <Notice tone="warm">The figures will be marked as incomplete.</Notice>}
            {payReported.numerator < MIN_PUBLISHED_PAY_REPORTS && (
              <Notice>Pay is withheld, because fewer than {MIN_PUBLISHED_PAY_REPORTS} people reported it.</Notice>
            )}
          </ConfirmDialog>
        )}
        {publishedOn && (
          <ConfirmDialog
            intent="withdraw"
            values={{ cohortId: id }}
            question={`Take ${name} off the public site?`}
            done="The figures are off the public site."
            confirmLabel="Withdraw"
            destructive
            trigger={openButton("Withdraw", { "aria-label": `Withdraw ${name}` })}
          />
        )}
      </Group>
    </div>
  );
}

export function OutcomesView({ report, filters }: { report: OutcomesReport; filters: ReportFilters }): ReactNode {
  const { currency } = useSchool();
  const publishes = useMay()("website.manage");
  const peopleOf = (group: OutcomeGroup): string => peopleAddress(filters, group);
  const within = (cohort: ReportedCohort, group: OutcomeGroup): string => peopleAddress({ cohortId: cohort.id }, group);
  const lastComplete = report.cohorts.find(({ incomplete }) => !incomplete);
  const count = (people: number, group: OutcomeGroup): ReactNode => (
    <PageLink to={peopleOf(group)}>
      {formatCount(people)} {people === 1 ? "graduate" : "graduates"}
    </PageLink>
  );
  return (
    <>
      {report.incomplete && (
        <Notice tone="warm" title="Incomplete">
          These totals include a cohort whose 180 days have not passed, so they may still change.{" "}
          {lastComplete && (
            <PageLink to={`?${queryOf({ ...filters, to: lastComplete.endsOn })}`} data-screen-only>
              Show cohorts that ended by {formatDate(lastComplete.endsOn)}
            </PageLink>
          )}
        </Notice>
      )}
      <OutcomeHeadlines figures={report} peopleOf={peopleOf} running={report.cohorts.every(({ running }) => running)} />
      <Panel title="Where graduates stood on day 180">
        <OutcomeBars caption="Outcomes on day 180" figures={report} peopleOf={peopleOf} />
        <Footnote>
          Of {count(report.graduation.numerator, "graduates")}, this leaves out{" "}
          {count(report.notSeeking, "not_seeking")} who said at enrollment that they would not seek a job, and counts{" "}
          {count(report.employed180.denominator, "job_seekers")}, whether or not they answered.
        </Footnote>
      </Panel>
      <Panel
        title="By cohort"
        aside={
          <PageLink to="/outcomes" data-screen-only>
            See the public page
          </PageLink>
        }
      >
        <DataTable
          caption="Outcomes by cohort"
          rows={report.cohorts}
          columns={{
            Cohort: CohortName,
            Graduated: (cohort) => (
              <Rate
                of={cohort.graduation}
                to={within(cohort, "counted")}
                value={formatGraduation(cohort.graduation, cohort.running)}
                stacked
              />
            ),
            "In field on day 180": (cohort) => (
              <Rate of={cohort.employed180} to={within(cohort, "employed180")} stacked />
            ),
            "In field on day 90": (cohort) => <Rate of={cohort.employed90} to={within(cohort, "employed90")} stacked />,
            "Median pay": (cohort) => (
              <Rate
                of={cohort.payReported}
                to={within(cohort, "pay_reported")}
                value={formatPay(cohort, currency)}
                stacked
              />
            ),
            "Public page": publishes && Publication,
          }}
        />
        <Footnote>
          Under the pay is how many of those in field reported it.
          {!filters.cohortId && " A cohort that is not over yet, and has no graduate, is not in the totals."}
        </Footnote>
      </Panel>
    </>
  );
}
