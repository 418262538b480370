import { IconChartBar } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { PublishedCohort } from "~/features/reports/outcomes/schemas";
import { formatCount } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { Footnote } from "~/ui/figures";
import { EmptyState, Notice, Panel } from "~/ui/surfaces";
import { OutcomeBars, OutcomeHeadlines, OutcomeMethod } from "./outcome-figures";
import classes from "./outcomes.module.css";

function Cohort({ cohort }: { cohort: PublishedCohort }): ReactNode {
  const { name, courseName, startsOn, endsOn, asOf, day180, notSeeking, graduation } = cohort;
  return (
    <section>
      <h2>{name}</h2>
      <Footnote>
        {courseName}, {formatDate(startsOn)} to {formatDate(endsOn)}. Figures as of {formatDate(asOf)}.
      </Footnote>
      {cohort.incomplete && (
        <Notice tone="warm" title="Incomplete">
          These figures were taken before the cohort's 180 days ended on {formatDate(day180)}.
        </Notice>
      )}
      <OutcomeHeadlines figures={cohort} />
      <Panel>
        <OutcomeBars caption={`${name}: outcomes on day 180`} figures={cohort} />
        <Footnote>
          Where graduates stood on day 180. Left out for saying at enrollment that they would not seek a job:{" "}
          {formatCount(notSeeking)} of {formatCount(graduation.numerator)}.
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
          <EmptyState icon={IconChartBar} title="No outcomes are published yet">
            When they are, this is how they will be counted.
          </EmptyState>
        </Panel>
      )}
      {cohorts.map((cohort) => (
        <Cohort key={cohort.id} cohort={cohort} />
      ))}
      <section id="method">
        <h2>How we count</h2>
        <OutcomeMethod />
      </section>
    </div>
  );
}
