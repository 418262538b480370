import type { ReactNode } from "react";
import { MIN_PUBLISHED_PAY_REPORTS, OUTCOMES, type OutcomeGroup } from "~/features/reports/outcomes/labels";
import type { OutcomeFigures } from "~/features/reports/outcomes/schemas";
import { msg, t } from "~/platform/macros";
import { formatHundredths } from "~/platform/money";
import { formatCounts, formatRate, type Ratio } from "~/platform/ratio";
import { worded } from "~/platform/words";
import { Headlines, headlineOf, RateBars } from "~/ui/figures";
import { useSchool } from "~/ui/school";
import classes from "./outcomes.module.css";

interface FiguresProps {
  figures: OutcomeFigures;
  /** The address of the people behind a figure. The public has none. */
  peopleOf?(group: OutcomeGroup): string;
}

export function formatPay({ medianPayCents, payReported }: OutcomeFigures, currency: string): string {
  if (medianPayCents !== null) return formatHundredths(medianPayCents, currency);
  return payReported.numerator > 0 ? t`Withheld` : "–";
}

/** Nobody can have graduated from a cohort that is still running, and 0% would say that they all failed. */
export function formatGraduation({ rate }: Ratio, running: boolean): string {
  return running ? t`Not yet` : formatRate(rate);
}

export function OutcomeHeadlines({
  figures,
  peopleOf,
  running = false,
}: FiguresProps & { running?: boolean }): ReactNode {
  const { currency } = useSchool();
  const { graduation, employed180, employed90, payReported } = figures;
  return (
    <Headlines
      items={[
        {
          ...headlineOf(t`Graduated`, graduation, t`students`, peopleOf?.("counted")),
          value: formatGraduation(graduation, running),
        },
        headlineOf(t`In field on day 180`, employed180, t`job-seeking graduates`, peopleOf?.("employed180")),
        headlineOf(t`In field on day 90`, employed90, t`job-seeking graduates`, peopleOf?.("employed90")),
        {
          label: t`Median base pay`,
          value: formatPay(figures, currency),
          basis: `${t`${{ share: formatCounts(payReported) }} in field reported it`}${payReported.rate === null ? "" : ` (${formatRate(payReported.rate)})`}`,
          to: peopleOf?.("pay_reported"),
        },
      ]}
    />
  );
}

export function OutcomeBars({ figures, peopleOf, caption }: FiguresProps & { caption: string }): ReactNode {
  const bars = figures.outcomes.map(({ outcome, share }) => ({
    key: outcome,
    label: OUTCOMES[outcome],
    of: share,
    to: peopleOf?.(outcome),
  }));
  return <RateBars caption={caption} bars={bars} />;
}

const METHOD = worded([
  [
    msg`Graduation rate`,
    msg`Graduates, over those still enrolled when the cohort's last refund date ended. Anybody who withdrew, deferred or moved to another cohort later counts as not graduated.`,
  ],
  [
    msg`Employment rate`,
    msg`Graduates in a job in the field on day 180 (or 90) after graduating, over all graduates. Only those who said at enrollment that they would not seek such a job are left out. Those who did not answer stay in, as not employed.`,
  ],
  [
    msg`Which jobs count`,
    msg`Full-time, part-time, contract and apprenticeship jobs that need the skills taught. A job that never started, or that ended before the day in question, does not count.`,
  ],
  [
    msg`Median base pay`,
    msg`The middle yearly base pay of those in field on day 180 who reported it, part-time jobs included. Published figures are rounded to the nearest thousand, and withheld when fewer than ${MIN_PUBLISHED_PAY_REPORTS} reported.`,
  ],
  [
    msg`Sources`,
    msg`Offers accepted through the school, the school's own records, and follow-ups that graduates answer. Until a cohort's 180 days have passed its figures are marked as incomplete.`,
  ],
  [
    msg`Standard`,
    msg`The definitions are modeled on those published by the Council on Integrity in Results Reporting (CIRR). The figures are the school's own, and are not audited or certified by CIRR.`,
  ],
]);

export function Method({ terms }: { terms: readonly (readonly string[])[] }): ReactNode {
  return (
    <dl className={classes.method}>
      {terms.map(([term, meaning]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export const OutcomeMethod = (): ReactNode => <Method terms={METHOD} />;
