import { IconChartBar } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { PublishedCohort } from "~/features/reports/outcomes/schemas";
import { Trans, t } from "~/platform/macros";
import { formatCount } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { Footnote } from "~/ui/figures";
import { Notice } from "~/ui/notice";
import { EmptyState, Panel } from "~/ui/surfaces";
import { OutcomeBars, OutcomeHeadlines, OutcomeMethod } from "./outcome-figures";
import classes from "./outcomes.module.css";

function Cohort({ cohort }: { cohort: PublishedCohort }): ReactNode {
  const { name, courseName, startsOn, endsOn, asOf, day180, notSeeking, graduation } = cohort;
  return (
    <section>
      <h2>{name}</h2>
      <Footnote>
        <Trans>
          {courseName}, {formatDate(startsOn)} to {formatDate(endsOn)}. Figures as of {formatDate(asOf)}.
        </Trans>
      </Footnote>
      {cohort.incomplete && (
        <Notice tone="warm" title={t`Incomplete`}>
          <Trans>These figures were taken before the cohort's 180 days ended on {formatDate(day180)}.</Trans>
        </Notice>
      )}
      <OutcomeHeadlines figures={cohort} />
      <Panel>
        <OutcomeBars caption={t`${name}: outcomes on day 180`} figures={cohort} />
        <Footnote>
          <Trans>
            Where graduates stood on day 180. Left out for saying at enrollment that they would not seek a job:{" "}
            {formatCount(notSeeking)} of {formatCount(graduation.numerator)}.
          </Trans>
        </Footnote>
      </Panel>
    </section>
  );
}

export function PublishedOutcomes({ cohorts }: { cohorts: PublishedCohort[] }): ReactNode {
  return (
    <div className={classes.page}>
      {cohorts.length === 0 && (
        <Panel>
          <EmptyState icon={IconChartBar} title={t`No outcomes are published yet`}>
            <Trans>When they are, this is how they will be counted.</Trans>
          </EmptyState>
        </Panel>
      )}
      {cohorts.map((cohort) => (
        <Cohort key={cohort.id} cohort={cohort} />
      ))}
      <section id="method">
        <h2>
          <Trans>How we count</Trans>
        </h2>
        <OutcomeMethod />
      </section>
    </div>
  );
}
