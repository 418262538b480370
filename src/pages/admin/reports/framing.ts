import type { AppLoadContext, LoaderFunctionArgs } from "react-router";
import { type Framing, reportFilters } from "~/features/reports/filters";
import { readQuery } from "~/ui/lists/listing";

/** The filters in the address, without those that the API would refuse. */
export async function loadFraming({ request, context }: LoaderFunctionArgs<AppLoadContext>): Promise<Framing> {
  const choices = await context.api.reportFrame.getFilterChoices();
  const { from, to, ...asked } = readQuery(request, reportFilters);
  const course = choices.programmes.find(({ code }) => code === asked.course)?.code;
  const cohort = choices.cohorts.find((one) => one.id === asked.cohortId && (!course || one.course === course));
  const backward = from && to && to < from;
  return {
    choices,
    filters: {
      course,
      cohortId: cohort?.id,
      campusId: choices.campuses.find(({ id }) => id === asked.campusId)?.id,
      from,
      to: backward ? undefined : to,
    },
    refusedTo: backward ? to : undefined,
  };
}
