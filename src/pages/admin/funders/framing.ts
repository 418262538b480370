import type { AppLoadContext, LoaderFunctionArgs } from "react-router";
import { quarterEnd, quarterStart } from "~/features/funders/quarters";
import type { Framing } from "~/features/reports/filters";
import { loadFraming } from "~/pages/admin/reports/framing";
import { addDays } from "~/platform/time";

/** Without dates, the period is the grant's so far, or else the last four quarters. A grant that is over, or whose report on the last quarter is due, stops at that quarter. */
export async function loadFunderFraming(args: LoaderFunctionArgs<AppLoadContext>): Promise<Framing> {
  const framing = await loadFraming(args);
  const grants = (await args.context.api.funders.listFunders()).items.flatMap((funder) => funder.grants);
  const grant = grants.find(({ id }) => id === new URL(args.request.url).searchParams.get("grantId"));
  const {
    filters,
    choices: { today },
  } = framing;
  const latest = quarterEnd([today, filters.from ?? today].sort()[1] ?? today);
  // A report is about the quarters that are over by the day on which it is due.
  const reported = grant?.reportDueOn && quarterEnd(quarterStart(addDays(grant.reportDueOn, 1), -1));
  const lastQuarter = addDays(quarterStart(today), -1);
  const looksBack = grant && (reported === lastQuarter || grant.endsOn <= lastQuarter);
  const to = filters.to ?? (looksBack && lastQuarter >= (filters.from ?? grant.startsOn) ? lastQuarter : latest);
  const from = filters.from ?? (grant && grant.startsOn <= to ? grant.startsOn : quarterStart(to, -3));
  return { ...framing, grants, filters: { ...filters, from, to, grantId: grant?.id } };
}
