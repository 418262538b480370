import type { ReactNode } from "react";
import type { Cohort } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import { CohortForm } from "~/features/school/ui/cohort-form";
import type { Instructor } from "~/features/training/schemas";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import { Button } from "~/ui/kit/button";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { PageLink } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";

function InstructorChoice({ instructors, close }: { instructors: Instructor[]; close(): void }): ReactNode {
  return (
    <Stack>
      {instructors.map(({ id, name, assigned }) => (
        <InstantSwitch
          key={id}
          intent="instructor"
          values={{ userId: id }}
          name="assigned"
          label={name}
          checked={assigned}
        />
      ))}
      <Text size="sm" c="dimmed">
        An instructor has the roster, gradebook and events of their cohorts. Invite one under{" "}
        <PageLink to="/admin/team">Staff</PageLink>.
      </Text>
      <Button onClick={close}>Done</Button>
    </Stack>
  );
}

interface CohortDetailsProps {
  cohort: Cohort;
  instructors: Instructor[];
  campuses: Campus[];
  editable: boolean;
}

/** The page's action handles the intents "cohort", "instructor" and "delete". */
export function CohortDetails({ cohort, instructors, campuses, editable }: CohortDetailsProps): ReactNode {
  const teaching = instructors.filter(({ assigned }) => assigned).map(({ name }) => name);
  return (
    <Panel>
      <Group justify="space-between">
        <Facts
          items={{
            Campus: cohort.campus,
            "Seats taken": `${cohort.seatsTaken} of ${cohort.capacity}`,
            "Last refund date": editable && !cohort.isFree && formatDate(cohort.lastRefundOn),
            Instructors: teaching.join(", ") || "None yet",
          }}
        />
        {editable && (
          <Group gap="xs">
            <EditDialog what="cohort">
              {(close) => <CohortForm cohort={cohort} campuses={campuses} onDone={close} />}
            </EditDialog>
            <FormDialog title="Instructors" trigger={openButton("Choose instructors")}>
              {(close) => <InstructorChoice instructors={instructors} close={close} />}
            </FormDialog>
            {cohort.seatsTaken === 0 && (
              <ConfirmDialog
                intent="delete"
                question={`Delete ${cohort.name}?`}
                done={`Deleted ${cohort.name}.`}
                confirmLabel="Delete"
                destructive
                trigger={openButton("Delete")}
              >
                Its events go with it. This cannot be undone.
              </ConfirmDialog>
            )}
          </Group>
        )}
      </Group>
    </Panel>
  );
}
