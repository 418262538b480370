import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Appointment, InfoSession, OfficeHours } from "~/features/appointments/schemas";
import { hoursForm, markInput, sessionInput } from "~/features/appointments/schemas";
import { AppointmentLines } from "~/features/appointments/ui/appointment-lines";
import { HoursForm } from "~/features/appointments/ui/hours-form";
import { Where } from "~/features/appointments/ui/own-meeting";
import { SessionForm } from "~/features/appointments/ui/session-form";
import type { Programme } from "~/features/school/schemas";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import type { Listing } from "~/ui/lists/listing";
import { loadAll, loadListing } from "~/ui/lists/listing";
import { Pager } from "~/ui/lists/pager";
import { May } from "~/ui/rights";
import { Columns, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/appointments";
import { AdmissionsHeader } from "./admissions-header";

export { clientAction } from "~/ui/forms/client-action";

interface AppointmentsPage {
  interviews: Listing<Appointment>;
  sessions: InfoSession[];
  /** Of the session that is open. */
  people: Appointment[];
  hours: OfficeHours;
  programmes: Programme[];
}

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<AppointmentsPage> {
  const { listAppointments } = api.appointments;
  const sessions = (await api.appointments.listSessions()).items;
  const sessionId = sessions.find(({ id }) => id === new URL(request.url).searchParams.get("session"))?.id;
  return {
    sessions,
    interviews: await loadListing(request, listQuery, (paging) =>
      listAppointments({ ...paging, interviews: true, open: true }),
    ),
    people: sessionId ? await loadAll((paging) => listAppointments({ ...paging, sessionId })) : [],
    hours: await api.appointments.getOwnHours({}),
    programmes: (await api.training.listProgrammes()).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { appointments } = args.context.api;
  return submitForm(args, {
    mark: withForm(markInput, appointments.markAppointment),
    hours: withForm(hoursForm, appointments.publishHours),
    session: withForm(sessionInput, appointments.saveSession),
    cancel: withForm(byId, appointments.cancelSession),
  });
}

function Sessions({ sessions, people, programmes }: AppointmentsPage): ReactNode {
  const open = sessions.find(({ id }) => id === people[0]?.sessionId);
  const adding = (
    <May to="admissions.decide">
      <FormDialog title="Add a session" trigger={openButton("Add a session")}>
        {(close) => <SessionForm programmes={programmes} onDone={close} />}
      </FormDialog>
    </May>
  );
  return (
    <>
      <Panel title="Information sessions" aside={adding}>
        {sessions.length === 0 && (
          <Text c="dimmed">None is planned. Applicants in that step wait until there is one.</Text>
        )}
        <Lines label="Sessions">
          {sessions.map((session) => {
            const { id, startsAt, courseName, place, taken, seats } = session;
            return (
              <Line
                key={id}
                title={<Instant value={startsAt} />}
                detail={
                  <>
                    {courseName ?? "Any program"} · <Where place={place} />
                  </>
                }
              >
                {taken > 0 ? (
                  <Link to={`?session=${id}`} preventScrollReset>
                    {taken} of {seats} booked
                  </Link>
                ) : (
                  <Tag>0 of {seats} booked</Tag>
                )}
                <May to="admissions.decide">
                  <EditDialog what="the session">
                    {(close) => <SessionForm session={session} programmes={programmes} onDone={close} />}
                  </EditDialog>
                  <ConfirmDialog
                    question="Cancel this session?"
                    confirmLabel="Cancel it"
                    done="The session is canceled."
                    destructive
                    intent="cancel"
                    values={{ id }}
                    trigger={openButton("Cancel")}
                  >
                    Whoever has a place is told, and asked to pick another.
                  </ConfirmDialog>
                </May>
              </Line>
            );
          })}
        </Lines>
      </Panel>
      {open && (
        <Panel title="Who has a place" aside={<Instant value={open.startsAt} />}>
          <AppointmentLines label="People" items={people} named />
        </Panel>
      )}
    </>
  );
}

export default function Appointments({ loaderData }: Route.ComponentProps): ReactNode {
  const { interviews, hours } = loaderData;
  return (
    <>
      <AdmissionsHeader title="Interviews and sessions" lead="Say who came: that finishes their step." />
      <Columns
        side={
          <Panel title="Your hours">
            <HoursForm purpose="admission" hours={hours} />
          </Panel>
        }
      >
        <Panel title="Interviews">
          <AppointmentLines label="Interviews" items={interviews.items} named />
          {interviews.items.length > 0 ? (
            <Pager list={interviews} />
          ) : (
            <Text c="dimmed">
              None is booked. Publish your hours, and applicants in an interview step can book you.
            </Text>
          )}
        </Panel>
        <Sessions {...loaderData} />
      </Columns>
    </>
  );
}
