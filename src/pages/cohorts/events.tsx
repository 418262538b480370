import { IconCalendarEvent } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type * as z from "zod";
import type { Cohort } from "~/features/school/schemas";
import { timetableCopy } from "~/features/training/attendance/schemas";
import { type CohortEvent, eventChoice, eventEdit, eventInput, eventQuery } from "~/features/training/event-schemas";
import { EVENT_KINDS, registerPath } from "~/features/training/labels";
import { CohortHeader } from "~/features/training/ui/cohort-header";
import { EventForm, FOLLOWING, SILENT } from "~/features/training/ui/event-form";
import { formatInstant, zoneLabel } from "~/platform/time";
import { DeleteButton } from "~/ui/confirm-dialog";
import { AddDialog, EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { CheckboxField, SelectField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadAll, loadListing } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { EmptyState } from "~/ui/surfaces";
import type { Route } from "./+types/events";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ cohort: Cohort; others: Cohort[]; list: Listing<CohortEvent> }> {
  const cohort = await api.training.getCohort(params);
  const fetchList = (query: z.output<typeof eventQuery>) => api.training.listEvents({ ...query, cohortId: cohort.id });
  const others = (await loadAll(api.training.listCohorts)).filter(
    ({ id, course }) => id !== cohort.id && course === cohort.course,
  );
  return { cohort, others, list: await loadListing(request, eventQuery, fetchList, { pageSize: "30" }) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { training } = args.context.api;
  return submitForm(args, {
    add: withForm(eventInput, training.createEvent),
    edit: withForm(eventEdit, training.editEvent),
    copy: withForm(timetableCopy, args.context.api.attendance.copyTimetable),
    delete: withForm(eventChoice, training.deleteEvent),
  });
}

function CopyForm({ others }: { others: Cohort[] }): ReactNode {
  const form = useActionForm<{ added: number; leftOut: number }>("copy");
  const { added, leftOut = 0 } = form.result ?? {};
  if (added !== undefined)
    return (
      <Notice tone={leftOut > 0 ? "warm" : "good"}>
        Sessions added: {added}.{" "}
        {leftOut > 0 && `Left out, since they would fall on a holiday or outside this cohort's dates: ${leftOut}.`}
      </Notice>
    );
  return (
    <ActionForm form={form}>
      <SelectField
        name="fromCohortId"
        label="From"
        description="Week for week, on the same weekdays. Holidays are skipped."
        options={others.map(({ id, name }) => ({ value: id, label: name }))}
      />
      <SubmitButton>Copy</SubmitButton>
    </ActionForm>
  );
}

export default function CohortEvents({ loaderData: { cohort, others, list } }: Route.ComponentProps): ReactNode {
  const { timeZone } = cohort;
  const dayOf = ({ start }: CohortEvent): string => formatInstant(start, timeZone, "day");
  return (
    <>
      <CohortHeader cohort={cohort}>
        <ExportButton from={`/api/v1/cohorts/${cohort.id}/events/export`} />
        {cohort.mayGrade && others.length > 0 && (
          <FormDialog title="Copy a timetable" trigger={openButton("Copy a timetable", { size: "sm" })}>
            {() => <CopyForm others={others} />}
          </FormDialog>
        )}
        {cohort.mayGrade && (
          <AddDialog label="Add event">{(close) => <EventForm cohort={cohort} onDone={close} />}</AddDialog>
        )}
      </CohortHeader>
      <ListView
        list={list}
        searchLabel="Search events"
        filters={[
          filterOf("kind", "Kind", "Any kind", EVENT_KINDS),
          filterOf("upcoming", "Time", "Past and upcoming", { on: "Upcoming only" }),
        ]}
        empty={
          <EmptyState icon={IconCalendarEvent} title="No events yet">
            Add lectures, recitations, coaching and webinars, once or weekly. Students see them in their calendar.
          </EmptyState>
        }
      >
        <DataTable
          caption="Events"
          rows={list.items}
          columns={{
            Event: ({ id, cohortId, title, kind, seriesId }) => (
              <>
                <Link to={registerPath({ id, cohortId })}>
                  <strong>{title}</strong>
                </Link>
                <Text size="sm" c="dimmed">
                  {EVENT_KINDS[kind]}
                  {seriesId && ", weekly"}
                </Text>
              </>
            ),
            [`When (${zoneLabel(timeZone)})`]: (event) => (
              <>
                {dayOf(event)}
                <Text size="sm" c="dimmed">
                  {formatInstant(event.start, timeZone, "time")} – {formatInstant(event.end, timeZone, "time")}
                </Text>
              </>
            ),
            Where: ({ place }) => place && <span style={{ overflowWrap: "anywhere" }}>{place}</span>,
            Actions:
              cohort.mayGrade &&
              ((event) => (
                <Group gap="xs" wrap="nowrap">
                  <EditDialog what={`${event.title} on ${dayOf(event)}`}>
                    {(close) => <EventForm cohort={cohort} event={event} onDone={close} />}
                  </EditDialog>
                  <DeleteButton id={event.id} name="eventId" what={`${event.title} on ${dayOf(event)}`}>
                    {event.seriesId && <CheckboxField name="following" label={FOLLOWING} />}
                    <CheckboxField name="silent" label={SILENT} />
                    <p>Unless it is over, the class is told that it is canceled. Any register no longer counts.</p>
                  </DeleteButton>
                </Group>
              )),
          }}
        />
      </ListView>
    </>
  );
}
