import { IconHeartHandshake } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { coachingPath } from "~/features/appointments/labels";
import { Where } from "~/features/appointments/ui/own-meeting";
import { recordPath } from "~/features/candidates/paths";
import { CASELOADS } from "~/features/coaching/labels";
import type { CoachedStudent, CoachTime } from "~/features/coaching/schemas";
import { caseloadQuery, givenHelpInput } from "~/features/coaching/schemas";
import { HelpDialog } from "~/features/coaching/ui/help-form";
import { CancelCoachTime } from "~/features/coaching/ui/own-coach";
import { ownerInput, taskDoneInput } from "~/features/desk/schemas";
import { HomeTabs } from "~/pages/admin/home-tabs";
import { useViewer } from "~/pages/viewer";
import { byId } from "~/platform/fields";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { withMoneyForm } from "~/ui/forms/money-form";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { DataTable } from "~/ui/lists/data-table";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { useMay } from "~/ui/rights";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/caseload";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<CoachedStudent>; times: CoachTime[]; usual: "mine" | "all" }> {
  const { total } = await api.coaching.listCaseload({ pageSize: 2 });
  // Somebody with no students of their own starts from everybody.
  const usual = total > 0 ? "mine" : "all";
  return {
    list: await loadListing(request, caseloadQuery, api.coaching.listCaseload, { whose: usual }),
    usual,
    times: (await api.coaching.listCoachTimes()).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { coaching, desk } = args.context.api;
  return submitForm(args, {
    help: withMoneyForm(args.context, givenHelpInput, coaching.recordHelp),
    owner: withForm(ownerInput, desk.setOwner),
    cancelCoaching: withForm(byId, coaching.cancelCoachTime),
    settle: withForm(taskDoneInput, args.context.api.tasks.setTaskDone),
  });
}

function Actions({ student: { id, name, coach, ownerId, taskId } }: { student: CoachedStudent }): ReactNode {
  const [may, viewer] = [useMay(), useViewer()];
  return (
    <Group gap="xs" justify="end" miw="min(15rem, 30vw)">
      {taskId && may("tasks.use") && (
        <ActionButton intent="settle" values={{ taskId, done: "on" }} primary>
          Close the task
        </ActionButton>
      )}
      {!coach && may("people.edit") && (
        <ActionForm intent="owner" values={{ id, ownerId: viewer.id }} editing={{ ownerId }}>
          <SubmitButton size="xs" variant="default">
            Be their coach
          </SubmitButton>
        </ActionForm>
      )}
      <HelpDialog id={id} name={name} />
    </Group>
  );
}

export default function Caseload({ loaderData: { list, times, usual } }: Route.ComponentProps): ReactNode {
  const { [usual]: shown, ...others } = CASELOADS;
  return (
    <>
      <PageHeader
        title="Caseload"
        lead="Those who have spoken up come first, then those who have gone quiet or are slipping."
      />
      <HomeTabs />
      {times.length > 0 && (
        <Panel title="Booked with you">
          <Lines label="Times">
            {times.map((time) => (
              <Line
                key={time.id}
                title={<Link to={recordPath(time.candidateId)}>{time.name}</Link>}
                detail={<Instant value={time.startsAt} />}
              >
                {time.place ? <Where place={time.place} /> : <Link to={coachingPath(time.id)}>Open the room</Link>}
                <CancelCoachTime time={time} />
              </Line>
            ))}
          </Lines>
        </Panel>
      )}
      <ListView
        list={list}
        searchLabel="Search students"
        filters={[filterOf("whose", "Whose", shown, others)]}
        empty={
          <EmptyState icon={IconHeartHandshake} title="No students yet">
            A student's coach is their owner.
          </EmptyState>
        }
      >
        <DataTable
          caption="Caseload"
          rows={list.items}
          wide="Why"
          columns={{
            Student: ({ id, name, cohort, coach, seeking }) => (
              <div style={{ minWidth: "11rem" }}>
                <Link to={recordPath(id, seeking ? "hiring" : undefined)}>{name}</Link>
                <Text size="xs" c="dimmed">
                  {cohort} · {coach ?? "No coach"}
                </Text>
              </div>
            ),
            Why: ({ reasons, said, seeking }) => (
              <div style={{ overflowWrap: "anywhere" }}>
                {reasons.length > 0 ? (
                  reasons.join(" · ")
                ) : (
                  <Text span size="sm" c="dimmed">
                    {seeking ? "Looking for a job" : "On track"}
                  </Text>
                )}
                {said && (
                  <Text size="sm" c="dimmed">
                    “{said}”
                  </Text>
                )}
              </div>
            ),
            Attendance: ({ attendancePercent }) => attendancePercent !== null && `${attendancePercent}%`,
            Actions: (student) => <Actions student={student} />,
          }}
        />
      </ListView>
    </>
  );
}
